// Drawing one picture of a model. A drawer belongs to one thread.
#ifndef SHEET_THUMBNAIL_H
#define SHEET_THUMBNAIL_H

#include "sheet/sheet.h"

// Starts zeroed but for `options`.
typedef struct thumbnail_drawer {
    const sheet_options *options;
    peg_renderer *renderer;
    const peg_model *model;
    peg_instance *instance;
} thumbnail_drawer;

// Over a transparent background, additive light is kept as colour with just enough alpha to hold
// it. The caller frees `picture`, also after a failure.
bool thumbnail_draw_shot(thumbnail_drawer *drawer, const peg_model *model, const float *pose,
                         const peg_shot *shot, peg_image *picture, peg_error *error);

// The same at the options' size and backdrop, drawn larger and scaled down.
bool thumbnail_draw(thumbnail_drawer *drawer, const peg_model *model, const float *pose,
                    peg_view view, peg_image *picture, peg_error *error);

// Call this before freeing the model last drawn.
void thumbnail_release_model(thumbnail_drawer *drawer);

void thumbnail_drawer_clear(thumbnail_drawer *drawer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(thumbnail_drawer, thumbnail_drawer_clear)

#endif
