// blend.h for eight pixels at a time. A source of zero changes nothing, which covers unused lanes.
#ifndef RASTER_BLEND_AVX2_H
#define RASTER_BLEND_AVX2_H

#include "raster/sample_avx2.h"

static inline __m256i tint_words(const tint *shade, __m256i words) {
    __m256i alpha = _mm256_shuffle_epi8(words, SPREAD_WORD(6, 14));
    return _mm256_add_epi16(_mm256_mulhrs_epi16(words, broadcast_pair(shade->gain)),
                            _mm256_mulhrs_epi16(alpha, broadcast_pair(shade->lift)));
}

static inline __m256i tint_and_round(const tint *shade, fine8 colour) {
    if (!shade->is_neutral)
        colour = (fine8){tint_words(shade, colour.low), tint_words(shade, colour.high)};
    __m256i one_64th = _mm256_set1_epi16(1 << FINE_TO_FACTOR);
    return _mm256_packus_epi16(_mm256_mulhrs_epi16(colour.low, one_64th),
                               _mm256_mulhrs_epi16(colour.high, one_64th));
}

static inline __m256i apply_mask(const brush *pen, int index, __m256i source) {
    __m256i cover = spread_alpha(load8(pen->mask + index));
    return multiply_bytes(source, pen->mask_inverted ? ~cover : cover);
}

static ALWAYS_INLINE __m256i blend_classic8(blend_kind blend, __m256i source, __m256i target) {
    if (blend == BLEND_ADD)
        return _mm256_adds_epu8(target, _mm256_andnot_si256(alpha_bits(), source));
    __m256i behind = multiply_bytes(target, ~spread_alpha(source));
    if (blend == BLEND_OVER)
        return _mm256_adds_epu8(source, behind);
    return _mm256_blendv_epi8(_mm256_adds_epu8(multiply_bytes(target, source), behind), target,
                              alpha_bits());
}

__m256i blend_by_formula8(__m256i source, __m256i target, colour_mode colour, alpha_mode alpha);

#endif
