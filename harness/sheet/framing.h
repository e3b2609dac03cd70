// One camera for many poses, found by looking at their pixels.
#ifndef SHEET_FRAMING_H
#define SHEET_FRAMING_H

#include "common/poses.h"
#include "sheet/thumbnail.h"

// A window in the picture's plane, in model units. It keeps its place while a 3D model turns.
typedef struct framing {
    peg_view view;   // centred on the point that the model turns about
    float right, up; // from there to the middle of the window
} framing;

// Uses `drawer` and up to `jobs` - 1 more. It passes over poses that cannot be drawn, unless none
// can.
bool framing_find(thumbnail_drawer *drawer, const peg_model *model, const pose_list *poses,
                  int jobs, framing *found, peg_error *error);

peg_view framing_view(const framing *window, const peg_model *model, const float *pose);

#endif
