// Timing an evaluator from within. With a NULL stopwatch, which is a constant in ordinary calls,
// these compile to nothing.
#ifndef LIVE2D_EVALUATE_STOPWATCH_H
#define LIVE2D_EVALUATE_STOPWATCH_H

#include "base/inline.h"

#include <stdint.h>
#include <time.h>

typedef enum evaluation_stage {
    STAGE_WEIGHTS,
    STAGE_PARTS,
    STAGE_DEFORMERS,
    STAGE_MESHES,
    STAGE_GLUE,
    STAGE_ORDER,
    STAGE_COUNT,
} evaluation_stage;

typedef struct stopwatch_total {
    int64_t ns, laps;
} stopwatch_total;

typedef struct stopwatch {
    int64_t last_ns;
    stopwatch_total stages[STAGE_COUNT];
    stopwatch_total *objects; // NULL to time only the stages
} stopwatch;

static inline int64_t stopwatch_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline void stopwatch_lap(stopwatch *watch, stopwatch_total *total) {
    int64_t now = stopwatch_now();
    total->ns += now - watch->last_ns;
    total->laps++;
    watch->last_ns = now;
}

// Each charges the time since the last call of either.
static ALWAYS_INLINE void stopwatch_stage(stopwatch *watch, evaluation_stage stage) {
    if (watch)
        stopwatch_lap(watch, &watch->stages[stage]);
}

static ALWAYS_INLINE void stopwatch_object(stopwatch *watch, uint32_t object) {
    if (watch && watch->objects)
        stopwatch_lap(watch, &watch->objects[object]);
}

// Keeps shared work from being charged to the next object.
static ALWAYS_INLINE void stopwatch_skip(stopwatch *watch) {
    if (watch && watch->objects)
        watch->last_ns = stopwatch_now();
}

#endif
