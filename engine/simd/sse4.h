// simd/lanes.h with SSE4.1.
#ifndef SIMD_SSE4_H
#define SIMD_SSE4_H

#include <smmintrin.h>

#define X86(name) _mm_##name
typedef __m128i x86_ints;

#include "simd/vector_masks.h"
#include "simd/x86.h"

static ALWAYS_INLINE unsigned lanes_where(lane_mask condition) {
    return (unsigned)_mm_movemask_ps((floats)condition);
}

static ALWAYS_INLINE floats choose(lane_mask condition, floats if_so, floats if_not) {
    return _mm_blendv_ps(if_not, if_so, (floats)condition);
}

static ALWAYS_INLINE bool all_zero(uints value) {
    return _mm_testz_si128((x86_ints)value, (x86_ints)value);
}

static ALWAYS_INLINE floats join_blocks(const quad blocks[BLOCKS]) {
    return blocks[0];
}

static ALWAYS_INLINE floats load_pairs(const void *const places[2 * BLOCKS]) {
    return load_two_pairs(places[0], places[1]);
}

static ALWAYS_INLINE quad block_of(floats value, int block) {
    (void)block;
    return value;
}

static ALWAYS_INLINE uints unzip_halves(uints value) {
    return value;
}

#endif
