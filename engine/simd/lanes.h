// The vectors that kernels are written in. Each file named *_lanes.c is compiled once for every
// instruction set, with LANES of 4, 8 or 16.
//
// Arithmetic uses C's operators, so a kernel reads like its plain reference. The rest is declared
// here, and defined by one header for each instruction set. A vector is a row of 16-byte blocks,
// and whatever rearranges lanes does the same within each block unless it says otherwise.
#ifndef SIMD_LANES_H
#define SIMD_LANES_H

#include "simd/kernels.h"
#include "simd/quad.h"

// LANES_NAME gives a function that other files call a name for each instruction set.
#if defined(LANES_AVX512)
#define LANES 16
#define LANES_NAME(name) name##_avx512
#elif defined(LANES_AVX2)
#define LANES 8
#define LANES_NAME(name) name##_avx2
#elif defined(LANES_SSE4)
#define LANES 4
#define LANES_NAME(name) name##_sse4
#elif defined(LANES_NEON)
#define LANES 4
#define LANES_NAME(name) name##_neon
#else
#error "only files named *_lanes.c may include this"
#endif

// A list of `item(first lane, ...)` for each block.
#if LANES == 4
#define EACH_BLOCK(item, ...) item(0, __VA_ARGS__)
#elif LANES == 8
#define EACH_BLOCK(item, ...) item(0, __VA_ARGS__), item(4, __VA_ARGS__)
#else
#define EACH_BLOCK(item, ...)                                                                      \
    item(0, __VA_ARGS__), item(4, __VA_ARGS__), item(8, __VA_ARGS__), item(12, __VA_ARGS__)
#endif

enum { BLOCKS = LANES / 4, ALL_LANES = (1 << LANES) - 1 };
_Static_assert(LANES <= MAX_LANES, "buffers are padded for MAX_LANES");

// Before a loop of a few constant rounds whose arrays must become registers.
#define UNROLLED _Pragma("GCC unroll 16")

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t uints __attribute__((vector_size(4 * LANES))); // pixels too
typedef uint16_t words __attribute__((vector_size(4 * LANES)));
typedef uint8_t octets __attribute__((vector_size(4 * LANES)));

// A condition for each lane. Combine them with & and |.
#ifdef LANES_AVX512
typedef uint16_t lane_mask;
#else
typedef ints lane_mask;
#endif

// ---- What each instruction set defines ----

// `b` if either is NaN, as in draw/numbers.h.
static inline floats min_floats(floats a, floats b);
static inline floats max_floats(floats a, floats b);
static inline uints min_uints(uints a, uints b);
static inline uints max_uints(uints a, uints b);
static inline floats floor_floats(floats value);
static inline floats ceil_floats(floats value);
static inline floats sqrt_floats(floats value);

static inline lane_mask is_less(floats a, floats b);
static inline lane_mask is_at_most(floats a, floats b);
static inline lane_mask is_equal(floats a, floats b);
static inline lane_mask ints_less(ints a, ints b);
static inline lane_mask ints_equal(ints a, ints b);
static inline lane_mask first_lanes(int count);          // of 0 to LANES
static inline unsigned lanes_where(lane_mask condition); // a bit for each
static inline floats choose(lane_mask condition, floats if_so, floats if_not);
static inline uints zero_unless(lane_mask condition, uints value);
static inline bool all_zero(uints value);
static inline void store_first_pairs(void *to, floats value, unsigned count); // 1 to LANES/2 − 1

// `pattern` holds numbers of bytes within the block, or 128 for zero.
static inline uints shuffle_bytes(uints value, octets pattern);
static inline uints add_bytes_saturated(uints a, uints b);
// The first or last eight bytes of each block as words; and back, clamping signed words to bytes.
static inline words widen_low(uints bytes);
static inline words widen_high(uints bytes);
static inline uints pack_words(words low, words high);
// The sums of neighbouring products. No weight is over 64.
static inline words multiply_add_bytes(uints bytes, uints weights);
// value·factor/32768, rounded, of signed words. No factor is negative.
static inline words scale_words(words value, words factor);
// Rounded, for at most 255².
static inline words divide_by_255(words value);

