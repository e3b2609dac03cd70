// The incremental evaluator's table of kernels, and the small ones among them.
#include "live2d/evaluate/warp_lanes.h"
#include "simd/maths_lanes.h"
#include "simd/table_lanes.h"

#include <math.h>

static uint32_t list_changes(const float *before, const float *after, uint32_t count,
                             uint32_t *changes) {
    uint32_t found = 0, first = 0;
    for (; first + LANES <= count; first += LANES) {
        lane_mask same =
            ints_equal((ints)load_uints(before + first), (ints)load_uints(after + first));
        for (unsigned left = lanes_where(same) ^ ALL_LANES; left; left &= left - 1)
            changes[found++] = first + (uint32_t)__builtin_ctz(left);
    }
    for (; first < count; first++) {
        uint32_t bits[2];
        memcpy(&bits[0], before + first, sizeof *before);
        memcpy(&bits[1], after + first, sizeof *after);
        if (bits[0] != bits[1])
            changes[found++] = first;
    }
    return found;
}

static quad warp_two_points(const deformer_map *map, quad two) {
    floats local = REPEAT_BLOCK(floats, two[0], two[1], two[2], two[3]);
    if (all_inside(local)) {
        warp_vectors warp = warp_vectors_of(map);
        point_step step;
        EACH_VECTOR (v)
            step.vectors[v] = local;
        cell_spots spots;
        find_cells(&warp, step, &spots);
        return block_of(interpolate(load_corners(&warp, &spots, 0), map->grid.bilinear), 0);
    }
    rig_point first = deform_point(map, (rig_point){two[0], two[1]});
    rig_point second = deform_point(map, (rig_point){two[2], two[3]});
    return (quad){first.x, first.y, second.x, second.y};
}

static unsigned turn_rotations(rotation_batch *batch) {
    unsigned done = 0;
    for (uint32_t first = 0; first < batch->count; first += LANES) {
        floats x = load_floats(batch->direction_x + first);
        floats y = load_floats(batch->direction_y + first);
        floats turn = -MATHS_PI / 2 - atan2_floats(y, x);
        turn = choose(is_less(turn, all(-MATHS_PI)), turn + 2 * MATHS_PI, turn);
        floats angle = load_floats(batch->angle + first);
        angle = choose(ints_equal((ints)load_uints(batch->has_parent + first), (ints){0}), angle,
                       angle - turn * 180.0F / MATHS_PI);
        floats radians = (load_floats(batch->base_angle + first) + angle) * MATHS_PI / 180.0F;
        floats sines, cosines;
        sincos_floats(radians, &sines, &cosines);
        store_floats(batch->sine + first, sines);
        store_floats(batch->cosine + first, cosines);
        // A direction that is zero, or not a number, has made the angle NaN, which fails this too.
        done |= lanes_where(is_less(abs_floats(radians), all(MATHS_MODEST_ANGLE)) &
                            is_less(abs_floats(x) + abs_floats(y), all(INFINITY)))
                << first;
    }
    return done;
}

const deform_kernels LANES_NAME(deform_kernels) = {.list_changes = list_changes,
                                                   .move_points = LANES_NAME(move_points),
                                                   .warp_two_points = warp_two_points,
                                                   .turn_rotations = turn_rotations};
