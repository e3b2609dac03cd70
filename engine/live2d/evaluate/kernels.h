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

typedef struct point_term {
    const rig_point *points;
    float weight;
    float factor; // in the first term of a blend shape
} point_term;

// target = map(sum of weight * points + for each blend shape, factor * the sum of its two terms)
typedef struct point_task {
    const point_term *terms; // those of the keyforms, then of the shapes
    uint32_t keyform_count, shape_count;
    uint32_t point_count;
    map_kind kind;
    const deformer_map *map;
    rig_point *target;
} point_task;

// Tasks of which none reads another's target.
typedef struct point_batch {
    point_task *tasks;
    uint32_t count;
    // The last step, (result ^ flip) + zero, can mirror y and turn -0 into 0.
    rig_point flip, zero;
    void *spots, *outliers; // each with SCRATCH_BYTES_PER_POINT, for lists padded to whole vectors
} point_batch;
enum { SCRATCH_BYTES_PER_POINT = 16 };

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
