#include "raster/blend.h"

static uint32_t source_pixel(const brush *pen, int index, fine_colour colour) {
    uint32_t cover = pen->mask ? pixel_channel(pen->mask[index], 3) : 255;
    if (pen->mask && pen->mask_inverted)
        cover = 255 - cover;
    uint32_t result = 0;
    for (int c = 0; c < 4; c++) {
        int tinted = scale_by(colour.channels[c], pen->shade.gain[c]) +
                     scale_by(colour.channels[3], pen->shade.lift[c]);
        uint32_t byte = (uint32_t)MIN((tinted + FINE_ONE / 2) >> FINE_BITS, 255);
        result |= multiply_byte(byte, cover) << (8 * c);
    }
    return result;
}

static uint32_t blend_classic(blend_kind blend, uint32_t source, uint32_t target) {
    uint32_t clear = 255 - pixel_channel(source, 3);
    uint32_t result = blend == BLEND_OVER ? 0 : target & 0xFF000000;
    for (int c = 0; c < (blend == BLEND_OVER ? 4 : 3); c++) {
        uint32_t s = pixel_channel(source, c), d = pixel_channel(target, c);
        uint32_t sum = blend == BLEND_OVER  ? s + multiply_byte(d, clear)
                       : blend == BLEND_ADD ? s + d
                                            : multiply_byte(d, s) + multiply_byte(d, clear);
        result |= MIN(sum, 255) << (8 * c);
    }
    return result;
}

void blend_fragment(const brush *pen, int index, fine_colour colour) {
    const int *channels = colour.channels;
    if (pen->blend != BLEND_REPLACE && !(channels[0] | channels[1] | channels[2] | channels[3]))
        return;
    uint32_t source = source_pixel(pen, index, colour);
    uint32_t *target = &pen->target[index];
    if (pen->blend == BLEND_REPLACE)
        *target = source;
    else if (pen->blend == BLEND_FORMULA)
        *target = blend_by_formula(source, *target, pen->colour, pen->alpha);
    else
        *target = blend_classic(pen->blend, source, *target);
}

void layer_draw(const brush *pen, const uint32_t *layer) {
    for (int y = pen->clip.top; y < pen->clip.bottom; y++) {
        for (int x = pen->clip.left; x < pen->clip.right; x++) {
            int index = band_index(&pen->part, x, y);
            fine_colour colour;
            for (int c = 0; c < 4; c++)
                colour.channels[c] = (int)pixel_channel(layer[index], c) * FINE_ONE;
            blend_fragment(pen, index, colour);
        }
    }
}
