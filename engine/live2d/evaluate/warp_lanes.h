// A warp's map for a vector of points, held as x, y, x, y...
#ifndef LIVE2D_EVALUATE_WARP_LANES_H
#define LIVE2D_EVALUATE_WARP_LANES_H

#include "live2d/evaluate/kernels.h"
#include "simd/lanes.h"

// Lists are walked in steps of two vectors, which share their tests and overlap their waiting. Two
// of the widest would mostly be padding, since an object has only a few dozen points.
enum {
    VECTOR_POINTS = LANES / 2,
    STEP_VECTORS = LANES < MAX_LANES ? 2 : 1,
    STEP_POINTS = STEP_VECTORS * VECTOR_POINTS
};
_Static_assert(POINT_PADDING % STEP_POINTS == 0, "lists must be padded to whole steps");

typedef struct point_step {
    floats vectors[STEP_VECTORS];
} point_step;

#define EACH_VECTOR(v) UNROLLED for (size_t v = 0; (v) < STEP_VECTORS; (v)++)

// Each point's x, or y, in both of its lanes.
static ALWAYS_INLINE floats x_of(floats points) {
    return SHUFFLE_BLOCKS(points, points, 0, 0, 2, 2);
}

static ALWAYS_INLINE floats y_of(floats points) {
    return SHUFFLE_BLOCKS(points, points, 1, 1, 3, 3);
}

typedef struct warp_vectors {
    floats cells; // columns, rows
    uints stride; // the nodes in a row
    const rig_point *top, *bottom;
} warp_vectors;

static ALWAYS_INLINE warp_vectors warp_vectors_of(const deformer_map *map) {
    const rig_point *bottom = map->nodes + map->grid.columns + 1;
    __asm__("" : "+r"(bottom)); // or GCC finds each lower node from the upper one, in more steps
    return (warp_vectors){.cells = to_floats((uints)repeat_pair(&map->grid.columns)),
                          .stride = all_uints(map->grid.columns) + 1,
                          .top = map->nodes,
                          .bottom = bottom};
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

static ALWAYS_INLINE bool step_is_inside(point_step local) {
    return all_inside(
        (floats)max_uints((uints)local.vectors[0], (uints)local.vectors[STEP_VECTORS - 1]));
}

// The numbers of the nodes of two vectors of points: in each block, two of the first and two of the
// second. Reading them from memory leaves the vector units to the arithmetic.
typedef union node_numbers {
    uints vector;
    uint32_t lanes[LANES];
} node_numbers;

// From the column and row of each point.
static ALWAYS_INLINE uints number_nodes(const warp_vectors *warp, uints first, uints second) {
    return (uints)SHUFFLE_BLOCKS((floats)first, (floats)second, 1, 3, 5, 7) * warp->stride +
           (uints)SHUFFLE_BLOCKS((floats)first, (floats)second, 0, 2, 4, 6);
}

// A node and its right-hand neighbour, for each point.
typedef struct node_pairs {
    floats left, right;
} node_pairs;

// Neighbours are adjacent in memory, which makes plain loads much faster than a gather.
static ALWAYS_INLINE node_pairs load_node_pairs(const rig_point *row, const uint32_t *numbers) {
    quad first[BLOCKS], second[BLOCKS];
    UNROLLED
    for (int b = 0; b < BLOCKS; b++) {
        first[b] = load_quad(row + numbers[4 * b]);
        second[b] = load_quad(row + numbers[4 * b + 1]);
    }
    floats even = join_blocks(first), odd = join_blocks(second);
    return (node_pairs){SHUFFLE_BLOCKS(even, odd, 0, 1, 4, 5),
                        SHUFFLE_BLOCKS(even, odd, 2, 3, 6, 7)};
}

// The cells that a step's points lie in, and where in them.
typedef struct cell_spots {
    node_numbers corners;
    point_step fractions;
} cell_spots;

static ALWAYS_INLINE void find_cells(const warp_vectors *warp, point_step inside,
                                     cell_spots *spots) {
    uints cells[STEP_VECTORS];
    EACH_VECTOR (v) {
        floats scaled = inside.vectors[v] * warp->cells;
        cells[v] = to_whole(scaled);
        spots->fractions.vectors[v] = scaled - to_floats(cells[v]);
    }
    spots->corners.vector = number_nodes(warp, cells[0], cells[STEP_VECTORS - 1]);
}

// What interpolating one vector of a step reads.
typedef struct cell_corners {
    node_pairs top, bottom;
    floats fractions;
} cell_corners;

static ALWAYS_INLINE cell_corners load_corners(const warp_vectors *warp, const cell_spots *spots,
                                               size_t vector) {
    const uint32_t *numbers = spots->corners.lanes + 2 * vector;
    return (cell_corners){load_node_pairs(warp->top, numbers),
                          load_node_pairs(warp->bottom, numbers), spots->fractions.vectors[vector]};
}

static ALWAYS_INLINE floats interpolate(cell_corners cells, bool bilinear) {
    node_pairs top = cells.top, bottom = cells.bottom;
    floats s = x_of(cells.fractions);
    floats t = y_of(cells.fractions);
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

static ALWAYS_INLINE void store_step(rig_point *target, point_step points, size_t count) {
    if (G_LIKELY(count >= STEP_POINTS)) {
        EACH_VECTOR (v)
            store_floats(target + v * VECTOR_POINTS, points.vectors[v]);
        return;
    }
    EACH_VECTOR (v) {
        if (count > v * VECTOR_POINTS)
            store_points(target + v * VECTOR_POINTS, points.vectors[v], count - v * VECTOR_POINTS);
    }
}

// A vector of a task's points, of which some lie outside the grid.
typedef struct outliers {
    floats local;
    const point_task *task;
    size_t first;
} outliers;

_Static_assert(sizeof(cell_spots) <= SPOT_BYTES_PER_POINT * STEP_POINTS &&
                   sizeof(outliers) <= OUTLIER_BYTES_PER_POINT * VECTOR_POINTS,
               "a batch must have room for them");

void LANES_NAME(move_points)(const point_batch *batch);

// Writes the targets of those that are outside, and leaves the others.
void LANES_NAME(warp_outliers)(const point_batch *batch, const outliers *end);

#endif
