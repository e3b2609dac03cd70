// A small picture of the cause's meshes alone tells where they change, whatever else was edited.
// The camera goes there, and then closer or round the model until the change is plain.
#include "preview/aim.h"

enum {
    PROBE_SIDE = 128,
    CLOSEST = 16,    // the first camera shows at least this part of the model, for bearings
    LEAST_MOVE = 48, // and a movement crosses at least this part of the picture
    COVERED = 8,     // a change is covered if less than this part of it shows
    ZOOM = 3,
    ZOOM_STEPS = 3,
};

static area square_around(area held, float factor) {
    return area_around(area_middle(held), area_side(held) * factor, area_side(held) * factor);
}

// The square of that side, in model units, that holds the most of a map of `seen`.
static area densest_area(const change_map *changes, area seen, float side) {
    float unit = area_side(seen) / (float)changes->width;
    pixel_box box = change_map_bounds(changes);
    if ((float)pixel_box_side(box) * unit > side)
        box = change_map_densest(changes, MAX((int)(side / unit), 1));
    plane_point middle = {seen.left + unit * (float)(box.left + box.right) / 2,
                          seen.top - unit * (float)(box.top + box.bottom) / 2};
    return area_around(middle, side, side);
}

static change_map map_changes(const scene *self, area seen, int side, bool alone,
                              picture_pair *pair) {
    peg_shot shot = scene_shot(self, seen, side);
    if (!scene_draw(self, &shot, alone, pair))
        picture_pair_clear(pair);
    return change_map_of(pair);
}

// `is_own` comes back false if the meshes alone show no change, as when they only shade others.
static area find_first_view(const scene *self, bool *is_own) {
    const result_cause *cause = self->about->known->cause;
    area all = scene_bounds(self, false), own = scene_bounds(self, true);
    area seen = square_around(area_is_empty(own) ? all : own, 1.1F);
    if (area_is_empty(seen) || !(area_side(seen) > 0))
        return NO_AREA;
    float least = self->as_shapes ? 0 : area_side(all) / CLOSEST;
    float most = fmaxf(area_side(seen), least);
    if (cause->max_px > 0 && cause->max_change == 0 && cause->kind != CAUSE_ORDER)
        most = fminf(most, LEAST_MOVE * cause->max_px / self->about->model->info->pixels_per_unit);
    // A small change to a large mesh may slip through the first probe.
    for (int attempt = 0; attempt < 3; attempt++) {
        g_auto(picture_pair) pair = {0};
        int side = attempt == 0 ? PROBE_SIDE : self->about->side;
        g_auto(change_map) changes = map_changes(self, seen, side, attempt < 2, &pair);
        float changed = (float)pixel_box_side(change_map_bounds(&changes)) / (float)side;
        *is_own = attempt < 2;
        if (changed > 0)
            return densest_area(&changes, seen,
                                fmaxf(fminf(1.5F * changed * area_side(seen), most), least));
    }
    return square_around(seen, fmaxf(least / area_side(seen), 1));
}

static stills make_stills(const scene *self, area seen, picture_pair *pair,
                          const change_map *changes, bool alone) {
    const illustration *known = self->about->known;
    peg_shot shot = scene_shot(self, seen, self->about->side);
    stills made = {.pair = *pair,
                   .level = change_map_level(changes, PLAIN_PIXELS),
                   .from = self->from,
                   .alone = alone,
                   .as_shapes = self->as_shapes,
                   .shows_moves = known->old_vertices || known->lost.indices,
                   .pose = g_memdup2(self->after.pose,
                                     self->about->model->info->control_count * sizeof(float)),
                   .outline = scene_outline(self, seen, &shot)};
    *pair = (picture_pair){0};
    return made;
}

// Returns the next closer view, or none if nothing differs in this one.
static area try_view(const scene *self, area seen, bool is_own, stills *best) {
    int side = self->about->side;
    g_auto(picture_pair) whole = {0};
    g_auto(picture_pair) alone = {0};
    g_auto(change_map) shown = map_changes(self, seen, side, false, &whole);
    g_auto(change_map) own = {0};
    if (is_own && whole.after.pixels)
        own = map_changes(self, seen, side, true, &alone);
    if (alone.after.pixels)
        change_map_meet(&shown, &own);
    const change_map *guide = alone.after.pixels ? &own : &shown;
    size_t total = change_map_total(guide);
    if (change_map_total(&shown) * COVERED >= total)
        stills_keep_plainer(best, make_stills(self, seen, &whole, &shown, false));
    if (alone.after.pixels && !stills_are_plain(best))
        stills_keep_plainer(best, make_stills(self, seen, &alone, &own, true));
    return total > 0 && !stills_are_plain(best) ? densest_area(guide, seen, area_side(seen) / ZOOM)
                                                : NO_AREA;
}

stills aim_at_change(scene *self) {
    static const float turns[][2] = {{0, 0}, {90, 0}, {90, 0}, {90, 0}, {135, 50}, {180, -100}};
    stills best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(turns) && !stills_are_plain(&best); i++) {
        if (i > 0 && !scene_turn(self, turns[i][0], turns[i][1]))
            break;
        bool is_own = false;
        area seen = find_first_view(self, &is_own);
        for (int step = 0; step < ZOOM_STEPS && !area_is_empty(seen); step++)
            seen = try_view(self, seen, is_own, &best);
    }
    return best;
}
