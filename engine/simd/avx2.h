// simd/lanes.h with AVX2.
#ifndef SIMD_AVX2_H
#define SIMD_AVX2_H

#include <immintrin.h>

#define X86(name) _mm256_##name
typedef __m256i x86_ints;

#include "simd/vector_masks.h"
#include "simd/x86.h"

static ALWAYS_INLINE unsigned lanes_where(lane_mask condition) {
    return (unsigned)_mm256_movemask_ps((floats)condition);
}

static ALWAYS_INLINE floats choose(lane_mask condition, floats if_so, floats if_not) {
    return _mm256_blendv_ps(if_not, if_so, (floats)condition);
}

static ALWAYS_INLINE bool all_zero(uints value) {
    return _mm256_testz_si256((x86_ints)value, (x86_ints)value);
}

static ALWAYS_INLINE floats join_blocks(const quad blocks[BLOCKS]) {
    return _mm256_setr_m128(blocks[0], blocks[1]);
}

static ALWAYS_INLINE x86_ints broadcast_pair(const void *place) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64(place));
}

// Broadcasts and blends leave the shuffle units, which are the busiest, alone.
static ALWAYS_INLINE floats load_pairs(const void *const places[2 * BLOCKS]) {
    x86_ints low = _mm256_blend_epi32(broadcast_pair(places[0]), broadcast_pair(places[1]), 0xCC);
    x86_ints high = _mm256_blend_epi32(broadcast_pair(places[2]), broadcast_pair(places[3]), 0xCC);
    return (floats)_mm256_blend_epi32(low, high, 0xF0);
}

static ALWAYS_INLINE quad block_of(floats value, int block) {
    return block == 0 ? _mm256_castps256_ps128(value) : _mm256_extractf128_ps(value, 1);
}

static ALWAYS_INLINE uints unzip_halves(uints value) {
    return (uints)_mm256_permute4x64_epi64((x86_ints)value, _MM_SHUFFLE(3, 1, 2, 0));
}

#endif
