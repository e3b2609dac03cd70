// Two pictures of one size, and where they differ.
#ifndef PREVIEW_PAIR_H
#define PREVIEW_PAIR_H

#include "result/preview.h"

// A difference is plain to see if so many pixels differ by more than so many steps of 1/255.
enum { PLAIN_PIXELS = 200, PLAIN_STEPS = 16 };

typedef struct picture_pair {
    peg_image before, after;
} picture_pair;

void picture_pair_clear(picture_pair *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(picture_pair, picture_pair_clear)

bool picture_copy(const peg_image *from, peg_image *to);

// A part of both, with each pixel made a square of `factor`.
bool pair_enlarge(const picture_pair *from, pixel_box part, int factor, picture_pair *to);

// Both at half their contrast over grey, and pulled apart to `gain` times their difference.
bool pair_exaggerate(const picture_pair *from, int gain, picture_pair *to);

// For each pixel, the largest difference of a premultiplied channel.
typedef struct change_map {
    int width, height;
    uint8_t *steps;
} change_map;

change_map change_map_of(const picture_pair *pair);
void change_map_clear(change_map *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(change_map, change_map_clear)

// These forget what lies outside a box, and what another map of the same size lacks.
void change_map_clip(change_map *self, pixel_box kept);
void change_map_meet(change_map *self, const change_map *other);

// The largest difference that `count` pixels reach.
int change_map_level(const change_map *self, size_t count);
size_t change_map_total(const change_map *self);

// Around the stronger differences. All zeros if there is none.
pixel_box change_map_bounds(const change_map *self);

// The square of that side with the most difference in it, and that near its middle. It lies within
// the map, and is no larger.
pixel_box change_map_densest(const change_map *self, int side);

static inline int pixel_box_side(pixel_box box) {
    return MAX(box.right - box.left, box.bottom - box.top);
}

#endif
