// sample.h for a vector of pixels, in two steps so that many cache misses can overlap.
#ifndef RASTER_SAMPLE_LANES_H
#define RASTER_SAMPLE_LANES_H

#include "raster/sample.h"
#include "raster/triangle_lanes.h"

// A word per channel: the first two pixels of each block, then the last two, as pack_words takes.
typedef struct fine_colours {
    words low, high;
} fine_colours;

// Where a vector of samples falls in a level.
typedef struct taps {
    uint32_t offsets[LANES];
    uints weights; // a byte each for left and right, then a word for the lower row
} taps;

static ALWAYS_INLINE floats wrap_coordinates(floats value) {
    return min_floats(value - floor_floats(value), all(1));
}

// `u` and `v` are already wrapped.
static ALWAYS_INLINE void locate_taps(const texture_level *level, floats u, floats v, taps *out) {
    uints x = to_whole(u * (float)(level->width * FINE_ONE) + SAMPLE_BIAS);
    uints y = to_whole(v * (float)(level->height * FINE_ONE) + SAMPLE_BIAS);
    store_uints(out->offsets, (y >> FINE_BITS) * (uint32_t)level->pitch + (x >> FINE_BITS));
    // right·255 + 64 is the bytes 64 − right and right.
    uints right = x & (FINE_ONE - 1);
    out->weights = ((right << 8) - right + FINE_ONE) | (y << (32 - FINE_BITS) >> 1);
}

static ALWAYS_INLINE words mix_words(words from, words to, words factor) {
    return from + scale_words(to - from, factor);
}

// Spreads the words that start at bytes `a` and `b` of each block over four channels each.
#define SPREAD_WORDS(value, a, b)                                                                  \
    shuffle_bytes((uints)(value), BYTE_PATTERN(a, (a) + 1, a, (a) + 1, a, (a) + 1, a, (a) + 1, b,  \
                                               (b) + 1, b, (b) + 1, b, (b) + 1, b, (b) + 1))

// For two pixels of each block. A texel and its neighbour are one load, which beats a gather.
static ALWAYS_INLINE words filter_across(const uint32_t *row, const uint32_t *offsets,
                                         uints weights) {
    const void *places[2 * BLOCKS];
    UNROLLED
    for (int i = 0; i < 2 * BLOCKS; i++)
        places[i] = row + offsets[i / 2 * 4 + i % 2];
    return multiply_add_bytes(pair_channels((uints)load_pairs(places)), weights);
}

static ALWAYS_INLINE fine_colours filter_taps(const texture_level *level, const taps *at) {
    const uint32_t *upper = level->bordered, *lower = upper + level->pitch;
    uints low = SPREAD_WORDS(at->weights, 0, 4), high = SPREAD_WORDS(at->weights, 8, 12);
    return (fine_colours){mix_words(filter_across(upper, at->offsets, low),
                                    filter_across(lower, at->offsets, low),
                                    (words)SPREAD_WORDS(at->weights, 2, 6)),
                          mix_words(filter_across(upper, at->offsets + 2, high),
                                    filter_across(lower, at->offsets + 2, high),
                                    (words)SPREAD_WORDS(at->weights, 10, 14))};
}

#endif
