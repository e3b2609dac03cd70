// The steps of rig_load, in order. The file has passed its checks, so they fail only for want of
// memory.
#ifndef LIVE2D_RIG_BUILD_H
#define LIVE2D_RIG_BUILD_H

#include "live2d/rig/rig.h"
#include "model/model.h"

bool rig_build_objects(peg_model *model, const moc3_file *file, live2d_rig *rig);
bool rig_build_keyforms(arena *memory, const moc3_file *file, live2d_rig *rig);
bool rig_build_drawables(arena *memory, const moc3_file *file, live2d_rig *rig);

// Where a run starts; an empty one may claim to start anywhere.
static inline size_t run_start(const moc3_runs *runs, size_t row) {
    return runs->count[row] > 0 ? (size_t)runs->begin[row] : 0;
}

void rig_check_draw_orders(const moc3_file *file, const char *path, warning_list *warnings);

#endif
