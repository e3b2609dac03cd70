#include "sheet/framing.h"

#include "platform/threads.h"

#include <stdlib.h>

enum {
    PROBE_SIDE = 256,
    MOST_LOOKS = 3,
    FAINTEST_ALPHA = 8,
    FAINTEST_CHANGE = 24,
    SOLID_ALPHA = 128,
    RARE_ONE_IN = 10,
};

#define VISIBLE_MARGIN 1.1F
#define CHANGES_MARGIN 1.5F
// However small the change, this much of the model stays in view around it.
#define CLOSEST_ZOOM 0.16F

// Empty while `right` is 0.
typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

static const pixel_box no_pixels = {PROBE_SIDE, PROBE_SIDE, 0, 0};

static pixel_box join(pixel_box a, pixel_box b) {
    return (pixel_box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

static bool differs(const uint8_t *pixel, const uint8_t *other) {
    int most = abs(pixel[3] - other[3]);
    for (size_t c = 0; c < 3; c++)
        most = MAX(most, abs(pixel[c] * pixel[3] - other[c] * other[3]) / 255);
    return most >= FAINTEST_CHANGE;
}

// The pixels with at least this alpha or, given a `base`, that differ from it.
static pixel_box find_pixels(const peg_image *probe, int alpha, const peg_image *base) {
    pixel_box box = no_pixels;
    for (int y = 0; y < PROBE_SIDE; y++) {
        for (int x = 0; x < PROBE_SIDE; x++) {
            size_t at = 4 * (size_t)(y * PROBE_SIDE + x);
            if (base ? differs(probe->pixels + at, base->pixels + at)
                     : probe->pixels[at + 3] >= alpha)
                box = join(box, (pixel_box){x, y, x + 1, y + 1});
        }
    }
    return box;
}

static int compare_ints(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

// Holds the boxes but for the few that reach furthest on each side. The glow of one rare effect
// would otherwise make the model small in every cell.
static pixel_box usual_box(const pixel_box *boxes, size_t count) {
    g_autofree int *edges = g_new(int, 4 * count);
    for (size_t i = 0; i < count; i++) {
        const int inwards[] = {boxes[i].left, boxes[i].top, -boxes[i].right, -boxes[i].bottom};
        for (size_t side = 0; side < 4; side++)
            edges[side * count + i] = inwards[side];
    }
    for (size_t side = 0; side < 4; side++)
        qsort(edges + side * count, count, sizeof *edges, compare_ints);
    const int *usual = edges + count / RARE_ONE_IN;
    pixel_box box = {usual[0], usual[count], -usual[2 * count], -usual[3 * count]};
    return box.left < box.right && box.top < box.bottom ? box : no_pixels;
}

peg_view framing_view(const framing *window, const peg_model *model, const float *pose) {
    // Where the unit vectors land in a picture of one pixel to the unit gives its two axes.
    const peg_shot unit_shot = {.width = 2, .height = 2, .view = {{0}, 1, 1}};
    peg_view view = window->view;
    for (size_t axis = 0; axis < peg_model_get_info(model)->dimensions; axis++) {
        float vector[3] = {0};
        float place[2];
        vector[axis] = 1;
        peg_model_project(model, pose, &unit_shot, vector, 1, place);
        view.centre[axis] += window->right * (place[0] - 1) + window->up * (1 - place[1]);
    }
    return view;
}

typedef struct survey {
    thumbnail_drawer *drawer;
    const peg_model *model;
    const pose_list *poses;
    int jobs;
    framing window;
} survey;

static bool probe_pose(const survey *state, thumbnail_drawer *drawer, size_t index,
                       peg_image *probe, peg_error *error) {
    const float *pose = pose_at(state->poses, index);
    peg_shot shot = {.width = PROBE_SIDE,
                     .height = PROBE_SIDE,
                     .view = framing_view(&state->window, state->model, pose)};
    return thumbnail_draw_shot(drawer, state->model, pose, &shot, probe, error);
}

// Returns whether any pose could be drawn. The error is the first pose's.
static bool look(const survey *state, const peg_image *base, pixel_box *box, peg_error *error) {
    bool drew = false;
    size_t count = state->poses->count;
    g_autofree pixel_box *faint = g_new(pixel_box, count);
    *box = no_pixels;
#pragma omp parallel num_threads(state->jobs)
    {
        g_auto(thumbnail_drawer) own = {.options = state->drawer->options};
        thumbnail_drawer *drawer = thread_number() == 0 ? state->drawer : &own;
#pragma omp for schedule(dynamic) reduction(|| : drew)
        for (size_t i = 0; i < count; i++) {
            faint[i] = no_pixels;
            g_auto(peg_image) probe = {0};
            if (!probe_pose(state, drawer, i, &probe, i == 0 ? error : NULL))
                continue;
            faint[i] = find_pixels(&probe, FAINTEST_ALPHA, base);
            pixel_box found = find_pixels(&probe, SOLID_ALPHA, base);
            drew = true;
#pragma omp critical(framing_box)
            *box = join(*box, found);
        }
    }
    *box = join(*box, usual_box(faint, count));
    return drew;
}

static float half_side(const framing *window) {
    return MAX(window->view.half_width, window->view.half_height);
}

static void close_in(framing *window, pixel_box box, float margin) {
    float half_pixel = half_side(window) / PROBE_SIDE;
    window->right += (float)(box.left + box.right - PROBE_SIDE) * half_pixel;
    window->up -= (float)(box.top + box.bottom - PROBE_SIDE) * half_pixel;
    window->view.half_width = (float)(box.right - box.left) * half_pixel * margin;
    window->view.half_height = (float)(box.bottom - box.top) * half_pixel * margin;
}

// Along one axis, moves and shrinks a window until it lies within another.
static void keep_within(float *middle, float *half, float outer_middle, float outer_half) {
    *half = MIN(*half, outer_half);
    float slack = outer_half - *half;
    *middle = CLAMP(*middle, outer_middle - slack, outer_middle + slack);
}

static void close_in_on_changes(survey *state) {
    g_auto(peg_image) base = {0};
    pixel_box box = no_pixels;
    if (!probe_pose(state, state->drawer, 0, &base, NULL) || !look(state, &base, &box, NULL) ||
        box.right == 0)
        return;
    framing whole = state->window;
    peg_view *view = &state->window.view;
    close_in(&state->window, box, CHANGES_MARGIN);
    view->half_width = MAX(view->half_width, half_side(&whole) * CLOSEST_ZOOM);
    view->half_height = MAX(view->half_height, half_side(&whole) * CLOSEST_ZOOM);
    keep_within(&state->window.right, &view->half_width, whole.right, whole.view.half_width);
    keep_within(&state->window.up, &view->half_height, whole.up, whole.view.half_height);
}

bool framing_find(thumbnail_drawer *drawer, const peg_model *model, const pose_list *poses,
                  int jobs, framing *found, peg_error *error) {
    sheet_fit fit = drawer->options->fit;
    survey state = {.drawer = drawer, .model = model, .poses = poses, .jobs = jobs};
    if (!peg_model_fit_view(model, fit == FIT_CANVAS ? PEG_FIT_CANVAS : PEG_FIT_CONTENT,
                            poses->values, poses->count, &state.window.view, error))
        return false;
    for (int looks = 0; fit != FIT_CANVAS && looks < MOST_LOOKS; looks++) {
        pixel_box box;
        if (!look(&state, NULL, &box, error))
            return false;
        if (box.right == 0)
            break;
        close_in(&state.window, box, VISIBLE_MARGIN);
        // Art that filled little of the probe was measured coarsely, so look again.
        if (MAX(box.right - box.left, box.bottom - box.top) > PROBE_SIDE / 2)
            break;
    }
    if (fit == FIT_CHANGES)
        close_in_on_changes(&state);
    *found = state.window;
    return true;
}
