#include "image/mipmap.h"

void mipmap_premultiply(uint32_t *texels, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t alpha = pixel_channel(texels[i], 3);
        uint32_t result = alpha << 24;
        for (int c = 0; c < 3; c++)
            result |= multiply_byte(pixel_channel(texels[i], c), alpha) << (8 * c);
        texels[i] = result;
    }
}

void mipmap_halve(const uint32_t *upper, const uint32_t *lower, uint32_t *halved, int count) {
    for (int i = 0; i < count; i++, upper += 2, lower += 2) {
        uint32_t result = 0;
        for (int c = 0; c < 4; c++) {
            uint32_t sum = pixel_channel(upper[0], c) + pixel_channel(upper[1], c) +
                           pixel_channel(lower[0], c) + pixel_channel(lower[1], c);
            result |= (sum + 2) / 4 << (8 * c);
        }
        halved[i] = result;
    }
}

typedef struct tap {
    int first, second;
    uint32_t weight; // of `second`, in 256ths
} tap;

static tap tap_for(int index, int from_size, int to_size) {
    int64_t position = (int64_t)(2 * index + 1) * from_size * 128 / to_size - 128;
    int first = (int)(position / 256);
    return (tap){first, MIN(first + 1, from_size - 1), (uint32_t)(position % 256)};
}

static uint32_t mix_across(const uint32_t *row, tap across, int channel) {
    return pixel_channel(row[across.first], channel) * (256 - across.weight) +
           pixel_channel(row[across.second], channel) * across.weight;
}

void mipmap_resample(const texture_level *from, const texture_level *to) {
    for (int y = 0; y < to->height; y++) {
        tap down = tap_for(y, from->height, to->height);
        const uint32_t *upper = texture_row(from, down.first);
        const uint32_t *lower = texture_row(from, down.second);
        for (int x = 0; x < to->width; x++) {
            tap across = tap_for(x, from->width, to->width);
            uint32_t result = 0;
            for (int c = 0; c < 4; c++) {
                uint32_t sum = mix_across(upper, across, c) * (256 - down.weight) +
                               mix_across(lower, across, c) * down.weight;
                result |= (sum + 32768) >> 16 << (8 * c);
            }
            texture_row(to, y)[x] = result;
        }
    }
}
