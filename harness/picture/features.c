#include "picture/features.h"

#include <stdlib.h>
#include <string.h>

// Changed pixels in touching cells make one patch.
enum { CELL_SIDE = 4, GRID_SIDE = PROBE_SIDE / CELL_SIDE, CELL_COUNT = GRID_SIDE * GRID_SIDE };

// Ears, brows and pets move with a blink too. Eyes also follow the gaze, and lie within the
// outline.
#define GAZE_BONUS 6.0F
#define OUTLINE_SHARE 0.1F
// The other eye may be half hidden. It lies within so many times the size of the first.
#define LEAST_PARTNER_SHARE 0.08F
#define FURTHEST_PARTNER 5.0F
// Dots for eyes lie further apart, and are much alike.
#define LEAST_TWIN_SHARE 0.5F
#define FURTHEST_TWIN 12.0F

typedef struct patch {
    area bounds;
    float change, gaze;
} patch;

float *feature_pose(const sitter *who, peg_control_role role, bool at_least) {
    if (peg_model_find_role(who->model, role) == PEG_NONE)
        return NULL;
    size_t count = peg_model_get_info(who->model)->control_count;
    float *pose = g_memdup2(who->pose, count * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        const peg_control *control = peg_model_control(who->model, i);
        float away = control->rest > control->minimum ? control->rest : control->maximum;
        if (control->role == role)
            pose[i] = at_least ? control->minimum : away;
    }
    return pose;
}

// For each drawable that differs between two poses, where it lies in them.
static area *find_movers(const sitter *who, const float *first, const float *second) {
    const peg_model_info *info = peg_model_get_info(who->model);
    const peg_frame *frame = drawer_pose(who->drawer, who->model, first, NULL);
    if (!frame)
        return NULL;
    g_autofree plane_point *before =
        window_project(&who->content, who->model, first, frame->vertices);
    g_autofree peg_state *states = g_memdup2(frame->states, info->drawable_count * sizeof *states);
    if (!(frame = drawer_pose(who->drawer, who->model, second, NULL)))
        return NULL;
    g_autofree plane_point *after =
        window_project(&who->content, who->model, second, frame->vertices);
    area *movers = g_new(area, info->drawable_count + 1);
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_drawable *drawable = peg_model_drawable(who->model, i);
        bool differs = states[i].opacity != frame->states[i].opacity ||
                       memcmp((const char *)(before + drawable->first_vertex),
                              (const char *)(after + drawable->first_vertex),
                              drawable->vertex_count * sizeof *before) != 0;
        movers[i] = NO_AREA;
        if (differs && states[i].visible)
            movers[i] = area_of_drawable(drawable, before, NULL);
        if (differs && frame->states[i].visible)
            movers[i] = area_join(movers[i], area_of_drawable(drawable, after, NULL));
    }
    return movers;
}

static void add_changes(const probe *first, const probe *second, bool is_gaze, patch *cells) {
    for (int y = 0; y < PROBE_SIDE; y++) {
        for (int x = 0; x < PROBE_SIDE; x++) {
            const uint8_t *a = probe_pixel(first, x, y);
            const uint8_t *b = probe_pixel(second, x, y);
            int change = pixel_change(a, b);
            if (change < FAINTEST_CHANGE)
                continue;
            patch *cell = &cells[y / CELL_SIDE * GRID_SIDE + x / CELL_SIDE];
            float weight = (float)change * (abs(a[3] - b[3]) < FAINTEST_CHANGE ? 1 : OUTLINE_SHARE);
            *(is_gaze ? &cell->gaze : &cell->change) += weight;
            if (!is_gaze)
                cell->bounds = area_join(cell->bounds, probe_pixel_area(first, x, y));
        }
    }
}

static void measure(const sitter *who, const window *frame, peg_control_role role, bool is_gaze,
                    patch *cells) {
    g_autofree float *least = feature_pose(who, role, true);
    g_autofree float *away = feature_pose(who, role, false);
    g_auto(probe) first = {0};
    g_auto(probe) second = {0};
    if (least && probe_draw(who->drawer, who->model, least, frame, NULL, &first, NULL) &&
        probe_draw(who->drawer, who->model, away, frame, NULL, &second, NULL))
        add_changes(&first, &second, is_gaze, cells);
}

