#include "picture/window.h"

#include <string.h>

window window_of_view(const peg_view *view) {
    window frame = {
        .seen = {-view->half_width, view->half_width, -view->half_height, view->half_height}};
    memcpy(frame.pivot, view->centre, sizeof frame.pivot);
    return frame;
}

// The model's axes as they lie in the picture: where the unit vectors land at one pixel to the
// unit.
static void find_axes(const peg_model *model, const float *pose, plane_point axes[3]) {
    const peg_shot unit_shot = {.width = 2, .height = 2, .view = {{0}, 1, 1}};
    for (size_t axis = 0; axis < 3; axis++) {
        float vector[3] = {0};
        float place[2];
        vector[axis] = 1;
        peg_model_project(model, pose, &unit_shot, vector, 1, place);
        axes[axis] = (plane_point){place[0] - 1, 1 - place[1]};
    }
}

peg_view window_view(const window *frame, const peg_model *model, const float *pose) {
    plane_point axes[3];
    find_axes(model, pose, axes);
    plane_point middle = area_middle(frame->seen);
    peg_view view = {.half_width = area_width(frame->seen) / 2,
                     .half_height = area_height(frame->seen) / 2};
    for (size_t axis = 0; axis < 3; axis++)
        view.centre[axis] = frame->pivot[axis] + middle.x * axes[axis].x + middle.y * axes[axis].y;
    return view;
}

peg_view window_fixed_view(const window *frame, const peg_model *model, const peg_poses *poses) {
    size_t yaw = peg_model_find_role(model, PEG_ROLE_YAW);
    window fixed = *frame;
    for (size_t i = 1; yaw != PEG_NONE && i < poses->count; i++) {
        if (pose_at(poses, i)[yaw] == poses->values[yaw])
            continue;
        // Only a point above or below the pivot keeps its place from every side.
        fixed.seen.right = fmaxf(frame->seen.right, -frame->seen.left);
        fixed.seen.left = -fixed.seen.right;
        peg_view view = window_view(&fixed, model, poses->values);
        view.centre[0] = fixed.pivot[0];
        view.centre[2] = fixed.pivot[2];
        return view;
    }
    return window_view(frame, model, poses->values);
}

plane_point *window_project(const window *frame, const peg_model *model, const float *pose,
                            const float *vertices) {
    const peg_model_info *info = peg_model_get_info(model);
    plane_point axes[3];
    find_axes(model, pose, axes);
    plane_point *points = g_new0(plane_point, info->vertex_count + 1);
    for (size_t i = 0; i < info->vertex_count; i++) {
        for (size_t axis = 0; axis < MIN(info->dimensions, 3); axis++) {
            float along = vertices[i * info->dimensions + axis] - frame->pivot[axis];
            points[i].x += along * axes[axis].x;
            points[i].y += along * axes[axis].y;
        }
    }
    return points;
}

area area_of_drawable(const peg_drawable *drawable, const plane_point *points, const bool *marked) {
    area found = NO_AREA;
    size_t end = drawable->first_vertex + drawable->vertex_count;
    for (size_t i = drawable->first_vertex; i < end; i++) {
        if ((!marked || marked[i]) && isfinite(points[i].x) && isfinite(points[i].y))
            found = area_join(found, area_around(points[i], 0, 0));
    }
    return found;
}
