#include "raster/blend_avx2.h"

static __m256i tint_pixels(const tint *shade, __m256i pixels) {
    __m256i zero = _mm256_setzero_si256();
    fine8 colour = {_mm256_slli_epi16(_mm256_unpacklo_epi8(pixels, zero), FINE_BITS),
                    _mm256_slli_epi16(_mm256_unpackhi_epi8(pixels, zero), FINE_BITS)};
    return tint_and_round(shade, colour);
}

static inline void blend_pixels(const brush *pen, int index, __m256i source) {
    if (_mm256_testz_si256(source, source))
        return;
    if (!pen->shade.is_neutral)
        source = tint_pixels(&pen->shade, source);
    if (pen->mask)
        source = apply_mask(pen, index, source);
    __m256i target = load8(pen->target + index);
    store8(pen->target + index, pen->blend == BLEND_FORMULA
                                    ? blend_by_formula8(source, target, pen->colour, pen->alpha)
                                    : blend_classic8(pen->blend, source, target));
}

void layer_draw_avx2(const brush *shared_pen, const uint32_t *layer) {
    const brush pen = *shared_pen; // a copy, which stores to the target cannot alias
    for (int y = pen.clip.top; y < pen.clip.bottom; y++) {
        int end = band_index(&pen.part, pen.clip.right, y);
        for (int index = band_index(&pen.part, pen.clip.left, y); index < end; index += 8)
            blend_pixels(&pen, index, load8(layer + index) & first_lanes(MIN(end - index, 8)));
    }
}
