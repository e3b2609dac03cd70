// The directory of a .pk2 archive. Files are stored plainly, so they are read where they lie.
#ifndef FILES_PK2_H
#define FILES_PK2_H

#include "files/file.h"

#define PK2_DEFAULT_PASSWORD "169841"

// Maps the folded name of each file, such as "res/x.bsr", to its file_span. `path` must outlive
// the table.
GHashTable *pk2_read_directory(const char *path, const char *password, peg_error *error);

#endif
