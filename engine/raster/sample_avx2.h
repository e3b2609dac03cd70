// sample.h for eight pixels at a time, in two steps so that many cache misses can overlap.
#ifndef RASTER_SAMPLE_AVX2_H
#define RASTER_SAMPLE_AVX2_H

#include "raster/sample.h"
#include "raster/triangle_avx2.h"

// A word per channel: pixels 0, 1, 4 and 5, then 2, 3, 6 and 7, which is the order that packs.
typedef struct fine8 {
    __m256i low, high;
} fine8;

// Where eight samples fall in a level.
typedef struct taps8 {
    _Alignas(32) uint32_t offsets[8];
    __m256i weights; // a byte each for left and right, then a word for the lower row
} taps8;

static inline __m256 wrap_coordinate8(__m256 value) {
    return lesser8(value - _mm256_floor_ps(value), all(1));
}

// `u` and `v` are already wrapped.
static inline void locate_taps(const texture_level *level, __m256 u, __m256 v, taps8 *taps) {
    __m256i x = _mm256_cvttps_epi32(u * (float)(level->width * FINE_ONE) + SAMPLE_BIAS);
    __m256i y = _mm256_cvttps_epi32(v * (float)(level->height * FINE_ONE) + SAMPLE_BIAS);
    __m256i rows =
        _mm256_madd_epi16(_mm256_srli_epi32(y, FINE_BITS), _mm256_set1_epi32(level->pitch));
    store8(taps->offsets, _mm256_add_epi32(rows, _mm256_srli_epi32(x, FINE_BITS)));
    // right·255 + 64 is the bytes 64 − right and right.
    __m256i right = x & _mm256_set1_epi32(FINE_ONE - 1);
    __m256i across = _mm256_add_epi32(_mm256_mullo_epi16(right, _mm256_set1_epi32(255)),
                                      _mm256_set1_epi32(FINE_ONE));
    taps->weights = across | _mm256_srli_epi32(_mm256_slli_epi32(y, 32 - FINE_BITS), 1);
}

static inline __m256i mix_words(__m256i from, __m256i to, __m256i factor) {
    return _mm256_add_epi16(from, _mm256_mulhrs_epi16(_mm256_sub_epi16(to, from), factor));
}

// Spreads one word of each pixel's 32 bits over that pixel's four channels.
#define SPREAD_WORD(a, b)                                                                          \
    BYTE_PATTERN(a, (a) + 1, a, (a) + 1, a, (a) + 1, a, (a) + 1, b, (b) + 1, b, (b) + 1, b,        \
                 (b) + 1, b, (b) + 1)

static inline __m256i filter_across(const uint32_t *row, const uint32_t *offsets, __m256i weights) {
    __m256i pairs =
        load_pairs(row + offsets[0], row + offsets[1], row + offsets[4], row + offsets[5]);
    pairs = _mm256_shuffle_epi8(pairs,
                                BYTE_PATTERN(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    return _mm256_maddubs_epi16(pairs, weights);
}

static ALWAYS_INLINE fine8 filter_taps(const texture_level *level, const taps8 *taps) {
    const uint32_t *upper = level->bordered, *lower = upper + level->pitch;
    __m256i low = _mm256_shuffle_epi8(taps->weights, SPREAD_WORD(0, 4));
    __m256i high = _mm256_shuffle_epi8(taps->weights, SPREAD_WORD(8, 12));
    return (fine8){mix_words(filter_across(upper, taps->offsets, low),
                             filter_across(lower, taps->offsets, low),
                             _mm256_shuffle_epi8(taps->weights, SPREAD_WORD(2, 6))),
                   mix_words(filter_across(upper, taps->offsets + 2, high),
                             filter_across(lower, taps->offsets + 2, high),
                             _mm256_shuffle_epi8(taps->weights, SPREAD_WORD(10, 14)))};
}

#endif