// Eight bytes from each of these places, in order.
static inline floats load_pairs(const void *const places[2 * BLOCKS]);

// These cross blocks. The last takes the first half of every block, then the second half of each.
static inline floats join_blocks(const quad blocks[BLOCKS]);
static inline quad block_of(floats value, int block);
static inline uints unzip_halves(uints value);

#if defined(LANES_AVX512)
#include "simd/avx512.h"
#elif defined(LANES_AVX2)
#include "simd/avx2.h"
#elif defined(LANES_SSE4)
#include "simd/sse4.h"
#else
#include "simd/neon.h"
#endif

// ---- The same for all ----

#define BLOCK_ITEMS(first, ...) __VA_ARGS__
#define BLOCK_LANE(first, n) ((first) + (n) % 4 + (n) / 4 * LANES)
#define BLOCK_LANES(first, a, b, c, d)                                                             \
    BLOCK_LANE(first, a), BLOCK_LANE(first, b), BLOCK_LANE(first, c), BLOCK_LANE(first, d)

// A vector with the same items in each block.
#define REPEAT_BLOCK(type, ...) ((type){EACH_BLOCK(BLOCK_ITEMS, __VA_ARGS__)})
// Picks four lanes for each block: 0 to 3 from that block of `a`, and 4 to 7 from that of `b`.
#define SHUFFLE_BLOCKS(a, b, ...) SHUFFLE(ints, a, b, EACH_BLOCK(BLOCK_LANES, __VA_ARGS__))

static ALWAYS_INLINE floats all(float value) {
    return REPEAT_BLOCK(floats, value, value, value, value);
}

static ALWAYS_INLINE uints all_uints(uint32_t value) {
    return REPEAT_BLOCK(uints, value, value, value, value);
}

// The same eight bytes throughout.
static ALWAYS_INLINE floats repeat_pair(const void *pair) {
    typedef uint64_t pairs __attribute__((vector_size(4 * LANES)));
    uint64_t bits = 0;
    memcpy(&bits, pair, sizeof bits);
    return (floats)REPEAT_BLOCK(pairs, bits, bits);
}

// One lane's value in every lane, read from memory.
static ALWAYS_INLINE floats spread(const floats *values, size_t lane) {
    return all(((const float *)values)[lane]);
}

static ALWAYS_INLINE floats lane_numbers(void) {
    return (floats){EACH_BLOCK(BLOCK_LANES, 0, 1, 2, 3)}; // NOLINT(bugprone-integer-division)
}

static ALWAYS_INLINE floats load_floats(const void *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

static ALWAYS_INLINE uints load_uints(const void *from) {
    uints value;
    memcpy(&value, from, sizeof value);
    return value;
}

static ALWAYS_INLINE void store_floats(void *to, floats value) {
    memcpy(to, &value, sizeof value);
}

static ALWAYS_INLINE void store_uints(void *to, uints value) {
    memcpy(to, &value, sizeof value);
}

// Towards zero. Instruction sets differ on what does not fit.
static ALWAYS_INLINE uints to_whole(floats value) {
    return (uints) __builtin_convertvector(value, ints);
}

// Of numbers below 2^31.
static ALWAYS_INLINE floats to_floats(uints value) {
    return __builtin_convertvector((ints)value, floats);
}

// NaN becomes `low`.
static ALWAYS_INLINE floats clamp_floats(floats value, float low, float high) {
    return min_floats(max_floats(value, all(low)), all(high));
}

static ALWAYS_INLINE floats abs_floats(floats value) {
    return (floats)((uints)value & 0x7FFFFFFF);
}

static ALWAYS_INLINE floats xor_floats(floats a, floats b) {
    return (floats)((uints)a ^ (uints)b);
}

static ALWAYS_INLINE uints choose_uints(lane_mask condition, uints if_so, uints if_not) {
    return (uints)choose(condition, (floats)if_so, (floats)if_not);
}

#endif
