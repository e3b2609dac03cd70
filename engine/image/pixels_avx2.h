// Eight RGBA pixels at a time.
#ifndef IMAGE_PIXELS_AVX2_H
#define IMAGE_PIXELS_AVX2_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

static inline __m256i load8(const void *from) {
    return _mm256_loadu_si256(from);
}

static inline void store8(void *to, __m256i value) {
    _mm256_storeu_si256(to, value);
}

static inline __m256i alpha_bits(void) {
    return _mm256_set1_epi32(~0x00FFFFFF);
}

// One channel, from 0 to 255.
static inline __m256 channel8(__m256i pixels, int channel) {
    return _mm256_cvtepi32_ps(_mm256_srli_epi32(pixels, 8 * channel) & _mm256_set1_epi32(255));
}

// A byte shuffle that does the same in both halves of a register.
#define BYTE_PATTERN(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

// Each pixel's alpha in all four of its bytes.
static inline __m256i spread_alpha(__m256i pixels) {
    return _mm256_shuffle_epi8(
        pixels, BYTE_PATTERN(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
}

static inline __m256i divide_words_by_255(__m256i words) {
    return _mm256_mulhi_epu16(_mm256_add_epi16(words, _mm256_set1_epi16(128)),
                              _mm256_set1_epi16(257));
}

// ⌊(a·b + 127)/255⌋ in every byte.
static inline __m256i multiply_bytes(__m256i a, __m256i b) {
    __m256i zero = _mm256_setzero_si256();
    __m256i low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(a, zero), _mm256_unpacklo_epi8(b, zero));
    __m256i high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(a, zero), _mm256_unpackhi_epi8(b, zero));
    return _mm256_packus_epi16(divide_words_by_255(low), divide_words_by_255(high));
}

#endif
