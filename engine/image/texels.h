// The layout of a texture, for those who fill or sample it.
#ifndef IMAGE_TEXELS_H
#define IMAGE_TEXELS_H

#include "image/clearance.h"
#include "image/texture.h"

// A texel or pixel is the bytes r, g, b, a, handled as one word.
_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "red must be the low byte of a pixel");

static inline uint32_t pixel_channel(uint32_t pixel, int channel) {
    return (pixel >> (8 * channel)) & 255;
}

// The rounded product of two bytes that stand for 0..1.
static inline uint32_t multiply_byte(uint32_t a, uint32_t b) {
    return (a * b + 127) / 255;
}

enum { TEXTURE_MAX_LEVELS = 15 };

// A border of one texel repeats the opposite edge, so that a bilinear sample never has to wrap.
typedef struct texture_level {
    uint32_t *bordered; // the border's top-left corner
    int width, height;  // without the border
    int pitch;          // in texels
} texture_level;

struct texture {
    uint64_t serial;      // unlike its address, never reused
    size_t bytes;         // of the one block that holds every level
    uint64_t file_digest; // of the bytes that were decoded
    int level_count;
    texture_level levels[TEXTURE_MAX_LEVELS];
    // Only of premultiplied textures: both are made as the rows arrive, while they are in cache.
    clearance_map clearance;
    uint64_t digest; // of the top level
};

// The first texel of a row, from −1 to `height`.
static inline uint32_t *texture_row(const texture_level *level, int row) {
    return level->bordered + (size_t)(row + 1) * (size_t)level->pitch + 1;
}

#endif
