// A vector of RGBA pixels.
#ifndef IMAGE_PIXELS_LANES_H
#define IMAGE_PIXELS_LANES_H

#include "simd/lanes.h"

#define ALPHA_BITS 0xFF000000U

// For shuffle_bytes.
#define BYTE_PATTERN(...) REPEAT_BLOCK(octets, __VA_ARGS__)

// One channel, from 0 to 255.
static ALWAYS_INLINE floats channel_of(uints pixels, int channel) {
    return to_floats(pixels >> 8 * channel & 255);
}

// Each pixel's alpha in all four of its bytes.
static ALWAYS_INLINE uints spread_alpha(uints pixels) {
    return shuffle_bytes(pixels,
                         BYTE_PATTERN(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
}

// The colours of one and the alpha of the other.
static ALWAYS_INLINE uints with_alpha_of(uints colours, uints alpha) {
    return (colours & ~ALPHA_BITS) | (alpha & ALPHA_BITS);
}

// Puts each channel of two neighbouring pixels side by side.
static ALWAYS_INLINE uints pair_channels(uints pixels) {
    return shuffle_bytes(pixels,
                         BYTE_PATTERN(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
}

// ⌊(a·b + 127)/255⌋ in every byte.
static ALWAYS_INLINE uints multiply_bytes(uints a, uints b) {
    return pack_words(divide_by_255(widen_low(a) * widen_low(b)),
                      divide_by_255(widen_high(a) * widen_high(b)));
}

// multiply_bytes(pixels, spread_alpha(factors)), in fewer steps.
static ALWAYS_INLINE uints multiply_by_alpha(uints pixels, uints factors) {
    enum { NONE = 128 };
    words alpha = (words)shuffle_bytes(factors, BYTE_PATTERN(3, NONE, 3, NONE, 7, NONE, 7, NONE, 11,
                                                             NONE, 11, NONE, 15, NONE, 15, NONE));
    return (uints)(divide_by_255(((words)pixels & 255) * alpha) |
                   divide_by_255(((words)pixels >> 8) * alpha) << 8);
}

#endif
