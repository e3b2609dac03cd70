// Points outside a warp's grid: warp_outside of deform.c, for a vector of them.
#include "live2d/evaluate/warp_lanes.h"

typedef struct warp_frame {
    floats x_axis, y_axis, origin;
} warp_frame;

static ALWAYS_INLINE floats swap_coordinates(floats points) {
    return SHUFFLE_BLOCKS(points, points, 1, 0, 3, 2);
}

// The x of one and the y of the other.
static ALWAYS_INLINE floats combine(floats x, floats y) {
    return SHUFFLE_BLOCKS(x, y, 0, 5, 2, 7);
}

// Holds in both lanes of a point, or in neither.
static ALWAYS_INLINE lane_mask same_points(floats a, floats b) {
    floats difference = xor_floats(a, b);
    return ints_equal((ints)difference | (ints)swap_coordinates(difference), (ints){0});
}

static ALWAYS_INLINE lane_mask is_within_ring(floats coordinates) {
    return is_less(all(RING_LOW), coordinates) & is_less(coordinates, all(RING_HIGH));
}

static ALWAYS_INLINE floats in_frame(const warp_frame *frame, floats at) {
    return frame->origin + frame->x_axis * x_of(at) + frame->y_axis * y_of(at);
}

// A column and a row of the extended grid, for each point.
typedef struct grid_lines {
    floats numbers;
    floats nearest; // the numbers of the nearest real lines
    floats position;
} grid_lines;

static ALWAYS_INLINE grid_lines find_lines(const warp_vectors *warp, floats numbers) {
    floats nearest = min_floats(max_floats(numbers, all(0)), warp->cells);
    floats bound = choose(is_less(numbers, all(0)), all(RING_LOW), all(RING_HIGH));
    return (grid_lines){numbers, nearest,
                        choose(is_equal(nearest, numbers), nearest / warp->cells, bound)};
}

static ALWAYS_INLINE floats ring_nodes(const warp_vectors *warp, const warp_frame *frame,
                                       grid_lines columns, grid_lines rows) {
    floats nearest = combine(columns.nearest, rows.nearest);
    node_numbers numbers = {number_nodes(warp, to_whole(nearest), to_whole(nearest))};
    return choose(same_points(nearest, combine(columns.numbers, rows.numbers)),
                  load_node_pairs(warp->top, numbers.lanes).left,
                  in_frame(frame, combine(columns.position, rows.position)));
}

static ALWAYS_INLINE floats in_ring(const warp_vectors *warp, const warp_frame *frame,
                                    floats local) {
    floats one = all(1);
    lane_mask is_low = is_at_most(local, all(0));
    lane_mask is_high = is_at_most(one, local);
    floats scaled = force_inside(local) * warp->cells;
    floats cell = floor_floats(scaled);
    floats fraction = choose(is_low, (local - RING_LOW) * 0.5F,
                             choose(is_high, (local - one) * 0.5F, scaled - cell));
    cell = choose(is_low, -one, choose(is_high, warp->cells, cell));

    // Each triangle is spanned from its square corner, towards the opposite lines.
    lane_mask is_near = is_at_most(x_of(fraction) + y_of(fraction), one);
    grid_lines own = find_lines(warp, choose(is_near, cell, cell + one));
    grid_lines opposite = find_lines(warp, choose(is_near, cell + one, cell));
    floats share = choose(is_near, fraction, one - fraction);
    floats corner = ring_nodes(warp, frame, own, own);
    return corner + (ring_nodes(warp, frame, opposite, own) - corner) * x_of(share) +
           (ring_nodes(warp, frame, own, opposite) - corner) * y_of(share);
}

void LANES_NAME(warp_outliers)(const point_batch *batch, const outliers *end) {
    floats flip = repeat_pair(&batch->flip);
    for (const outliers *next = batch->outliers; next < end;) {
        const deformer_map *map = next->task->map;
        warp_vectors warp = warp_vectors_of(map);
        affine_map fitted = fit_warp_frame(&map->grid, map->nodes);
        warp_frame frame = {repeat_pair(&fitted.x_axis), repeat_pair(&fitted.y_axis),
                            repeat_pair(&fitted.origin)};
        for (; next < end && next->task->map == map; next++) {
            floats local = next->local;
            lane_mask is_near = is_within_ring(local) & is_within_ring(swap_coordinates(local));
            floats mapped = in_frame(&frame, local);
            if (lanes_where(is_near))
                mapped = choose(is_near, in_ring(&warp, &frame, local), mapped);
            rig_point *target = next->task->target + next->first;
            store_points(target,
                         choose(same_points(local, force_inside(local)), load_floats(target),
                                batch->is_final ? xor_floats(mapped, flip) + 0.0F : mapped),
                         next->task->point_count - next->first);
        }
    }
}
