#include "check/frame_difference.h"

#include <float.h>
#include <math.h>
#include <string.h>

float largest_move(const float *before, const float *after, size_t count, size_t dimensions) {
    if (count == 0 || memcmp(before, after, count * dimensions * sizeof(float)) == 0)
        return 0;
    double largest = 0;
    for (size_t i = 0; i < count * dimensions; i += dimensions) {
        double squared = 0;
        for (size_t j = i; j < i + dimensions; j++)
            squared += ((double)after[j] - before[j]) * ((double)after[j] - before[j]);
        largest = squared <= largest ? largest : isnan(squared) ? HUGE_VAL : squared;
    }
    return (float)fmin(sqrt(largest), 1e30);
}

float look_change(const peg_state *before, const peg_state *after) {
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
