// From model space to pixels.
#include "model/view.h"

#include "util/error.h"

#include <math.h>

typedef struct projection {
    float axes[3][3];
    double scale, offset_x, offset_y;
} projection;

static double along(const float axis[3], const float *point, size_t dimensions) {
    double sum = 0;
    for (size_t i = 0; i < dimensions; i++)
        sum += (double)axis[i] * point[i];
    return sum;
}

static projection project_shot(const peg_model *model, const float *pose, const peg_shot *shot) {
    projection result = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (model->family->view_axes)
        model->family->view_axes(model, pose, result.axes);
    const peg_view *view = &shot->view;
    double across = view->half_width > 0 ? shot->width / (2.0 * view->half_width) : HUGE_VAL;
    double down = view->half_height > 0 ? shot->height / (2.0 * view->half_height) : HUGE_VAL;
    result.scale = MIN(across, down);
    result.offset_x = shot->width / 2.0 - result.scale * along(result.axes[0], view->centre, 3);
    result.offset_y = shot->height / 2.0 + result.scale * along(result.axes[1], view->centre, 3);
    return result;
}

void peg_model_project(const peg_model *model, const float *pose, const peg_shot *shot,
                       const float *vertices, size_t count, float *columns_and_rows) {
    projection p = project_shot(model, pose, shot);
    size_t dimensions = model->info.dimensions;
    for (size_t i = 0; i < count; i++) {
        const float *vertex = vertices + i * dimensions;
        columns_and_rows[2 * i] =
            (float)(p.offset_x + p.scale * along(p.axes[0], vertex, dimensions));
        columns_and_rows[2 * i + 1] =
            (float)(p.offset_y - p.scale * along(p.axes[1], vertex, dimensions));
    }
}

bool peg_model_fit_view(const peg_model *model, peg_fit fit, const float *poses, size_t count,
                        peg_view *view, peg_error *error) {
    *view = (peg_view){0};
    return model->family->fit_view(model, fit, poses, count, view, error);
}

bool view_build_draw_list(peg_instance *instance, const peg_shot *shot, draw_list *list,
                          peg_error *error) {
    const peg_model *model = instance->model;
    const char *path = model->info.rig_path;
    if (!instance->pose)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: pose the instance before drawing it", path);
    if (!model->info.has_pixels)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: a bare .moc3 has no textures to draw with; name its .model3.json", path);
    if (MIN(shot->width, shot->height) < 1 || MAX(shot->width, shot->height) > PEG_MAX_FRAME_SIDE)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "a frame of %dx%d is outside the limit of 1 to %d a side", shot->width,
                    shot->height, PEG_MAX_FRAME_SIDE);

    projection p = project_shot(model, instance->pose, shot);
    *list = (draw_list){.source = model->serial,
                        .width = shot->width,
                        .height = shot->height,
                        .scale = (float)p.scale,
                        .offset_x = (float)p.offset_x,
                        .offset_y = (float)p.offset_y};
    if (!isfinite(list->scale) || !isfinite(list->offset_x) || !isfinite(list->offset_y))
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: the camera needs a finite centre and a size",
                    path);
    if (shot->background[3] != 0) {
        for (size_t i = 0; i < 3; i++)
            list->background[i] = shot->background[i];
        list->background[3] = 255;
    }
    return model->family->draw(instance, list, error);
}
