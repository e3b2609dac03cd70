#include "image/mipmap.h"
#include "image/pixels_lanes.h"
#include "simd/table_lanes.h"

void LANES_NAME(mipmap_premultiply)(uint32_t *texels, int count) {
    int i = 0;
    for (; i + LANES <= count; i += LANES) {
        uints straight = load_uints(texels + i);
        store_uints(texels + i, multiply_by_alpha(straight | ALPHA_BITS, straight));
    }
    mipmap_premultiply(texels + i, count - i);
}

// The sums of neighbouring texels, a word per channel.
static words add_neighbours(const uint32_t *texels) {
    return multiply_add_bytes(pair_channels(load_uints(texels)), all_uints(0x01010101));
}

static words means_of(const uint32_t *upper, const uint32_t *lower) {
    return (add_neighbours(upper) + add_neighbours(lower) + 2) >> 2;
}

void LANES_NAME(mipmap_halve)(const uint32_t *upper, const uint32_t *lower, uint32_t *halved,
                              int count) {
    int i = 0;
    for (; i + LANES <= count; i += LANES, upper += 2 * LANES, lower += 2 * LANES) {
        uints means = pack_words(means_of(upper, lower), means_of(upper + LANES, lower + LANES));
        store_uints(halved + i, unzip_halves(means));
    }
    mipmap_halve(upper, lower, halved + i, count - i);
}
