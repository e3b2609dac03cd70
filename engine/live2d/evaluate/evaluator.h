// The ways of turning poses into frames. All give the same bits.
#ifndef LIVE2D_EVALUATE_EVALUATOR_H
#define LIVE2D_EVALUATE_EVALUATOR_H

#include "live2d/evaluate/kernels.h"
#include "live2d/evaluate/stopwatch.h"
#include "live2d/rig/rig.h"

#include <pegbar/instance.h>

// An evaluator may rely on finding these as it left them.
typedef struct evaluator_output {
    rig_point *vertices; // with room for POINT_PADDING more
    peg_state *states;
} evaluator_output;

// Called when the output holds pose `index`. Return false to stop.
typedef bool pose_visitor(void *context, size_t index);

typedef struct evaluator {
    // About how much `create` allocates.
    size_t (*bytes)(const live2d_rig *rig);
    // Its working state, in `memory`; NULL if that runs out.
    void *(*create)(const live2d_rig *rig, const deform_kernels *kernels, evaluator_output output,
                    arena *memory);
    void (*run)(void *work, const float *poses, size_t count, pose_visitor *visit, void *context);
    void (*run_timed)(void *work, const float *poses, size_t count, stopwatch *watch);
} evaluator;

// The reference: one pose and one object at a time, from scratch.
extern const evaluator plain_evaluator;

// With the kernels of an instruction set, and redoing only what the controls that changed can
// reach.
extern const evaluator incremental_evaluator;

#endif
