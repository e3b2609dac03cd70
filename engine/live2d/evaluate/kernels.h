// What the incremental evaluator asks of an instruction set.
//
// Lists of points are read and written in whole vectors, so each needs room for POINT_PADDING more.
#ifndef LIVE2D_EVALUATE_KERNELS_H
#define LIVE2D_EVALUATE_KERNELS_H

#include "live2d/evaluate/deform.h"
#include "live2d/evaluate/weights.h"
#include "simd/kernels.h"
#include "simd/quad.h"

enum { POINT_PADDING = MAX_LANES / 2 };

typedef enum map_kind { MAP_NONE, MAP_ROTATION, MAP_TRIANGLES, MAP_BILINEAR, MAP_KINDS } map_kind;

// An object's first eight values.
typedef struct paint_values {
    quad multiply; // after the opacity
    quad screen;   // before the draw order
} paint_values;

static ALWAYS_INLINE paint_values add_keyform(paint_values sum, const rig_keyform *keyform,
                                              float weight) {
    return (paint_values){sum.multiply + weight * load_quad(keyform->values),
                          sum.screen + weight * load_quad(keyform->values + VALUE_SCREEN)};
}

typedef struct point_job {
    // The last step, (result ^ flip) + zero, can mirror y and turn -0 into 0.
    rig_point flip, zero;
    void *spots, *outliers; // each with JOB_BYTES_PER_POINT for the longest list, padded
} point_job;
enum { JOB_BYTES_PER_POINT = 16 };

// Writes map(sum of weight * keyform's points), and returns the same sum of their appearances.
// What lies past the end of `target` is left as it was.
typedef paint_values point_kernel(const point_job *job, const rig_keyform *keyforms,
                                  const keyform_weight *weights, uint32_t point_count,
                                  const deformer_map *map, rig_point *target);
enum { KERNEL_MOST_WEIGHTS = 8 };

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

    // By the kind of map, and for 1, 2, 4 and 8 weights.
    point_kernel *move_points[MAP_KINDS][4];
    // For what those do not cover, these build up a sum of points in place. The first adds
    // KERNEL_MOST_WEIGHTS keyforms.
    paint_values (*add_keyforms)(const rig_keyform *keyforms, const keyform_weight *weights,
                                 uint32_t point_count, paint_values sum, rig_point *points);
    void (*add_shape)(const rig_keyform *keyforms, const shape_weight *shape, uint32_t point_count,
                      rig_point *points);

    // deform_point of a warp, for two points.
    quad (*warp_two_points)(const deformer_map *map, quad local);

    // inherit_angle, then the trigonometry of rotation_map. Returns a bit for each rotation that it
    // has done; those with huge or degenerate numbers are left to plain C.
    unsigned (*turn_rotations)(rotation_batch *batch);
} deform_kernels;

#endif
