#include "picture/survey.h"

#include "platform/threads.h"

#include <stdlib.h>

enum { MOST_LOOKS = 3, RARE_ONE_IN = 10 };

// A hat may stand out of the canvas. What would shrink the rest by more than this may not.
#define MOST_OVERHANG 1.2F
// Pixels too faint to show in a coarse look may lie just outside what it found.
#define NEXT_LOOK_MARGIN 1.1F

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

// Holds the areas but for the few that reach furthest on each side. The glow of one rare effect
// would otherwise make the model small in every cell.
static area usual_area(const area *areas, size_t count) {
    g_autofree float *edges = g_new(float, 4 * count);
    for (size_t i = 0; i < count; i++) {
        const float inwards[] = {areas[i].left, -areas[i].right, areas[i].bottom, -areas[i].top};
        for (size_t side = 0; side < 4; side++)
            edges[side * count + i] = inwards[side];
    }
    for (size_t side = 0; side < 4; side++)
        qsort(edges + side * count, count, sizeof *edges, compare_floats);
    const float *usual = edges + count / RARE_ONE_IN;
    area found = {usual[0], -usual[count], usual[2 * count], -usual[3 * count]};
    return area_is_empty(found) ? NO_AREA : found;
}

bool survey_look(const survey *task, const window *frame, const probe *base, area *found,
                 peg_error *error) {
    bool drew = false;
    size_t count = task->poses->count;
    g_autofree area *faint = g_new(area, count);
    *found = NO_AREA;
#pragma omp parallel num_threads(count > 1 ? task->jobs : 1)
    {
        g_auto(model_drawer) own = drawer_like(task->drawer);
        model_drawer *drawer = thread_number() == 0 ? task->drawer : &own;
#pragma omp for schedule(dynamic) reduction(|| : drew)
        for (size_t i = 0; i < count; i++) {
            faint[i] = NO_AREA;
            g_auto(probe) drawn = {0};
            if (!probe_draw(drawer, task->model, pose_at(task->poses, i), frame, task->only, &drawn,
                            i == 0 ? error : NULL))
                continue;
            faint[i] =
                probe_count(&drawn, (pixel_choice){frame->seen, FAINTEST_ALPHA, base}).bounds;
            area solid = probe_count(&drawn, (pixel_choice){frame->seen, SOLID_ALPHA, base}).bounds;
            drew = true;
#pragma omp critical(survey_area)
            *found = area_join(*found, solid);
        }
    }
    *found = area_join(*found, usual_area(faint, count));
    return drew;
}

bool survey_close_in(const survey *task, window *frame, bool *is_blank, peg_error *error) {
    window next = *frame;
    *is_blank = true;
    for (int looks = 0; looks < MOST_LOOKS; looks++) {
        area found;
        if (!survey_look(task, &next, NULL, &found, error))
            return false;
        if (area_is_empty(found))
            break;
        *is_blank = false;
        frame->seen = found;
        // Art that filled little of the probe was measured coarsely, so look again.
        if (area_side(found) > area_side(next.seen) / 2)
            break;
        next.seen = area_meet(area_scaled(found, NEXT_LOOK_MARGIN), next.seen);
    }
    return true;
}

bool survey_content(const survey *task, window *frame, bool *is_blank, peg_error *error) {
    const peg_poses *poses = task->poses;
    peg_view meshes;
    peg_view canvas;
    if (!peg_model_fit_view(task->model, PEG_FIT_CONTENT, poses->values, poses->count, &meshes,
                            error) ||
        !peg_model_fit_view(task->model, PEG_FIT_CANVAS, poses->values, poses->count, &canvas,
                            error))
        return false;
    window inside = *frame = window_of_view(&meshes);
    if (!survey_close_in(task, frame, is_blank, error))
        return false;
    plane_point middle = {canvas.centre[0] - meshes.centre[0], canvas.centre[1] - meshes.centre[1]};
    inside.seen =
        area_meet(frame->seen, area_around(middle, 2 * canvas.half_width, 2 * canvas.half_height));
    area whole = frame->seen;
    bool overhangs = area_width(inside.seen) < 0.98F * area_width(whole) ||
                     area_height(inside.seen) < 0.98F * area_height(whole);
    bool is_blank_inside = true;
    if (!*is_blank && overhangs && area_width(inside.seen) > 0 && area_height(inside.seen) > 0 &&
        !survey_close_in(task, &inside, &is_blank_inside, error))
        return false;
    if (!is_blank_inside && area_side(whole) > MOST_OVERHANG * area_side(inside.seen))
        *frame = inside;
    return true;
}
