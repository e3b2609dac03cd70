// Input that is past a limit.
#ifndef SUPPORT_REFUSAL_H
#define SUPPORT_REFUSAL_H

#include "support/program.h"

// Starts a command line. ASan reserves terabytes of address space.
#ifdef PEGBAR_SANITIZED
#define MEMORY_CAP ""
#else
#define MEMORY_CAP "ulimit -v 1048576 && "
#endif

// Runs `pegbar ARGUMENTS` within 1 GiB. It must fail, and say both "limit" and `words`.
void expect_limit(const char *folder, const char *arguments, const char *words);

// Pads a file with a hole, which takes no room.
void extend_file(const char *path, size_t size);

// `item` so many times, with commas between. A "#" in it becomes the item's number.
const char *repeated(const char *item, size_t count);

#endif
