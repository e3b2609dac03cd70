#include "raster/blend_lanes.h"

#include "simd/table_lanes.h"

static inline void blend_pixels(const brush *pen, int index, uints source) {
    if (all_zero(source))
        return;
    if (!pen->shade.is_neutral)
        source = tint_and_round(&pen->shade, (fine_colours){widen_low(source) << FINE_BITS,
                                                            widen_high(source) << FINE_BITS});
    if (pen->mask)
        source = apply_mask(pen, index, source);
    uints target = load_uints(pen->target + index);
    store_uints(pen->target + index,
                pen->blend == BLEND_FORMULA
                    ? LANES_NAME(blend_by_formula)(source, target, pen->colour, pen->alpha)
                    : blend_classic(pen->blend, source, target));
}

void LANES_NAME(layer_draw)(const brush *shared_pen, const uint32_t *layer) {
    const brush pen = *shared_pen; // a copy, which stores to the target cannot alias
    for (int y = pen.clip.top; y < pen.clip.bottom; y++) {
        int end = band_index(&pen.part, pen.clip.right, y);
        for (int index = band_index(&pen.part, pen.clip.left, y); index < end; index += LANES) {
            lane_mask inside = first_lanes(MIN(end - index, LANES));
            blend_pixels(&pen, index, zero_unless(inside, load_uints(layer + index)));
        }
    }
}
