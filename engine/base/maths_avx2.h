// base/maths.h for eight values at once, with the same bits, for ordinary arguments.
#ifndef BASE_MATHS_AVX2_H
#define BASE_MATHS_AVX2_H

#include "base/maths.h"
#include "base/maths_series.h"

#include <immintrin.h>

static inline __m256 maths_abs8(__m256 value) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), value);
}

// Of the angles' remainders after whole quarter turns.
typedef struct maths_half {
    __m128 sine, cosine;
    __m128i quarters;
} maths_half;

static inline maths_half maths_sincos4(__m128 angles) {
    __m256d angle = _mm256_cvtps_pd(angles);
    __m256d whole = _mm256_round_pd(angle * MATHS_QUARTERS_PER_RADIAN,
                                    _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    __m256d x = angle - whole * MATHS_QUARTER_TURN;
    __m256d x2 = x * x;
    __m256d x3 = x * x2;
    __m256d x4 = x2 * x2;
    const double *s = SINE_SERIES;
    const double *c = COSINE_SERIES;
    return (maths_half){_mm256_cvtpd_ps(x + x3 * s[0] + x3 * x2 * (s[1] + x2 * s[2])),
                        _mm256_cvtpd_ps(1.0 + x2 * c[0] + x4 * c[1] + x4 * x2 * (c[2] + x2 * c[3])),
                        _mm256_cvtpd_epi32(whole)};
}

// For angles smaller than MATHS_MODEST_ANGLE.
static inline void maths_sincos8(__m256 angle, __m256 *sine, __m256 *cosine) {
    maths_half low = maths_sincos4(_mm256_castps256_ps128(angle));
    maths_half high = maths_sincos4(_mm256_extractf128_ps(angle, 1));
    __m256 rest_sine = _mm256_set_m128(high.sine, low.sine);
    __m256 rest_cosine = _mm256_set_m128(high.cosine, low.cosine);
    __m256i quarters = _mm256_set_m128i(high.quarters, low.quarters);

    __m256 sign = _mm256_set1_ps(-0.0F);
    __m256 is_odd = _mm256_castsi256_ps(_mm256_slli_epi32(quarters, 31));
    __m256 second_half = _mm256_castsi256_ps(_mm256_slli_epi32(quarters, 30));
    __m256 turned = _mm256_xor_ps(_mm256_blendv_ps(rest_sine, rest_cosine, is_odd),
                                  _mm256_and_ps(second_half, sign));
    *sine = _mm256_blendv_ps(turned, angle, _mm256_cmp_ps(angle, _mm256_setzero_ps(), _CMP_EQ_OQ));
    *cosine = _mm256_xor_ps(_mm256_blendv_ps(rest_cosine, rest_sine, is_odd),
                            _mm256_and_ps(_mm256_xor_ps(second_half, is_odd), sign));
}

static inline __m256 maths_pick8(const float table[8], __m256i index) {
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), index);
}

// For finite arguments that are not both zero.
static inline __m256 maths_atan2_8(__m256 y, __m256 x) {
    __m256 slope = maths_abs8(y / x);
    __m256i sector = _mm256_setzero_si256();
    for (int i = 1; i < ARCTANGENT_SECTORS; i++) {
        __m256 beyond = _mm256_cmp_ps(slope, _mm256_set1_ps(ARCTANGENT.from[i]), _CMP_GE_OQ);
        sector = _mm256_sub_epi32(sector, _mm256_castps_si256(beyond));
    }
    __m256 run = maths_pick8(ARCTANGENT.run, sector);
    __m256 rise = maths_pick8(ARCTANGENT.rise, sector);
    __m256 t = (run * slope - rise) / (run + rise * slope);

    const float *c = ARCTANGENT_SERIES;
    __m256 t2 = t * t;
    __m256 t4 = t2 * t2;
    __m256 even = t2 * (c[0] + t4 * (c[2] + t4 * (c[4] + t4 * (c[6] + t4 * (c[8] + t4 * c[10])))));
    __m256 odd = t4 * (c[1] + t4 * (c[3] + t4 * (c[5] + t4 * (c[7] + t4 * c[9]))));
    __m256 angle = maths_pick8(ARCTANGENT.high, sector) -
                   (t * (even + odd) - maths_pick8(ARCTANGENT.low, sector) - t);

    angle = _mm256_blendv_ps(angle, _mm256_set1_ps(MATHS_PI / 2),
                             _mm256_cmp_ps(slope, _mm256_set1_ps(MATHS_STEEP_SLOPE), _CMP_GE_OQ));
    angle = _mm256_blendv_ps(angle, MATHS_PI - (angle + MATHS_PI_EXCESS),
                             _mm256_cmp_ps(x, _mm256_setzero_ps(), _CMP_LT_OQ));
    return _mm256_or_ps(angle, _mm256_and_ps(y, _mm256_set1_ps(-0.0F)));
}

#endif
