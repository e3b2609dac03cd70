// Four floats in the compiler's portable vectors, for small things such as a colour or two points.
// Every CPU has these, so any file may use them.
#ifndef SIMD_QUAD_H
#define SIMD_QUAD_H

#include "base/inline.h"

#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef float quad __attribute__((vector_size(16)));
typedef int32_t int_quad __attribute__((vector_size(16)));

// Picks lanes by constant numbers, which count through `a` and then `b`.
#ifdef __clang__
#define SHUFFLE(index_type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(index_type, a, b, ...) __builtin_shuffle(a, b, (index_type){__VA_ARGS__})
#endif
#define SHUFFLE_QUADS(a, b, ...) SHUFFLE(int_quad, a, b, __VA_ARGS__)

static ALWAYS_INLINE quad quad_of(float value) {
    return (quad){value, value, value, value};
}

static ALWAYS_INLINE quad load_quad(const void *from) {
    quad value;
    memcpy(&value, from, sizeof value);
    return value;
}

static ALWAYS_INLINE void store_quad(void *to, quad value) {
    memcpy(to, &value, sizeof value);
}

// Eight bytes from each of two places.
static ALWAYS_INLINE quad load_two_pairs(const void *low, const void *high) {
    typedef double two_pairs __attribute__((vector_size(16)));
    typedef double any_pair __attribute__((may_alias, aligned(1))); // memcpy would make integers
    return (quad)(two_pairs){*(const any_pair *)low, *(const any_pair *)high};
}

static ALWAYS_INLINE void store_two_pairs(void *low, void *high, quad value) {
    typedef double two_pairs __attribute__((vector_size(16)));
    double first = ((two_pairs)value)[0], second = ((two_pairs)value)[1];
    memcpy(low, &first, sizeof first);
    memcpy(high, &second, sizeof second);
}

// `condition` is all ones or zero in each lane.
static ALWAYS_INLINE quad choose_quad(int_quad condition, quad if_so, quad if_not) {
    return (quad)((condition & (int_quad)if_so) | (~condition & (int_quad)if_not));
}

// A bit for each lane.
static ALWAYS_INLINE unsigned quad_lanes_where(int_quad condition) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((quad)condition);
#else
    int_quad bits = condition & (int_quad){1, 2, 4, 8};
    return (unsigned)(bits[0] + bits[1] + bits[2] + bits[3]);
#endif
}

// The lesser of `value` and `high`, then the greater of that and `low`. NaN becomes `high`.
static ALWAYS_INLINE quad clamp_quad(quad value, quad low, quad high) {
#ifdef __SSE2__
    return _mm_max_ps(_mm_min_ps(value, high), low);
#else
    value = choose_quad(value < high, value, high);
    return choose_quad(value > low, value, low);
#endif
}

#endif
