#include "check/frame_difference.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <string.h>

// A NaN is lost in a maximum, but stays in a sum.
static inline double largest_square(const float *before, const float *after, size_t count,
                                    size_t dimensions) {
    double largest = 0, sum = 0;
#pragma omp simd reduction(max : largest) reduction(+ : sum)
    for (size_t i = 0; i < count; i++) {
        double squared = 0;
        for (size_t axis = 0; axis < dimensions; axis++) {
            double step = (double)after[i * dimensions + axis] - before[i * dimensions + axis];
            squared += step * step;
        }
        largest = MAX(largest, squared);
        sum += squared;
    }
    return isnan(sum) ? HUGE_VAL : largest;
}

float largest_move(const float *before, const float *after, size_t count, size_t dimensions) {
    if (count == 0 || memcmp(before, after, count * dimensions * sizeof(float)) == 0)
        return 0;
    // A constant lets the compiler use vectors.
    double largest = dimensions == 2 ? largest_square(before, after, count, 2)
                                     : largest_square(before, after, count, dimensions);
    return (float)MIN(sqrt(largest), 1e30);
}

float look_change(const peg_state *before, const peg_state *after) {
    // Equal bits are the common case, and only a shortcut.
    if (memcmp((const void *)before, (const void *)after, sizeof *before) == 0)
        return 0;
    float change = fabsf(after->opacity - before->opacity);
    for (size_t i = 0; i < 3; i++) {
        change = fmaxf(change, fabsf(after->multiply[i] - before->multiply[i]));
        change = fmaxf(change, fabsf(after->screen[i] - before->screen[i]));
    }
    // A drawable that fades to exactly 0 stops being visible, which is no larger a change.
    bool switched = before->enabled != after->enabled ||
                    (before->visible != after->visible && before->opacity == after->opacity);
    return switched || !(change <= FLT_MAX) ? 1 : change;
}
