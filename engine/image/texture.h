// Decoded textures, laid out for sampling. Immutable, and shared between threads.
#ifndef IMAGE_TEXTURE_H
#define IMAGE_TEXTURE_H

#include "files/file.h"

#include <pegbar/image.h>

typedef struct texture texture;

typedef enum texture_style {
    TEXTURE_PREMULTIPLIED_MIPMAPS, // for flat meshes
    TEXTURE_STRAIGHT,              // for solids: as stored, top level only
} texture_style;

// Reads only the header of a PNG, WebP or DDJ file.
bool texture_measure(const file_span *file, int *width, int *height, peg_error *error);

// The memory that such a texture takes.
size_t texture_bytes(int width, int height, texture_style style);

texture *texture_load(const file_span *file, texture_style style, peg_simd simd, peg_error *error);
texture *texture_from_image(const peg_image *image, texture_style style, peg_simd simd,
                            peg_error *error);
void texture_free(texture *image);

// Hashes every top-level texel that bilinear sampling inside these triangles can read, or all
// texels when `uvs` is NULL.
bool texture_digest(const texture *image, const float *uvs, const uint16_t *indices,
                    size_t index_count, uint64_t *digest, peg_error *error);

#endif
