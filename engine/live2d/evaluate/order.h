// From draw orders to the render order.
#ifndef LIVE2D_EVALUATE_ORDER_H
#define LIVE2D_EVALUATE_ORDER_H

#include "live2d/rig/rig.h"

#include <pegbar/instance.h>

// The draw order to give a disabled object, which sorts as low as its group allows.
#define ORDER_DISABLED INT32_MIN

// It keeps the last arrangement, which is quick to sort again; the result never depends on it.
typedef struct render_sorter {
    int32_t *draw_orders; // the input: one per object, read for meshes and parts
    uint64_t *entries, *spare;
    uint32_t *group_starts;
} render_sorter;

bool render_sorter_init(render_sorter *sorter, const live2d_rig *rig, arena *memory);

// Sets `render_order` in the state of every drawable.
void render_sorter_run(render_sorter *sorter, const live2d_rig *rig, peg_state *states);

#endif
