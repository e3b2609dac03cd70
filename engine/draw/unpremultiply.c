#include "draw/unpremultiply.h"

#include "image/texels.h"

static uint32_t unpremultiply_pixel(uint32_t pixel) {
    uint32_t alpha = pixel_channel(pixel, 3);
    if (alpha == 0 || alpha == 255)
        return alpha ? pixel : 0;
    uint32_t result = alpha << 24;
    for (int c = 0; c < 3; c++)
        result |= MIN(255, (255 * pixel_channel(pixel, c) + alpha / 2) / alpha) << (8 * c);
    return result;
}

void unpremultiply(const uint32_t *from, uint32_t *to, int count) {
    for (int i = 0; i < count; i++)
        to[i] = unpremultiply_pixel(from[i]);
}
