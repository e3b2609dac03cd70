#include "picture/focus.h"

#include "common/text.h"

// In a model made of several, an id starts with its owner's.
static bool is_named(const peg_object *object, const char *glob) {
    const char *colon = strchr(object->id, ':');
    return text_matches(glob, object->id) || (colon && text_matches(glob, colon + 1)) ||
           (object->name && text_matches(glob, object->name));
}

// What a glob stands for: vertices, and the drawables that have none.
typedef struct focus_marks {
    bool *vertices, *drawables;
} focus_marks;

static focus_marks focus_marks_new(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    return (focus_marks){g_new0(bool, info->vertex_count + 1),
                         g_new0(bool, info->drawable_count + 1)};
}

static void focus_marks_clear(focus_marks *chosen) {
    g_free(chosen->vertices);
    g_free(chosen->drawables);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(focus_marks, focus_marks_clear)

static void add_matches(const peg_model *model, const char *glob, focus_marks *chosen) {
    g_autofree char *pattern = text_normalised(glob);
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(model, i)); i++) {
        if (is_named(object, pattern))
            peg_model_mark_vertices(model, i, chosen->vertices);
    }
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        bool is_chosen = !drawable->is_layer && drawable->texture_count > 0 &&
                         is_named(peg_model_object(model, drawable->object), pattern);
        for (size_t k = 0; k < drawable->vertex_count; k++)
            is_chosen |= chosen->vertices[drawable->first_vertex + k];
        chosen->drawables[i] |= is_chosen;
    }
}

static bool has_any(const peg_model *model, const focus_marks *chosen) {
    return memchr(chosen->drawables, true, peg_model_get_info(model)->drawable_count) != NULL;
}

char *focus_unmatched(const peg_model *model, const char *globs) {
    g_auto(GStrv) each = g_strsplit(globs, "\n", -1);
    for (size_t i = 0; each[i]; i++) {
        g_auto(focus_marks) chosen = focus_marks_new(model);
        add_matches(model, each[i], &chosen);
        if (!has_any(model, &chosen))
            return g_strdup(each[i]);
    }
    return NULL;
}

area focus_bounds(model_drawer *drawer, const peg_model *model, const float *pose,
                  const window *frame, const bool *marked) {
    const peg_frame *posed = drawer_pose(drawer, model, pose, NULL);
    g_autofree plane_point *points =
        posed ? window_project(frame, model, pose, posed->vertices) : NULL;
    area bounds = NO_AREA;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; posed && (drawable = peg_model_drawable(model, i)); i++) {
        if (posed->states[i].enabled)
            bounds = area_join(bounds, area_of_drawable(drawable, points, marked));
    }
    return bounds;
}

void focus_move_pivot(const survey *task, const bool *marked, window *frame) {
    const peg_model_info *info = peg_model_get_info(task->model);
    const peg_frame *posed = drawer_pose(task->drawer, task->model, task->poses->values, NULL);
    for (size_t axis = 0; posed && axis < MIN(info->dimensions, 3); axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < info->vertex_count; i++) {
            float value = marked[i] ? posed->vertices[i * info->dimensions + axis] : NAN;
            low = fminf(low, value);
            high = fmaxf(high, value);
        }
        if (isfinite(low + high))
            frame->pivot[axis] = (low + high) / 2;
    }
}

bool focus_find(const survey *task, const char *globs, window *frame, bool *is_found,
                peg_error *error) {
    const peg_poses *poses = task->poses;
    g_auto(focus_marks) chosen = focus_marks_new(task->model);
    g_auto(GStrv) each = g_strsplit(globs, "\n", -1);
    for (size_t i = 0; each[i]; i++)
        add_matches(task->model, each[i], &chosen);
    *is_found = has_any(task->model, &chosen);
    peg_view all;
    if (!*is_found ||
        !peg_model_fit_view(task->model, PEG_FIT_CONTENT, poses->values, poses->count, &all, error))
        return !*is_found;
    window around = window_of_view(&all);
    focus_move_pivot(task, chosen.vertices, &around);
    area bounds = NO_AREA;
    for (size_t i = 0; i < poses->count; i++)
        bounds = area_join(bounds, focus_bounds(task->drawer, task->model, pose_at(poses, i),
                                                &around, chosen.vertices));
    bool has_bounds = !area_is_empty(bounds) && area_side(bounds) > 0;
    around.seen = bounds;
    *frame = has_bounds ? around : window_of_view(&all);
    // Meshes have transparent margins. One that never shows, such as a hit area, keeps its bounds.
    survey alone = *task;
    alone.only = chosen.drawables;
    bool is_blank = false;
    return survey_close_in(&alone, frame, &is_blank, error);
}
