// Where a model's pixels are in a list of poses, found by drawing them.
#ifndef PICTURE_SURVEY_H
#define PICTURE_SURVEY_H

#include "picture/probe.h"

// It passes over poses that cannot be drawn, unless none can.
typedef struct survey {
    model_drawer *drawer; // of the first of up to `jobs` threads
    int jobs;
    const peg_model *model;
    const peg_poses *poses;
    const bool *only; // the drawables to draw, or NULL
} survey;

// The bounds of what the poses show within the window, or of where they differ from `base`.
bool survey_look(const survey *task, const window *frame, const probe *base, area *found,
                 peg_error *error);

// Narrows a window to the pixels in it. It stays as it is if there are none.
bool survey_close_in(const survey *task, window *frame, bool *is_blank, peg_error *error);

// A tight window on all that shows. What lies far outside the model's canvas is left out.
bool survey_content(const survey *task, window *frame, bool *is_blank, peg_error *error);

#endif
