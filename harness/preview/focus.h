// The box of a picture that holds a change.
#ifndef PREVIEW_FOCUS_H
#define PREVIEW_FOCUS_H

#include "result/preview.h"

// Each leaves the box alone if it finds nothing.
void focus_on_pixels(pixel_box *focus, const peg_image *golden, const peg_image *actual,
                     double allowed);
void focus_on_drawables(pixel_box *focus, const peg_model *model, const float *pose,
                        const peg_shot *shot, const GPtrArray *ids, const float *vertices);

#endif
