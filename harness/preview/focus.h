// A preview's "focus": the box [left, top, right, bottom], in pixels, that holds the change.
#ifndef PREVIEW_FOCUS_H
#define PREVIEW_FOCUS_H

#include "common/js.h"

// Each leaves the preview alone if it finds nothing.
void focus_on_pixels(json_object *preview, const peg_image *golden, const peg_image *actual,
                     double allowed);
void focus_on_drawables(json_object *preview, const peg_model *model, const float *pose,
                        const peg_shot *shot, const json_object *ids, const float *vertices);

#endif
