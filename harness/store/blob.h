// The files beside an index. Each is named STEM.HASH.EXTENSION after its bytes, so writing one
// never disturbs the goldens in force, and its name tells whether it was touched since.
#ifndef STORE_BLOB_H
#define STORE_BLOB_H

#include "common/failure.h"

// Returns the name that it gave the file.
char *blob_write(const char *folder, const char *stem, const char *extension, const void *data,
                 size_t size, peg_error *error);

// Without `intact`, bytes that do not match the name are an error. A damaged index may give
// NULL for a name, which is an error too.
bool blob_read(const char *folder, const char *name, peg_bytes *bytes, bool *intact,
               peg_error *error);
bool blob_verify(const char *folder, const char *name, peg_error *error);

// Words ERROR_DAMAGED_GOLDEN, and returns false.
bool blob_fail(const char *name, const char *cause, peg_error *error);

bool blob_is_name(const char *name);

#endif
