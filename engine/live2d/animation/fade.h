// When a motion or expression came in and when it goes out. All times are float32 on purpose: keys
// fall on frame boundaries, and a more exact clock would move them by a whole frame.
#ifndef LIVE2D_ANIMATION_FADE_H
#define LIVE2D_ANIMATION_FADE_H

#include "base/maths.h"

#include <math.h>

#define DEFAULT_FADE_SECONDS 1.0F

// Seconds. Negative means not given.
typedef struct fade_times {
    float in, out;
} fade_times;

typedef struct fade_span {
    float start;
    float end; // INFINITY while there is none
} fade_span;

static inline fade_times fade_times_or(fade_times given, fade_times fallback) {
    return (fade_times){given.in >= 0 ? given.in : fallback.in,
                        given.out >= 0 ? given.out : fallback.out};
}

static inline float fade_ease(float elapsed, float duration) {
    if (duration == 0 || elapsed >= duration)
        return 1;
    return elapsed <= 0 ? 0 : 0.5F - 0.5F * maths_cos(MATHS_PI * (elapsed / duration));
}

static inline float fade_weight(fade_span span, fade_times times, float now) {
    return fade_ease(now - span.start, times.in) * fade_ease(span.end - now, times.out);
}

static inline void fade_begin_ending(fade_span *span, fade_times times, float now) {
    span->end = fminf(span->end, now + times.out);
}

#endif
