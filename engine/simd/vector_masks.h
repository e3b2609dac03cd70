// Conditions for the instruction sets that hold them in ordinary vectors, as all ones or zero.
#ifndef SIMD_VECTOR_MASKS_H
#define SIMD_VECTOR_MASKS_H

static ALWAYS_INLINE lane_mask is_less(floats a, floats b) {
    return a < b;
}

static ALWAYS_INLINE lane_mask is_at_most(floats a, floats b) {
    return a <= b;
}

static ALWAYS_INLINE lane_mask is_equal(floats a, floats b) {
    return a == b;
}

static ALWAYS_INLINE lane_mask ints_less(ints a, ints b) {
    return a < b;
}

static ALWAYS_INLINE lane_mask ints_equal(ints a, ints b) {
    return a == b;
}

static ALWAYS_INLINE lane_mask first_lanes(int count) {
    static const int32_t ramp[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    lane_mask mask;
    memcpy(&mask, ramp + 8 - count, sizeof mask);
    return mask;
}

static ALWAYS_INLINE uints zero_unless(lane_mask condition, uints value) {
    return (uints)condition & value;
}

// Masked stores are missing here, or slow.
static ALWAYS_INLINE void store_first_pairs(void *to, floats value, unsigned count) {
    quad last = block_of(value, 0);
    if (BLOCKS > 1 && count >= 2) {
        store_quad(to, last);
        last = block_of(value, 1);
        to = (float *)to + 4;
    }
    if (BLOCKS == 1 || count % 2)
        memcpy(to, &last, 2 * sizeof(float));
}

#endif
