#include "picture/framing.h"

#include "picture/focus.h"
#include "picture/portrait.h"

#include <string.h>

enum { MOST_SAMPLES = 24 };

#define VISIBLE_MARGIN 1.1F
#define FOCUS_MARGIN 1.2F
#define CHANGES_MARGIN 1.5F
// However small the change, this much of the model stays in view around it.
#define CLOSEST_ZOOM 0.16F
// Of each pose's changed pixels, for a face to be what changes.
#define LEAST_FACE_SHARE 0.6

// Along one axis, moves and shrinks a span until it lies within another.
static void keep_within(float *low, float *high, float outer_low, float outer_high) {
    float length = fminf(*high - *low, outer_high - outer_low);
    *low = CLAMP((*low + *high - length) / 2, outer_low, outer_high - length);
    *high = *low + length;
}

// A lone pose is compared with rest, and several with the first.
static bool close_in_on_changes(const survey *task, window *frame) {
    g_auto(peg_poses) rest = {0};
    g_auto(probe) base = {0};
    area changes;
    if (!peg_model_create_poses(task->model, 1, NULL, &rest, NULL) ||
        !probe_draw(task->drawer, task->model,
                    (task->poses->count > 1 ? task->poses : &rest)->values, frame, NULL, &base,
                    NULL) ||
        !survey_look(task, frame, &base, &changes, NULL) || area_is_empty(changes))
        return false;
    area whole = frame->seen;
    float least = area_side(whole) * CLOSEST_ZOOM;
    area *seen = &frame->seen;
    *seen = area_around(area_middle(changes), fmaxf(area_width(changes) * CHANGES_MARGIN, least),
                        fmaxf(area_height(changes) * CHANGES_MARGIN, least));
    keep_within(&seen->left, &seen->right, whole.left, whole.right);
    keep_within(&seen->bottom, &seen->top, whole.bottom, whole.top);
    return true;
}

static bool differ_mostly_within(const survey *task, const window *whole, const window *part) {
    const float *first = task->poses->values;
    g_auto(probe) base = {0};
    if (!probe_draw(task->drawer, task->model, first, whole, NULL, &base, NULL))
        return false;
    peg_view view = window_view(part, task->model, first);
    area within = area_around(
        (plane_point){view.centre[0] - whole->pivot[0], view.centre[1] - whole->pivot[1]},
        2 * view.half_width, 2 * view.half_height);
    bool any = false;
    for (size_t i = 1; i < task->poses->count; i++) {
        g_auto(probe) drawn = {0};
        if (!probe_draw(task->drawer, task->model, pose_at(task->poses, i), whole, NULL, &drawn,
                        NULL))
            continue;
        size_t all = probe_count(&drawn, (pixel_choice){whole->seen, 0, &base}).count;
        size_t inside = probe_count(&drawn, (pixel_choice){within, 0, &base}).count;
        if ((double)inside < LEAST_FACE_SHARE * (double)all)
            return false;
        any |= all > 0;
    }
    return any;
}

static bool find_content(const survey *task, const frame_request *request, framing *found,
                         peg_error *error) {
    bool is_blank = false;
    if (!survey_content(task, &found->frame, &is_blank, error))
        return false;
    if (!is_blank)
        found->frame.seen = area_scaled(found->frame.seen, VISIBLE_MARGIN);
    if (request->fit == FIT_CHANGES)
        found->fell_back = !close_in_on_changes(task, &found->frame);
    window portrait;
    bool has_face = false;
    if (request->fit == FIT_CONTENT && request->prefers_face && task->poses->count > 1 &&
        portrait_find(task, false, &portrait, &has_face, NULL) && has_face &&
        differ_mostly_within(task, &found->frame, &portrait))
        *found = (framing){.frame = portrait, .chose_face = true};
    return true;
}

static bool find(const survey *task, const frame_request *request, framing *found,
                 peg_error *error) {
    const peg_poses *poses = task->poses;
    peg_view canvas;
    bool is_found = false;
    switch (request->fit) {
    case FIT_CANVAS:
        if (!peg_model_fit_view(task->model, PEG_FIT_CANVAS, poses->values, poses->count, &canvas,
                                error))
            return false;
        found->frame = window_of_view(&canvas);
        return true;
    case FIT_FACE:
    case FIT_BUST:
        if (!portrait_find(task, request->fit == FIT_BUST, &found->frame, &is_found, error))
            return false;
        break;
    case FIT_FOCUS:
        if (!focus_find(task, request->focus, &found->frame, &is_found, error))
            return false;
        found->frame.seen = area_scaled(found->frame.seen, FOCUS_MARGIN);
        break;
    default:
        return find_content(task, request, found, error);
    }
    found->fell_back = !is_found;
    return is_found || find_content(task, request, found, error);
}

bool framing_find(const survey *task, const frame_request *request, framing *found,
                  peg_error *error) {
    *found = (framing){0};
    const peg_poses *poses = task->poses;
    if (!request->is_continuous || poses->count <= MOST_SAMPLES)
        return find(task, request, found, error);
    g_auto(peg_poses) samples = {0};
    if (!peg_model_create_poses(task->model, MOST_SAMPLES, NULL, &samples, error))
        return false;
    for (size_t i = 0; i < MOST_SAMPLES; i++)
        memcpy(pose_at(&samples, i), pose_at(poses, i * (poses->count - 1) / (MOST_SAMPLES - 1)),
               poses->width * sizeof(float));
    survey sampled = *task;
    sampled.poses = &samples;
    return find(&sampled, request, found, error);
}

bool framing_fit_view(const peg_model *model, const peg_poses *poses, const settings *chosen,
                      peg_view *view, bool *fell_back, peg_error *error) {
    frame_fit fit = (frame_fit)chosen->fit;
    *fell_back = false;
    if (fit == FIT_CANVAS || fit == FIT_CONTENT || poses->count == 0)
        return peg_model_fit_view(model, fit == FIT_CANVAS ? PEG_FIT_CANVAS : PEG_FIT_CONTENT,
                                  poses->values, poses->count, view, error);
    g_auto(model_drawer) drawer = {.kind = PEG_RENDERER_NATIVE};
    frame_request request = {.fit = fit, .focus = chosen->focus};
    framing found;
    if (!framing_find(&(survey){&drawer, 1, model, poses, NULL}, &request, &found, error))
        return false;
    *view = window_fixed_view(&found.frame, model, poses);
    *fell_back = found.fell_back;
    return true;
}

const char *framing_notice(frame_fit fit) {
    return fit == FIT_FOCUS     ? "nothing matches the focus, so the frame holds the content"
           : fit == FIT_CHANGES ? "no pixel changes, so the frame holds the content"
                                : "no face was found, so the frame holds the content";
}

const char *framing_notice_id(frame_fit fit) {
    return fit == FIT_FOCUS ? "no-focus" : fit == FIT_CHANGES ? "no-changes" : "no-face";
}
