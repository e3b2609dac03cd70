// simd/lanes.h with the NEON of aarch64.
#ifndef SIMD_NEON_H
#define SIMD_NEON_H

#include "simd/vector_masks.h"

#include <arm_neon.h>

static ALWAYS_INLINE floats choose(lane_mask condition, floats if_so, floats if_not) {
    return (floats)vbslq_f32((uint32x4_t)condition, (float32x4_t)if_so, (float32x4_t)if_not);
}

// NEON's own minimum and maximum treat NaN and -0 otherwise than plain C's comparisons.
static ALWAYS_INLINE floats min_floats(floats a, floats b) {
    return choose(a < b, a, b);
}

static ALWAYS_INLINE floats max_floats(floats a, floats b) {
    return choose(a > b, a, b);
}

static ALWAYS_INLINE uints min_uints(uints a, uints b) {
    return (uints)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

static ALWAYS_INLINE uints max_uints(uints a, uints b) {
    return (uints)vmaxq_u32((uint32x4_t)a, (uint32x4_t)b);
}

static ALWAYS_INLINE floats floor_floats(floats value) {
    return (floats)vrndmq_f32((float32x4_t)value);
}

static ALWAYS_INLINE floats ceil_floats(floats value) {
    return (floats)vrndpq_f32((float32x4_t)value);
}

static ALWAYS_INLINE floats sqrt_floats(floats value) {
    return (floats)vsqrtq_f32((float32x4_t)value);
}

static ALWAYS_INLINE unsigned lanes_where(lane_mask condition) {
    return vaddvq_u32((uint32x4_t)(condition & (ints){1, 2, 4, 8}));
}

static ALWAYS_INLINE bool all_zero(uints value) {
    return vmaxvq_u32((uint32x4_t)value) == 0;
}

static ALWAYS_INLINE uints shuffle_bytes(uints value, octets pattern) {
    return (uints)vqtbl1q_u8((uint8x16_t)value, (uint8x16_t)pattern);
}

static ALWAYS_INLINE uints add_bytes_saturated(uints a, uints b) {
    return (uints)vqaddq_u8((uint8x16_t)a, (uint8x16_t)b);
}

static ALWAYS_INLINE words widen_low(uints bytes) {
    return (words)vmovl_u8(vget_low_u8((uint8x16_t)bytes));
}

static ALWAYS_INLINE words widen_high(uints bytes) {
    return (words)vmovl_high_u8((uint8x16_t)bytes);
}

static ALWAYS_INLINE uints pack_words(words low, words high) {
    return (uints)vqmovun_high_s16(vqmovun_s16((int16x8_t)low), (int16x8_t)high);
}

static ALWAYS_INLINE words multiply_add_bytes(uints bytes, uints weights) {
    uint8x16_t a = (uint8x16_t)bytes, b = (uint8x16_t)weights;
    return (words)vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b));
}

static ALWAYS_INLINE words scale_words(words value, words factor) {
    return (words)vqrdmulhq_s16((int16x8_t)value, (int16x8_t)factor);
}

static ALWAYS_INLINE words divide_by_255(words value) {
    return (words)vrshrq_n_u16(vrsraq_n_u16((uint16x8_t)value, (uint16x8_t)value, 8), 8);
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
