#include "image/thumbnail.h"

#include "draw/unpremultiply.h"
#include "image/texels.h"

// The premultiplied mean of the texels from `left` and `top` up to `right` and `bottom`.
static uint32_t mean_of(const texture_level *level, texture_style style, int left, int top,
                        int right, int bottom) {
    uint64_t sums[4] = {0};
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            uint32_t texel = texture_row(level, y)[x];
            uint32_t factor = style == TEXTURE_STRAIGHT ? pixel_channel(texel, 3) : 255;
            for (int channel = 0; channel < 4; channel++)
                sums[channel] +=
                    multiply_byte(pixel_channel(texel, channel), channel < 3 ? factor : 255);
        }
    }
    uint64_t count = (uint64_t)(right - left) * (uint64_t)(bottom - top);
    uint32_t mean = 0;
    for (int channel = 0; channel < 4; channel++)
        mean |= (uint32_t)((sums[channel] + count / 2) / count) << (8 * channel);
    return mean;
}

bool texture_shrink(const texture *image, texture_style style, int side, peg_image *picture,
                    peg_error *error) {
    const texture_level *level = image->levels;
    while (level + 1 < image->levels + image->level_count &&
           MAX(level[1].width, level[1].height) >= side)
        level++;
    int longest = MAX(level->width, level->height);
    side = CLAMP(side, 1, longest);
    int width = MAX(level->width * side / longest, 1);
    int height = MAX(level->height * side / longest, 1);
    if (!peg_image_create(width, height, picture, error))
        return false;
    uint32_t *pixels = (void *)picture->pixels;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            pixels[y * width + x] =
                mean_of(level, style, x * level->width / width, y * level->height / height,
                        (x + 1) * level->width / width, (y + 1) * level->height / height);
    }
    unpremultiply(pixels, pixels, width * height);
    return true;
}
