#include "preview/subject.h"

void stills_clear(stills *self) {
    picture_pair_clear(&self->pair);
    g_free(self->pose);
    g_free(self->outline);
    *self = (stills){0};
}

void stills_keep_plainer(stills *kept, stills other) {
    bool is_better = other.pair.after.pixels &&
                     (!kept->pair.after.pixels ||
                      (!stills_are_plain(kept) &&
                       (stills_are_plain(&other) || 2 * other.level > 3 * kept->level)));
    stills_clear(is_better ? kept : &other);
    if (is_better)
        *kept = other;
}

stills stills_enlarged(const picture_pair *whole, const change_map *changes, int side,
                       pixel_box *part) {
    enum { LEAST_PART = 12 };
    int longest = MAX(changes->width, changes->height);
    int wanted = MAX(pixel_box_side(change_map_bounds(changes)) * 3 / 2, longest / 8);
    stills best = {0};
    for (wanted = CLAMP(wanted, LEAST_PART, side); !stills_are_plain(&best); wanted /= 2) {
        pixel_box box = change_map_densest(changes, wanted);
        int factor = (side + pixel_box_side(box) / 2) / pixel_box_side(box);
        g_auto(change_map) within = *changes;
        within.steps = g_memdup2(changes->steps, (size_t)changes->width * (size_t)changes->height);
        change_map_clip(&within, box);
        stills found = {
            .level = change_map_level(&within, (size_t)(PLAIN_PIXELS / (factor * factor)) + 1)};
        const uint8_t *kept = best.pair.after.pixels;
        if (!kept || found.level > best.level)
            pair_enlarge(whole, box, factor, &found.pair);
        stills_keep_plainer(&best, found);
        *part = best.pair.after.pixels != kept ? box : *part;
        if (wanted < 2 * LEAST_PART)
            break;
    }
    return best;
}
