// What `render` and `dump` say on standard error when their output is not quite what was asked for.
#ifndef CLI_POSE_NOTES_H
#define CLI_POSE_NOTES_H

#include "common/poses.h"
#include "picture/drawer.h"

// A line for each control that some pose puts outside its range.
void pose_notes_print_clamped(const peg_model *model, const peg_poses *poses);

// Names the first vertex that is not finite, and counts the frames that have one.
void pose_notes_print_not_finite(const peg_model *model, const peg_poses *poses, peg_simd simd);

// Says so if the middle pose has additive light that a transparent `shot` leaves out.
void pose_notes_print_lost_light(const peg_model *model, const peg_poses *poses, peg_shot shot,
                                 model_drawer *drawer);

#endif
