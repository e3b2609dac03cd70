// The work on pixels. These are the plain C references of the kernels in *_lanes.c.
#ifndef RASTER_KERNELS_H
#define RASTER_KERNELS_H

#include "draw/layout.h"
#include "simd/kernels.h"

// A vector may reach this many pixels past the end of a row, and leaves them as they were.
enum { ROW_SLACK = MAX_LANES };

// The part of the frame being drawn. Its layers, mask and depth are all laid out alike.
typedef struct band {
    box area;
    int pitch;
} band;

static inline int band_index(const band *part, int x, int y) {
    return (y - part->area.top) * part->pitch + (x - part->area.left);
}

// Multiply colour, screen colour and opacity in one step: S = T·gain + Ta·lift, in 32768ths.
typedef struct tint {
    int16_t gain[4], lift[4];
    bool is_neutral;
} tint;

typedef enum blend_kind {
    BLEND_OVER,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_REPLACE, // for meshes only
    BLEND_FORMULA, // for layers only: the brush's colour and alpha modes
} blend_kind;

// Where and how premultiplied colours are put down.
typedef struct brush {
    band part;
    box clip; // within the band, and not empty
    uint32_t *target;
    bool top_level_only; // of the mipmaps
    tint shade;
    const uint32_t *mask; // its alpha counts; may be NULL
    bool mask_inverted;
    blend_kind blend;
    colour_mode colour;
    alpha_mode alpha;
} brush;

typedef struct solid_target {
    band part;
    box clip;
    uint32_t *pixels;
    float *depths; // view-space z
} solid_target;

void mesh_draw(const brush *pen, const draw_mesh *mesh, const point *points);

void layer_draw(const brush *pen, const uint32_t *layer);

void solid_draw(const solid_target *target, const draw_solid *solid, const point *points);

#endif
