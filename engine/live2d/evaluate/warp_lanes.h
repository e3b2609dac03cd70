// A warp's map for a vector of points, held as x, y, x, y...
#ifndef LIVE2D_EVALUATE_WARP_LANES_H
#define LIVE2D_EVALUATE_WARP_LANES_H

#include "live2d/evaluate/kernels.h"
#include "simd/lanes.h"

enum { VECTOR_POINTS = LANES / 2 };

// Each point's x, or y, in both of its lanes.
static ALWAYS_INLINE floats x_of(floats points) {
    return SHUFFLE_BLOCKS(points, points, 0, 0, 2, 2);
}

static ALWAYS_INLINE floats y_of(floats points) {
    return SHUFFLE_BLOCKS(points, points, 1, 1, 3, 3);
}

typedef struct warp_vectors {
    floats cells;  // columns, rows
    uints strides; // the nodes in a column's step, and in a row's
    const rig_point *top, *bottom;
} warp_vectors;

static ALWAYS_INLINE warp_vectors warp_vectors_of(const deformer_map *map) {
    uint64_t strides = 1 | (uint64_t)(map->grid.columns + 1) << 32;
    return (warp_vectors){.cells = to_floats((uints)repeat_pair(&map->grid.columns)),
                          .strides = (uints)repeat_pair(&strides),
                          .top = map->nodes,
                          .bottom = map->nodes + map->grid.columns + 1};
}

// Moves each coordinate into 0 <= c < 1, if only so that it makes a safe index. As unsigned
// integers, negative numbers and NaN are all larger than 1.
static ALWAYS_INLINE floats force_inside(floats local) {
    const uint32_t just_below_one = 0x3F7FFFFF;
    return (floats)min_uints((uints)local, all_uints(just_below_one));
}

static ALWAYS_INLINE bool all_inside(floats local) {
    return lanes_where(ints_equal((ints)local, (ints)force_inside(local))) == ALL_LANES;
}

// The number of each point's node, in every other lane. Reading them from memory leaves the vector
// units to the arithmetic.
typedef union node_numbers {
    uints vector;
    uint32_t lanes[LANES];
} node_numbers;

static ALWAYS_INLINE uints number_nodes(const warp_vectors *warp, uints columns_and_rows) {
    uints steps = columns_and_rows * warp->strides;
    return steps + (uints)y_of((floats)steps);
}

// A node and its right-hand neighbour, for each point.
typedef struct node_pairs {
    floats left, right;
} node_pairs;

// Neighbours are adjacent in memory, which makes plain loads much faster than a gather.
static ALWAYS_INLINE node_pairs load_node_pairs(const rig_point *row, const node_numbers *numbers) {
    quad first[BLOCKS], second[BLOCKS];
    UNROLLED
    for (int b = 0; b < BLOCKS; b++) {
        first[b] = load_quad(row + numbers->lanes[4 * b]);
        second[b] = load_quad(row + numbers->lanes[4 * b + 2]);
    }
    floats even = join_blocks(first), odd = join_blocks(second);
    return (node_pairs){SHUFFLE_BLOCKS(even, odd, 0, 1, 4, 5),
                        SHUFFLE_BLOCKS(even, odd, 2, 3, 6, 7)};
}

// The cells that the points lie in, and where in them.
typedef struct cell_spots {
    node_numbers corners;
    floats fractions;
} cell_spots;

static ALWAYS_INLINE void find_cells(const warp_vectors *warp, floats inside, cell_spots *spots) {
    floats scaled = inside * warp->cells;
    uints cell = to_whole(scaled);
    spots->corners.vector = number_nodes(warp, cell);
    spots->fractions = scaled - to_floats(cell);
}

static ALWAYS_INLINE floats interpolate_cells(const warp_vectors *warp, bool bilinear,
                                              const cell_spots *spots) {
    node_pairs top = load_node_pairs(warp->top, &spots->corners);
    node_pairs bottom = load_node_pairs(warp->bottom, &spots->corners);
    floats s = x_of(spots->fractions);
    floats t = y_of(spots->fractions);
    floats not_s = 1.0F - s;
    floats not_t = 1.0F - t;
    if (bilinear)
        return top.left * not_s * not_t + top.right * s * not_t + bottom.left * not_s * t +
               bottom.right * s * t;
    floats near = top.left * (not_s - t) + top.right * s + bottom.left * t;
    floats far = bottom.right * (t - not_s) + bottom.left * not_s + top.right * not_t;
    return choose(is_at_most(s + t, all(1)), near, far);
}

// Writes no more than `count` points.
static ALWAYS_INLINE void store_points(rig_point *target, floats points, size_t count) {
    if (count >= VECTOR_POINTS)
        store_floats(target, points);
    else
        store_first_pairs(target, points, (unsigned)count);
}

// A vector of a task's points, of which some lie outside the grid.
typedef struct outliers {
    floats local;
    const point_task *task;
    size_t first;
} outliers;

_Static_assert(MAX(sizeof(cell_spots), sizeof(outliers)) <= SCRATCH_BYTES_PER_POINT * VECTOR_POINTS,
               "a batch must have room for them");

// Writes the targets of those that are outside, and leaves the others.
void LANES_NAME(warp_outliers)(const point_batch *batch, const outliers *end);

#endif