// Empties the cells that it takes.
static patch gather(patch *cells, int start) {
    patch whole = {.bounds = NO_AREA};
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(int));
    g_array_append_val(waiting, start);
    for (guint next = 0; next < waiting->len; next++) {
        int index = g_array_index(waiting, int, next);
        patch *cell = &cells[index];
        if (cell->change == 0)
            continue;
        whole = (patch){area_join(whole.bounds, cell->bounds), whole.change + cell->change,
                        whole.gaze + cell->gaze};
        cell->change = 0;
        for (int i = 0; i < 9; i++) {
            int x = index % GRID_SIDE + i % 3 - 1;
            int y = index / GRID_SIDE + i / 3 - 1;
            if (MIN(x, y) >= 0 && MAX(x, y) < GRID_SIDE)
                g_array_append_vals(waiting, &(int){y * GRID_SIDE + x}, 1);
        }
    }
    return whole;
}

static float score(const patch *one) {
    return one->change * (one->gaze > 0.05F * one->change ? GAZE_BONUS : 1);
}

static int likeliest_first(const void *first, const void *second) {
    float excess = score(second) - score(first);
    return (excess > 0) - (excess < 0);
}

// A brow lies closer than its own width, and above.
static bool is_partner(const patch *eye, const patch *other) {
    plane_point a = area_middle(eye->bounds);
    plane_point b = area_middle(other->bounds);
    float across = fabsf(a.x - b.x);
    float up = fabsf(a.y - b.y);
    float distance = sqrtf(across * across + up * up) / area_side(eye->bounds);
    float share = score(other) / score(eye);
    bool is_twin = share >= LEAST_TWIN_SHARE && across > up && distance <= FURTHEST_TWIN;
    return (is_twin || (share >= LEAST_PARTNER_SHARE && distance <= FURTHEST_PARTNER)) &&
           distance >= (across > up ? 0.7F : 1.4F);
}

static feature look(const sitter *who, peg_control_role role, area seen) {
    window frame = who->content;
    frame.seen = seen;
    g_autofree patch *cells = g_new(patch, CELL_COUNT);
    for (int i = 0; i < CELL_COUNT; i++)
        cells[i] = (patch){.bounds = NO_AREA};
    measure(who, &frame, role, false, cells);
    if (role == PEG_ROLE_EYE_OPEN)
        measure(who, &frame, PEG_ROLE_GAZE, true, cells);
    g_autoptr(GArray) patches = g_array_new(FALSE, FALSE, sizeof(patch));
    for (int i = 0; i < CELL_COUNT; i++) {
        if (cells[i].change > 0)
            g_array_append_vals(patches, (patch[]){gather(cells, i)}, 1);
    }
    g_array_sort(patches, likeliest_first);
    feature found = {.patches = {NO_AREA, NO_AREA}};
    for (guint i = 0; i < patches->len && found.count < 2; i++) {
        const patch *one = &g_array_index(patches, patch, i);
        if (i == 0 || is_partner(&g_array_index(patches, patch, 0), one))
            found.patches[found.count++] = one->bounds;
    }
    return found;
}

feature feature_find(const sitter *who, peg_control_role role, area within) {
    g_autofree float *least = feature_pose(who, role, true);
    g_autofree float *away = feature_pose(who, role, false);
    g_autofree area *movers = least ? find_movers(who, least, away) : NULL;
    size_t count = movers ? peg_model_get_info(who->model)->drawable_count : 0;
    area seen = NO_AREA;
    for (size_t i = 0; i < count; i++)
        seen = area_join(seen, movers[i]);
    seen = area_meet(seen, within);
    if (area_is_empty(seen) || area_side(seen) == 0)
        return (feature){0};
    feature found = look(who, role, seen);
    // What filled little of the probe may be two eyes that ran together, so look again.
    area both = area_join(found.patches[0], found.patches[1]);
    float reach = area_side(both) * (found.count == 2 ? 3 : 2 * FURTHEST_PARTNER);
    if (found.count > 0 && reach < area_side(seen))
        found = look(who, role, area_around(area_middle(both), reach, reach));
    found.drawable = PEG_NONE;
    for (size_t i = 0; found.count > 0 && i < count; i++) {
        if (!area_is_empty(area_meet(movers[i], found.patches[0])) &&
            (found.drawable == PEG_NONE ||
             area_side(movers[i]) < area_side(movers[found.drawable])))
            found.drawable = i;
    }
    return found.drawable != PEG_NONE ? found : (feature){0};
}
