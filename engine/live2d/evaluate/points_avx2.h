// Mixing keyforms and moving the result through a deformer, four points at a time.
//
// Lists are read and written in whole vectors, so each needs room for three more points.
#ifndef LIVE2D_EVALUATE_POINTS_AVX2_H
#define LIVE2D_EVALUATE_POINTS_AVX2_H

#include "live2d/evaluate/warp_avx2.h"
#include "live2d/evaluate/weights.h"

#include <immintrin.h>

enum { VECTOR_POINTS = 4 };

typedef enum map_kind { MAP_NONE, MAP_ROTATION, MAP_TRIANGLES, MAP_BILINEAR, MAP_KINDS } map_kind;

typedef struct point_job {
    // The last step, (result ^ flip) + zero, can mirror y and turn -0 into 0.
    __m256 flip, zero;
    // Room for the longest list.
    stray_points *strays;
    cell_spots *spots;
    rig_point *scratch;
} point_job;

// Writes map(sum of weight * keyform's points), and returns the same sum of the first eight values.
typedef __m256 point_kernel(const point_job *job, const rig_keyform *keyforms,
                            const keyform_weight *weights, uint32_t point_count,
                            const deformer_map *map, rig_point *target);

// By the kind of map, and for 1, 2, 4 and 8 weights.
enum { KERNEL_MOST_WEIGHTS = 8 };
extern point_kernel *const POINT_KERNELS[MAP_KINDS][4];

// For what those do not cover: these build up the sum in `points`, and the last maps it.
__m256 sum_keyforms(const rig_keyform *keyforms, const keyform_weight *weights,
                    uint32_t weight_count, uint32_t point_count, rig_point *points);
void add_shape(const rig_keyform *keyforms, const shape_weight *shape, uint32_t point_count,
               rig_point *points);
void map_points(const point_job *job, const rig_point *points, uint32_t point_count, map_kind kind,
                const deformer_map *map, rig_point *target);

#endif
