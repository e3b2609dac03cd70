#include "draw/unpremultiply.h"
#include "image/pixels_lanes.h"
#include "simd/table_lanes.h"

// Float division is exact enough: a quotient that is not whole misses by at least 1/255.
static uints divide_by_alpha(uints pixels) {
    uints alpha = pixels >> 24, result = alpha << 24;
    floats divisor = to_floats(alpha), half = to_floats(alpha >> 1);
    UNROLLED
    for (int c = 0; c < 3; c++) {
        floats quotient = (channel_of(pixels, c) * 255.0F + half) / divisor;
        result |= to_whole(min_floats(quotient, all(255))) << 8 * c;
    }
    return zero_unless(is_less(all(0), divisor), result);
}

void LANES_NAME(unpremultiply)(const uint32_t *from, uint32_t *to, int count) {
    int i = 0;
    for (; i + LANES <= count; i += LANES) {
        uints pixels = load_uints(from + i);
        lane_mask is_straight =
            ints_equal((ints)pixels, (ints){0}) | ints_equal((ints)pixels >> 24, ~(ints){0});
        store_uints(to + i,
                    lanes_where(is_straight) == ALL_LANES ? pixels : divide_by_alpha(pixels));
    }
    unpremultiply(from + i, to + i, count - i);
}
