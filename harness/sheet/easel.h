// Drawing one picture of a model. An easel belongs to one thread.
#ifndef SHEET_EASEL_H
#define SHEET_EASEL_H

#include "sheet/sheet.h"

// Starts zeroed but for `options`.
typedef struct sheet_easel {
    const sheet_options *options;
    peg_renderer *renderer;
    const peg_model *model;
    peg_instance *instance;
} sheet_easel;

// Over a transparent background, additive light is kept as colour with just enough alpha to hold
// it. The caller frees `picture`, also after a failure.
bool easel_sketch(sheet_easel *stand, const peg_model *model, const float *pose,
                  const peg_shot *shot, peg_image *picture, peg_error *error);

// The same at the options' size and backdrop, drawn larger and scaled down.
bool easel_paint(sheet_easel *stand, const peg_model *model, const float *pose, peg_view view,
                 peg_image *picture, peg_error *error);

// Call this before freeing the model last drawn.
void easel_release_model(sheet_easel *stand);

void sheet_easel_clear(sheet_easel *stand);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sheet_easel, sheet_easel_clear)

#endif
