#ifndef PREVIEW_OUTLINE_H
#define PREVIEW_OUTLINE_H

#include "common/failure.h"

// An SVG to lay over a shot: the borders of the drawables named in `ids`, and where
// `before` is given, their former borders and a line along each vertex's move. It holds no text.
char *outline_svg(const peg_model *model, const float *pose, const peg_shot *shot,
                  const GPtrArray *ids, const float *before, const float *after);

#endif
