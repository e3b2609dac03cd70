// Windows on named parts, drawables or bones.
#ifndef PICTURE_FOCUS_H
#define PICTURE_FOCUS_H

#include "picture/survey.h"

// `globs` has one on each line, for ids and display names. The window is tight, and is left as it
// is unless `is_found` comes back true.
bool focus_find(const survey *task, const char *globs, window *frame, bool *is_found,
                peg_error *error);

// The first of the globs that matches nothing, or NULL. Free it with g_free.
char *focus_unmatched(const peg_model *model, const char *globs);

// Where the marked vertices lie in a pose.
area focus_bounds(model_drawer *drawer, const peg_model *model, const float *pose,
                  const window *frame, const bool *marked);

// To the middle of the marked vertices in the first pose.
void focus_move_pivot(const survey *task, const bool *marked, window *frame);

#endif
