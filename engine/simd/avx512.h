// simd/lanes.h with AVX-512 F, BW, DQ and VL.
#ifndef SIMD_AVX512_H
#define SIMD_AVX512_H

#include <immintrin.h>

#define X86(name) _mm512_##name
typedef __m512i x86_ints;

#include "simd/x86.h"

static ALWAYS_INLINE lane_mask is_less(floats a, floats b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static ALWAYS_INLINE lane_mask is_at_most(floats a, floats b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

static ALWAYS_INLINE lane_mask is_equal(floats a, floats b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

static ALWAYS_INLINE lane_mask ints_less(ints a, ints b) {
    return _mm512_cmplt_epi32_mask((x86_ints)a, (x86_ints)b);
}

static ALWAYS_INLINE lane_mask ints_equal(ints a, ints b) {
    return _mm512_cmpeq_epi32_mask((x86_ints)a, (x86_ints)b);
}

static ALWAYS_INLINE lane_mask first_lanes(int count) {
    return (lane_mask)_bzhi_u32(UINT32_MAX, (unsigned)count);
}

static ALWAYS_INLINE unsigned lanes_where(lane_mask condition) {
    return condition;
}

static ALWAYS_INLINE floats choose(lane_mask condition, floats if_so, floats if_not) {
    return _mm512_mask_blend_ps(condition, if_not, if_so);
}

static ALWAYS_INLINE uints zero_unless(lane_mask condition, uints value) {
    return (uints)_mm512_maskz_mov_epi32(condition, (x86_ints)value);
}

static ALWAYS_INLINE bool all_zero(uints value) {
    return _mm512_test_epi32_mask((x86_ints)value, (x86_ints)value) == 0;
}

static ALWAYS_INLINE void store_first_pairs(void *to, floats value, unsigned count) {
    _mm512_mask_storeu_ps(to, first_lanes(2 * (int)count), value);
}

static ALWAYS_INLINE floats join_blocks(const quad blocks[BLOCKS]) {
    floats value = _mm512_insertf32x4(_mm512_castps128_ps512(blocks[0]), blocks[1], 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(value, blocks[2], 2), blocks[3], 3);
}

static ALWAYS_INLINE floats load_pairs(const void *const places[2 * BLOCKS]) {
    return join_blocks(
        (const quad[]){load_two_pairs(places[0], places[1]), load_two_pairs(places[2], places[3]),
                       load_two_pairs(places[4], places[5]), load_two_pairs(places[6], places[7])});
}

static ALWAYS_INLINE quad block_of(floats value, int block) {
    return block == 0   ? _mm512_castps512_ps128(value)
           : block == 1 ? _mm512_extractf32x4_ps(value, 1)
           : block == 2 ? _mm512_extractf32x4_ps(value, 2)
                        : _mm512_extractf32x4_ps(value, 3);
}

static ALWAYS_INLINE uints unzip_halves(uints value) {
    return (uints)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                           (x86_ints)value);
}

#endif
