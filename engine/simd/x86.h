// What SSE4.1, AVX2 and AVX-512 spell alike. X86(name) is the intrinsic of the width in use, and
// `x86_ints` its type.
#ifndef SIMD_X86_H
#define SIMD_X86_H

static ALWAYS_INLINE floats min_floats(floats a, floats b) {
    return X86(min_ps)(a, b);
}

static ALWAYS_INLINE floats max_floats(floats a, floats b) {
    return X86(max_ps)(a, b);
}

static ALWAYS_INLINE uints min_uints(uints a, uints b) {
    return (uints)X86(min_epu32)((x86_ints)a, (x86_ints)b);
}

static ALWAYS_INLINE uints max_uints(uints a, uints b) {
    return (uints)X86(max_epu32)((x86_ints)a, (x86_ints)b);
}

static ALWAYS_INLINE floats floor_floats(floats value) {
    return X86(floor_ps)(value);
}

static ALWAYS_INLINE floats ceil_floats(floats value) {
    return X86(ceil_ps)(value);
}

static ALWAYS_INLINE floats sqrt_floats(floats value) {
    return X86(sqrt_ps)(value);
}

static ALWAYS_INLINE uints shuffle_bytes(uints value, octets pattern) {
    return (uints)X86(shuffle_epi8)((x86_ints)value, (x86_ints)pattern);
}

static ALWAYS_INLINE uints add_bytes_saturated(uints a, uints b) {
    return (uints)X86(adds_epu8)((x86_ints)a, (x86_ints)b);
}

static ALWAYS_INLINE words widen_low(uints bytes) {
    return (words)X86(unpacklo_epi8)((x86_ints)bytes, (x86_ints){0});
}

static ALWAYS_INLINE words widen_high(uints bytes) {
    return (words)X86(unpackhi_epi8)((x86_ints)bytes, (x86_ints){0});
}

static ALWAYS_INLINE uints pack_words(words low, words high) {
    return (uints)X86(packus_epi16)((x86_ints)low, (x86_ints)high);
}

static ALWAYS_INLINE words multiply_add_bytes(uints bytes, uints weights) {
    return (words)X86(maddubs_epi16)((x86_ints)bytes, (x86_ints)weights);
}

static ALWAYS_INLINE words scale_words(words value, words factor) {
    return (words)X86(mulhrs_epi16)((x86_ints)value, (x86_ints)factor);
}

static ALWAYS_INLINE words divide_by_255(words value) {
    return (words)X86(mulhi_epu16)((x86_ints)(value + 128), X86(set1_epi16)(257));
}

#endif
