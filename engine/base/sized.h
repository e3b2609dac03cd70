// Structs that callers allocate, and that grow between releases. A caller passes the size that it
// was compiled with. That includes its padding, so a new field must start at or past the old size.
#ifndef BASE_SIZED_H
#define BASE_SIZED_H

#include <glib.h>
#include <string.h>

// Fills a zeroed struct from the caller's, which may be NULL.
#define SIZED_READ(ours, theirs, size)                                                             \
    ((theirs) ? (void)memcpy(ours, theirs, MIN(size, sizeof *(ours))) : (void)0)

#define SIZED_WRITE(theirs, size, ours) memcpy(theirs, ours, MIN(size, sizeof *(ours)))

#endif
