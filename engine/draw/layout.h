// Where a draw list falls on the frame: what both renderers work out before they draw.
#ifndef DRAW_LAYOUT_H
#define DRAW_LAYOUT_H

#include "draw/box.h"
#include "draw/draw_list.h"

enum { LAYOUT_MAX_DEPTH = 64 };

// In pixels, on a grid of 1/256, with pixel centres on whole numbers. NaN if it was not finite.
typedef struct point {
    float x, y;
} point;

typedef struct placed_mesh {
    uint32_t id;
    const point *points;
    size_t point_count;
    box bounds; // within the frame
} placed_mesh;

typedef struct placed_mask {
    const placed_mesh *meshes;
    size_t mesh_count;
    box bounds;
} placed_mask;

typedef struct placed_item {
    draw_kind kind;
    draw_paint paint; // opacity and colours within 0..1
    placed_mesh mesh; // of a layer, only `id` is set
    box bounds;       // of all that it can change, given its opacity, mask and layers
    size_t depth;     // how many layers lie around it
    size_t partner;   // the other end of a layer
} placed_item;

// Zeroed means empty. It points to nothing of the list, and reuses its memory.
typedef struct layout {
    placed_item *items; // one for each of the list's
    size_t item_count;
    placed_mask *masks;
    size_t depth; // of the deepest layer that shows
    box bounds;
    bool has_solids;
    void *memory;
    size_t capacity;
} layout;

bool layout_place(layout *placed, const draw_list *list, peg_error *error);
void layout_clear(layout *placed);

// Where, within `clip`, an item's mask is needed: by the item, and by those that use the same mask
// before any uses another.
box layout_mask_area(const layout *placed, size_t index, box clip);

// Whether a paint needs a Cubism 5.3 formula instead of fixed blend factors.
static inline bool paint_reads_target(const draw_paint *paint) {
    if (paint->colour == COLOUR_NORMAL)
        return paint->alpha != ALPHA_OVER;
    return paint->colour != COLOUR_CLASSIC_ADD && paint->colour != COLOUR_CLASSIC_MULTIPLY;
}

#endif
