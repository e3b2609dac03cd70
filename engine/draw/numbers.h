// Comparisons that treat NaN as x86's vector instructions do, so that plain C can match them.
#ifndef DRAW_NUMBERS_H
#define DRAW_NUMBERS_H

// `b` if either is NaN.
static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

// NaN becomes `low`.
static inline float confine(float value, float low, float high) {
    return lesser(greater(value, low), high);
}

static inline float saturate(float value) {
    return confine(value, 0, 1);
}

// ⌈value⌉, confined to low..high.
static inline int ceil_within(float value, int low, int high) {
    float inside = confine(value, (float)low, (float)high);
    int whole = (int)inside;
    return whole + ((float)whole < inside);
}

#endif
