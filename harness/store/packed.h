// A blob that holds one GVariant, little-endian, in one zstd frame.
#ifndef STORE_PACKED_H
#define STORE_PACKED_H

#include "common/failure.h"

// Takes a floating reference, and returns the blob's name.
char *packed_save(GVariant *value, const char *folder, const char *stem, peg_error *error);

GVariant *packed_read(const char *folder, const char *name, const char *type, peg_error *error);

// The numbers of an array, which stay its parent's.
const void *packed_numbers(GVariant *parent, size_t child, size_t size, size_t *count);
GVariant *packed_new_numbers(const GVariantType *type, const void *numbers, size_t count,
                             size_t size);

#endif
