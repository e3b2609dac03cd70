// An SVG to lay over a picture: the borders of some meshes, where they were, and a line along each
// vertex's move. It holds no text.
#ifndef PREVIEW_OUTLINE_H
#define PREVIEW_OUTLINE_H

#include "explain/illustration.h"
#include "result/preview.h"

typedef struct outline {
    const peg_model *model;
    const float *pose;
    const peg_shot *shot;
    GString *before, *after, *moves, *tips;
} outline;

outline outline_begin(const peg_model *model, const float *pose, const peg_shot *shot);

// The vertices are those of whole frames. `before` may be NULL.
void outline_add_drawable(outline *self, size_t drawable, const float *before, const float *after);
void outline_add_lost(outline *self, const lost_mesh *lost);

// `part` is what the picture shows of the shot, or NULL for all of it.
char *outline_finish(outline *self, const pixel_box *part);

#endif
