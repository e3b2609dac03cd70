// What the incremental evaluator asks of an instruction set.
//
// Lists of points are read in whole vectors, so each must have POINT_PADDING more after it.
#ifndef LIVE2D_EVALUATE_KERNELS_H
#define LIVE2D_EVALUATE_KERNELS_H

#include "live2d/evaluate/deform.h"
#include "live2d/evaluate/weights.h"
#include "simd/kernels.h"
#include "simd/quad.h"

enum { POINT_PADDING = MAX_LANES / 2 };

typedef enum map_kind { MAP_NONE, MAP_ROTATION, MAP_TRIANGLES, MAP_BILINEAR, MAP_KINDS } map_kind;

// The weights of the keyforms that a binding now mixes.
typedef struct keyform_mix {
    keyform_weight *weights;
    uint32_t count;
} keyform_mix;

typedef struct shape_points {
    const rig_point *points[2];
    float weights[2];
    float factor;
} shape_points;

// target = map(sum of weight * keyform + for each blend shape, factor * the sum of its two terms)
typedef struct point_task {
    const keyform_mix *mix; // of 1, 2, 4, 8... keyforms
    const rig_point *const *keyforms;
    const shape_points *shapes;
    const deformer_map *map;
    rig_point *target;
    // Under a warp: where its points lie in the grid, between the two passes.
    void *spots;
    uint32_t point_count, shape_count;
    map_kind kind;
    bool has_outliers; // is set when some lie outside the grid, which `spots` cannot hold
} point_task;

typedef struct task_list {
    point_task **first, **end;
} task_list;

// Tasks of which none reads another's target. Those under a warp take two passes. One that has no
// outliers may leave out the first, for as long as its `spots` and its mix stay as they were.
typedef struct point_batch {
    task_list to_mix, to_warp;
    // Vertices take a last step, (result ^ flip) + 0, which can mirror y and turns -0 into 0.
    bool is_final;
    rig_point flip;
    void *outliers;
} point_batch;

// The room that `spots` and `outliers` need, for lists rounded up to POINT_PADDING.
enum { SPOT_BYTES_PER_POINT = 16, OUTLIER_BYTES_PER_POINT = 16 };

// Rotations that wait for their trigonometry.
typedef struct rotation_batch {
    float direction_x[MAX_LANES], direction_y[MAX_LANES]; // of "up" within the parent
    float angle[MAX_LANES], base_angle[MAX_LANES];
    int32_t has_parent[MAX_LANES];
    float sine[MAX_LANES], cosine[MAX_LANES]; // the results
    uint32_t count;
} rotation_batch;

typedef struct deform_kernels {
    // Lists where two rows of floats differ in any bit, and returns how many places that is.
    uint32_t (*list_changes)(const float *before, const float *after, uint32_t count,
                             uint32_t *changes);

    void (*move_points)(const point_batch *batch);

    // deform_point of a warp, for two points.
    quad (*warp_two_points)(const deformer_map *map, quad local);

    // inherit_angle, then the trigonometry of rotation_map. Returns a bit for each rotation that it
    // has done; those with huge or degenerate numbers are left to plain C.
    unsigned (*turn_rotations)(rotation_batch *batch);
} deform_kernels;

#endif
