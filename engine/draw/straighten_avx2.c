#include "draw/straighten.h"
#include "image/pixels_avx2.h"

// Float division is exact enough: a quotient that is not whole misses by at least 1/255.
static __m256i divide_by_alpha(__m256i pixels) {
    __m256i alpha = _mm256_srli_epi32(pixels, 24);
    __m256 divisor = _mm256_cvtepi32_ps(alpha);
    __m256 half = _mm256_cvtepi32_ps(_mm256_srli_epi32(alpha, 1));
    __m256i result = _mm256_slli_epi32(alpha, 24);
    for (int c = 0; c < 3; c++) {
        __m256 quotient = (channel8(pixels, c) * 255.0F + half) / divisor;
        __m256i byte = _mm256_cvttps_epi32(_mm256_min_ps(quotient, _mm256_set1_ps(255)));
        result |= _mm256_slli_epi32(byte, 8 * c);
    }
    return _mm256_andnot_si256(_mm256_cmpeq_epi32(alpha, _mm256_setzero_si256()), result);
}

void straighten_avx2(const uint32_t *from, uint32_t *to, int count) {
    int i = 0;
    for (; i + 8 <= count; i += 8) {
        __m256i pixels = load8(from + i);
        __m256i empty = _mm256_cmpeq_epi32(pixels, _mm256_setzero_si256());
        bool is_straight = _mm256_testc_si256(pixels | empty, alpha_bits());
        store8(to + i, is_straight ? pixels : divide_by_alpha(pixels));
    }
    straighten(from + i, to + i, count - i);
}
