// Small pictures that are drawn to learn where things are.
#ifndef PICTURE_PROBE_H
#define PICTURE_PROBE_H

#include "picture/drawer.h"
#include "picture/window.h"

enum { PROBE_SIDE = 256, FAINTEST_ALPHA = 8, SOLID_ALPHA = 128, FAINTEST_CHANGE = 24 };

// A transparent picture of the square around a window.
typedef struct probe {
    peg_image image;
    area square;
} probe;

// `only` marks the drawables to draw, or is NULL.
bool probe_draw(model_drawer *drawer, const peg_model *model, const float *pose,
                const window *frame, const bool *only, probe *drawn, peg_error *error);
void probe_clear(probe *drawn);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(probe, probe_clear)

static inline const uint8_t *probe_pixel(const probe *drawn, int x, int y) {
    return drawn->image.pixels + 4 * (size_t)(y * PROBE_SIDE + x);
}

area probe_pixel_area(const probe *drawn, int x, int y);

// 0 outside the picture.
int probe_alpha_at(const probe *drawn, plane_point point);

// The greatest difference of a premultiplied channel.
int pixel_change(const uint8_t *pixel, const uint8_t *other);

// Some of a probe's pixels: those within an area that have at least this alpha or, given a base,
// that differ from it.
typedef struct pixel_choice {
    area within;
    int alpha;
    const probe *base;
} pixel_choice;

typedef struct pixel_census {
    area bounds;
    size_t count;
} pixel_census;

pixel_census probe_count(const probe *drawn, pixel_choice choice);

#endif
