// Cameras that frame the canvas or the visible meshes.
#include "live2d/puppet.h"

#include <math.h>

#define CONTENT_MARGIN 1.04

typedef struct bounds {
    const peg_model *model;
    double low[2], high[2];
    bool *hidden_parts; // by a transparent offscreen
} bounds;

static bool is_in_hidden_layer(const bounds *box, uint32_t part) {
    return part != RIG_NONE && box->hidden_parts[part];
}

static void extend(bounds *box, const peg_drawable *mesh, const float *vertices) {
    for (size_t i = 0; i < mesh->index_count; i++) {
        const float *vertex = vertices + 2 * (mesh->first_vertex + mesh->indices[i]);
        for (size_t axis = 0; axis < 2 && isfinite(vertex[0]) && isfinite(vertex[1]); axis++) {
            box->low[axis] = MIN(box->low[axis], vertex[axis]);
            box->high[axis] = MAX(box->high[axis], vertex[axis]);
        }
    }
}

static bool add_frame(void *context, G_GNUC_UNUSED size_t index, const peg_frame *frame) {
    bounds *box = context;
    const live2d_rig *rig = &live2d_of(box->model)->rig;
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        uint32_t offscreen = rig->objects[i].folder.offscreen;
        box->hidden_parts[i] =
            is_in_hidden_layer(box, rig->objects[i].part) ||
            (offscreen != RIG_NONE && !frame->states[rig->objects[offscreen].drawable].visible);
    }
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++) {
        if (frame->states[i].visible &&
            !is_in_hidden_layer(box, rig->objects[rig->meshes.first + i].part))
            extend(box, &box->model->drawables[i], frame->vertices);
    }
    return true;
}

static peg_view canvas_view(const moc3_canvas *canvas) {
    double scale = canvas->pixels_per_unit;
    return (peg_view){.centre = {(float)((canvas->width / 2.0 - canvas->origin_x) / scale),
                                 (float)((canvas->origin_y - canvas->height / 2.0) / scale)},
                      .half_width = (float)(canvas->width / 2.0 / scale),
                      .half_height = (float)(canvas->height / 2.0 / scale)};
}

bool live2d_fit_view(const peg_model *model, peg_fit fit, const float *poses, size_t count,
                     peg_view *view, peg_error *error) {
    *view = canvas_view(&live2d_of(model)->rig.canvas);
    if (fit == PEG_FIT_CANVAS)
        return true;
    g_autofree bool *hidden_parts = g_new(bool, live2d_of(model)->rig.parts.end + 1);
    bounds box = {model, {HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}, hidden_parts};
    peg_instance *instance = peg_instance_create(model, model->simd, error);
    bool ok = instance && peg_instance_pose_batch(instance, poses, count, add_frame, &box, error);
    peg_instance_free(instance);
    // With nothing to see, the canvas is as good as any view.
    if (ok && box.low[0] < box.high[0] && box.low[1] < box.high[1])
        *view = (peg_view){.centre = {(float)((box.low[0] + box.high[0]) / 2),
                                      (float)((box.low[1] + box.high[1]) / 2)},
                           .half_width = (float)((box.high[0] - box.low[0]) / 2 * CONTENT_MARGIN),
                           .half_height = (float)((box.high[1] - box.low[1]) / 2 * CONTENT_MARGIN)};
    return ok;
}
