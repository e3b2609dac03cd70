// A warp's map for four points at once, held as x, y, x, y...
#ifndef LIVE2D_EVALUATE_WARP_AVX2_H
#define LIVE2D_EVALUATE_WARP_AVX2_H

#include "base/inline.h"
#include "live2d/evaluate/deform.h"

#include <immintrin.h>

typedef struct warp_vectors {
    __m256 cells;    // columns, rows
    __m256i strides; // the nodes in a row
    const rig_point *top, *bottom;
} warp_vectors;

static inline __m256 load_points(const rig_point *points) {
    return _mm256_loadu_ps((const float *)points);
}

static inline void store_points(rig_point *points, __m256 vector) {
    _mm256_storeu_ps((float *)points, vector);
}

static ALWAYS_INLINE __m256 repeat_point(const rig_point *point) {
    return _mm256_castsi256_ps(_mm256_broadcastq_epi64(_mm_loadu_si64(point)));
}

static ALWAYS_INLINE warp_vectors warp_vectors_of(const deformer_map *map) {
    __m256i cells = _mm256_broadcastq_epi64(_mm_loadu_si64(&map->grid.columns));
    return (warp_vectors){.cells = _mm256_cvtepi32_ps(cells),
                          .strides = _mm256_set1_epi64x(map->grid.columns + 1),
                          .top = map->nodes,
                          .bottom = map->nodes + map->grid.columns + 1};
}

// Moves each coordinate into 0 <= c < 1, if only so that it makes a safe index. As unsigned
// integers, negative numbers and NaN are all larger than 1.
static ALWAYS_INLINE __m256 force_inside(__m256 local) {
    __m256i just_below_one = _mm256_set1_epi32(0x3F7FFFFF);
    return _mm256_castsi256_ps(_mm256_min_epu32(_mm256_castps_si256(local), just_below_one));
}

// All ones for each coordinate that is inside.
static ALWAYS_INLINE __m256 which_inside(__m256 local) {
    return _mm256_castsi256_ps(
        _mm256_cmpeq_epi32(_mm256_castps_si256(local), _mm256_castps_si256(force_inside(local))));
}

// The number of each point's node, in every other lane. Reading them from memory leaves the vector
// units to the arithmetic.
typedef union node_numbers {
    __m256i vector;
    uint32_t lanes[8];
} node_numbers;

static ALWAYS_INLINE __m256i number_nodes(const warp_vectors *warp, __m256i columns_and_rows) {
    return _mm256_add_epi32(
        _mm256_mul_epu32(_mm256_srli_epi64(columns_and_rows, 32), warp->strides), columns_and_rows);
}

// A node and its right-hand neighbour, for each of four points.
typedef struct node_pairs {
    __m256 left, right;
} node_pairs;

// Neighbours are adjacent in memory, which makes plain loads much faster than a gather.
static ALWAYS_INLINE node_pairs load_node_pairs(const rig_point *row, const node_numbers *numbers) {
    __m256 even = _mm256_loadu2_m128(&row[numbers->lanes[4]].x, &row[numbers->lanes[0]].x);
    __m256 odd = _mm256_loadu2_m128(&row[numbers->lanes[6]].x, &row[numbers->lanes[2]].x);
    return (node_pairs){_mm256_shuffle_ps(even, odd, _MM_SHUFFLE(1, 0, 1, 0)),
                        _mm256_shuffle_ps(even, odd, _MM_SHUFFLE(3, 2, 3, 2))};
}

// The cells that four points lie in, and where in them.
typedef struct cell_spots {
    node_numbers corners;
    __m256 fractions;
} cell_spots;

static ALWAYS_INLINE void find_cells(const warp_vectors *warp, __m256 inside, cell_spots *spots) {
    __m256 scaled = inside * warp->cells;
    __m256i cell = _mm256_cvttps_epi32(scaled);
    spots->corners.vector = number_nodes(warp, cell);
    spots->fractions = scaled - _mm256_cvtepi32_ps(cell);
}

static ALWAYS_INLINE __m256 interpolate_cells(const warp_vectors *warp, bool bilinear,
                                              const cell_spots *spots) {
    node_pairs top = load_node_pairs(warp->top, &spots->corners);
    node_pairs bottom = load_node_pairs(warp->bottom, &spots->corners);
    __m256 s = _mm256_moveldup_ps(spots->fractions);
    __m256 t = _mm256_movehdup_ps(spots->fractions);
    __m256 not_s = 1.0F - s;
    __m256 not_t = 1.0F - t;
    if (bilinear)
        return top.left * not_s * not_t + top.right * s * not_t + bottom.left * not_s * t +
               bottom.right * s * t;
    __m256 near = top.left * (not_s - t) + top.right * s + bottom.left * t;
    __m256 far = bottom.right * (t - not_s) + bottom.left * not_s + top.right * not_t;
    return _mm256_blendv_ps(far, near, _mm256_cmp_ps(s + t, _mm256_set1_ps(1), _CMP_LE_OQ));
}

// Four points of which some lie outside the grid, and where the four go.
typedef struct stray_points {
    __m256 local;
    rig_point *target;
} stray_points;

// Writes (map(local) ^ flip) + zero for those that are outside, and leaves the others.
void warp_strays(const deformer_map *map, const stray_points *strays, size_t count, __m256 flip,
                 __m256 zero);

#endif
