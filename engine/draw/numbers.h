// Comparisons that treat NaN as x86's vector instructions do, so that plain C can match them.
#ifndef DRAW_NUMBERS_H
#define DRAW_NUMBERS_H

// `b` if either is NaN.
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline float saturate(float value) {
    return clamp_float(value, 0, 1);
}

// ⌈value⌉, clamped to low..high.
static inline int ceil_within(float value, int low, int high) {
    float inside = clamp_float(value, (float)low, (float)high);
    int whole = (int)inside;
    return whole + ((float)whole < inside);
}

#endif
