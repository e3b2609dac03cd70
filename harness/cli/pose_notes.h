// What `render` and `dump` say on standard error when their output is not quite what was asked for.
#ifndef CLI_POSE_NOTES_H
#define CLI_POSE_NOTES_H

#include "common/poses.h"

// A line for each control that some pose puts outside its range.
void pose_notes_print_clamped(const peg_model *model, const peg_poses *poses);

// Names the first vertex that is not finite, and counts the frames that have one.
void pose_notes_print_not_finite(const peg_model *model, const peg_poses *poses, peg_simd simd);

#endif
