// Reading NumPy arrays of float32, uint32, uint16 or uint8.
#ifndef SUPPORT_NPY_H
#define SUPPORT_NPY_H

#include <glib.h>

typedef struct npy_array {
    size_t rank, shape[4];
    size_t count;
    float *values; // whatever the file's type
} npy_array;

// Fails the test unless the file is a whole array.
npy_array npy_read(const char *path);
void npy_clear(npy_array *array);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(npy_array, npy_clear)

#endif
