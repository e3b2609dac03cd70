// Eight floats at a time. Arithmetic uses C's operators, so it reads like the plain reference.
#ifndef RASTER_LANES_AVX2_H
#define RASTER_LANES_AVX2_H

#include "image/pixels_avx2.h"

// For the few inner functions whose arguments select the code to keep.
#define ALWAYS_INLINE inline __attribute__((always_inline))

static inline __m256 all(float value) {
    return _mm256_set1_ps(value);
}

static inline __m256 lesser8(__m256 a, __m256 b) {
    return _mm256_min_ps(a, b);
}

static inline __m256 greater8(__m256 a, __m256 b) {
    return _mm256_max_ps(a, b);
}

static inline __m256 confine8(__m256 value, float low, float high) {
    return lesser8(greater8(value, all(low)), all(high));
}

static inline __m256 is_less(__m256 a, __m256 b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

static inline __m256 is_at_most(__m256 a, __m256 b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}

static inline __m256 is_equal(__m256 a, __m256 b) {
    return _mm256_cmp_ps(a, b, _CMP_EQ_OQ);
}

static inline __m256 choose(__m256 condition, __m256 if_so, __m256 if_not) {
    return _mm256_blendv_ps(if_not, if_so, condition);
}

static inline __m256 lane_numbers(void) {
    return _mm256_setr_ps(0, 1, 2, 3, 4, 5, 6, 7);
}

// All bits set in the first `count` lanes, of 0 to 8.
static inline __m256i first_lanes(int count) {
    static const int32_t ramp[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    return load8(ramp + 8 - count);
}

#endif
