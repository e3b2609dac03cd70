// Drawing pictures of a model. A drawer belongs to one thread.
#ifndef PICTURE_DRAWER_H
#define PICTURE_DRAWER_H

#include "common/failure.h"

// Starts zeroed but for its first two fields.
typedef struct model_drawer {
    peg_renderer_kind kind;
    peg_simd simd;
    peg_renderer *renderer;
    const peg_model *model;
    peg_instance *instance;
    const peg_frame *frame;
} model_drawer;

// For another thread.
static inline model_drawer drawer_like(const model_drawer *other) {
    return (model_drawer){.kind = other->kind, .simd = other->simd};
}

const peg_frame *drawer_pose(model_drawer *drawer, const peg_model *model, const float *pose,
                             peg_error *error);

// These draw the last pose. The caller frees `picture`, also after a failure.

// As `run` draws it.
bool drawer_draw_plainly(model_drawer *drawer, const peg_shot *shot, peg_image *picture,
                         peg_error *error);

// Over a transparent background, additive light is kept as colour with just enough alpha to hold
// it. `only` marks the drawables to draw, or is NULL.
bool drawer_draw_with_light(model_drawer *drawer, const peg_shot *shot, const bool *only,
                            peg_image *picture, peg_error *error);

// The same, drawn about `side` pixels large but at least twice the size, and scaled down.
bool drawer_draw_smoothly(model_drawer *drawer, const peg_shot *shot, int side, peg_image *picture,
                          peg_error *error);
enum { SMOOTH_STILL_SIDE = 960 };

// On all threads, which is faster than when each is first drawn. Drawing reports any failure.
void drawer_decode_textures(const peg_model *model, int jobs);

// Call this before freeing the model last drawn.
void drawer_release_model(model_drawer *drawer);

void model_drawer_clear(model_drawer *drawer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(model_drawer, model_drawer_clear)

#endif
