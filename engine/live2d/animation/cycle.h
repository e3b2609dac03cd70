// One pass of a motion, without its fades, that ends where it began.
#ifndef LIVE2D_ANIMATION_CYCLE_H
#define LIVE2D_ANIMATION_CYCLE_H

#include "live2d/animation/script.h"

typedef struct motion_cycle {
    const motion *clip; // or NULL
    float *rows;        // the stage's values in each frame
    size_t frame_count;
} motion_cycle;

// Starts from the stage's values, and leaves them as they were. The motion's events go to the
// trace.
bool cycle_record(motion_cycle *cycle, const script *plan, animation_stage *on,
                  const peg_play_options *options, peg_error *error);

// `frame` may lie in any pass.
void cycle_apply(const motion_cycle *cycle, animation_stage *on, size_t frame);

#endif
