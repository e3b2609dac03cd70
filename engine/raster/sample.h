// Filtering textures, in integers.
#ifndef RASTER_SAMPLE_H
#define RASTER_SAMPLE_H

#include "draw/numbers.h"
#include "image/texels.h"

#include <math.h>

// Positions between texels and between mipmap levels are in 64ths, and so are filtered channels.
enum { FINE_BITS = 6, FINE_ONE = 1 << FINE_BITS, FINE_WHITE = 255 * FINE_ONE };

// Makes a 64th into a factor for `scale_by`.
enum { FINE_TO_FACTOR = 15 - FINE_BITS };

// Half a texel for the border less the texel's centre, and half a step to round.
#define SAMPLE_BIAS (FINE_ONE / 2.0F + 0.5F)

typedef struct fine_colour {
    int channels[4];
} fine_colour;

// value·factor/32768, rounded.
static inline int scale_by(int value, int factor) {
    return (value * factor + 16384) >> 15;
}

static inline int mix_fine(int from, int to, int share) {
    return from + scale_by(to - from, share << FINE_TO_FACTOR);
}

// Into 0..1, even if it is not finite.
static inline float wrap_coordinate(float value) {
    return min_float(value - floorf(value), 1);
}

static inline fine_colour sample_bilinear(const texture_level *level, float u, float v) {
    int x = (int)(wrap_coordinate(u) * (float)(level->width * FINE_ONE) + SAMPLE_BIAS);
    int y = (int)(wrap_coordinate(v) * (float)(level->height * FINE_ONE) + SAMPLE_BIAS);
    const uint8_t *upper =
        (const uint8_t *)(level->bordered + (y >> FINE_BITS) * level->pitch + (x >> FINE_BITS));
    const uint8_t *lower = upper + 4 * level->pitch;
    int right = x & (FINE_ONE - 1), left = FINE_ONE - right;
    fine_colour result;
    for (int c = 0; c < 4; c++)
        result.channels[c] = mix_fine(upper[c] * left + upper[c + 4] * right,
                                      lower[c] * left + lower[c + 4] * right, y & (FINE_ONE - 1));
    return result;
}

// The mipmap level, in 64ths, is half the logarithm of the squared texels per pixel. A float's bits
// give that logarithm, straight between powers of two.
enum { DETAIL_SHIFT = 24 - FINE_BITS, DETAIL_BIAS = (127 << 23) - (1 << (DETAIL_SHIFT - 1)) };

// The squared texels per pixel at which a texture's last level is reached.
static inline float coarsest_footprint(const texture *image) {
    return (float)(1 << 2 * (image->level_count - 1));
}

#endif
