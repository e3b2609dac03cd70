// blend.h for a vector of pixels. A source of zero changes nothing, which covers unused lanes.
#ifndef RASTER_BLEND_LANES_H
#define RASTER_BLEND_LANES_H

#include "raster/sample_lanes.h"

static ALWAYS_INLINE words tint_words(const tint *shade, words colour) {
    return scale_words(colour, (words)repeat_pair(shade->gain)) +
           scale_words((words)SPREAD_WORDS(colour, 6, 14), (words)repeat_pair(shade->lift));
}

static ALWAYS_INLINE uints tint_and_round(const tint *shade, fine_colours colour) {
    if (!shade->is_neutral)
        colour = (fine_colours){tint_words(shade, colour.low), tint_words(shade, colour.high)};
    words one_64th = (words){0} + (1 << FINE_TO_FACTOR);
    return pack_words(scale_words(colour.low, one_64th), scale_words(colour.high, one_64th));
}

static ALWAYS_INLINE uints apply_mask(const brush *pen, int index, uints source) {
    uints cover = load_uints(pen->mask + index);
    return multiply_by_alpha(source, pen->mask_inverted ? ~cover : cover);
}

static ALWAYS_INLINE uints blend_classic(blend_kind blend, uints source, uints target) {
    if (blend == BLEND_ADD)
        return add_bytes_saturated(target, source & ~ALPHA_BITS);
    uints behind = multiply_by_alpha(target, ~source);
    if (blend == BLEND_OVER)
        return add_bytes_saturated(source, behind);
    return with_alpha_of(add_bytes_saturated(multiply_bytes(target, source), behind), target);
}

uints LANES_NAME(blend_by_formula)(uints source, uints target, colour_mode colour,
                                   alpha_mode alpha);

#endif
