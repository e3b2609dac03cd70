// The vector work of the incremental evaluator: mixing keyforms and moving the result through a
// deformer in one pass, and the trigonometry of rotations.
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

// A few keyforms, ready to be summed. The count is a constant wherever this is used.
typedef struct term_list {
    const rig_point *points[KERNEL_MOST_WEIGHTS];
    floats weights[KERNEL_MOST_WEIGHTS];
} term_list;

// Fills `terms`, and adds their appearances to `sum`.
static ALWAYS_INLINE paint_values gather_terms(const rig_keyform *keyforms,
                                               const keyform_weight *weights, size_t count,
                                               paint_values sum, term_list *terms) {
    UNROLLED
    for (size_t i = 0; i < count; i++) {
        const rig_keyform *keyform = &keyforms[weights[i].keyform];
        terms->points[i] = keyform->points;
        terms->weights[i] = all(weights[i].weight);
        sum = add_keyform(sum, keyform, weights[i].weight);
    }
    return sum;
}

static ALWAYS_INLINE floats add_terms(floats sum, const term_list *terms, size_t count,
                                      size_t point) {
    UNROLLED
    for (size_t i = 0; i < count; i++)
        sum += terms->weights[i] * load_floats(terms->points[i] + point);
    return sum;
}

static ALWAYS_INLINE void warp_terms(const point_job *job, const term_list *terms, size_t count,
                                     size_t point_count, bool bilinear, const deformer_map *map,
                                     rig_point *target) {
    warp_vectors warp = warp_vectors_of(map);
    outliers *first_outside = job->outliers, *outside = first_outside;
    cell_spots *first = job->spots, *end = first;
    // Two loops, since the processor can overlap more rounds of each than of one long one.
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        floats local = add_terms(all(0), terms, count, p);
        if (G_UNLIKELY(!all_inside(local)))
            *outside++ = (outliers){local, target + p};
        find_cells(&warp, force_inside(local), end++);
    }
    floats flip = repeat_pair(&job->flip), zero = repeat_pair(&job->zero);
    for (const cell_spots *spots = first; spots < end; spots++, target += VECTOR_POINTS)
        store_floats(target, xor_floats(interpolate_cells(&warp, bilinear, spots), flip) + zero);
    if (outside != first_outside)
        LANES_NAME(warp_outliers)(map, first_outside, (size_t)(outside - first_outside), job);
}

static ALWAYS_INLINE void turn_terms(const point_job *job, const term_list *terms, size_t count,
                                     size_t point_count, bool turns, const deformer_map *map,
                                     rig_point *target) {
    floats flip = repeat_pair(&job->flip), zero = repeat_pair(&job->zero);
    floats x_axis = turns ? repeat_pair(&map->rotation.x_axis) : zero;
    floats y_axis = turns ? repeat_pair(&map->rotation.y_axis) : zero;
    floats origin = turns ? repeat_pair(&map->rotation.origin) : zero;
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        floats points = add_terms(all(0), terms, count, p);
        if (turns)
            points = x_axis * x_of(points) + y_axis * y_of(points) + origin;
        store_floats(target + p, xor_floats(points, flip) + zero);
    }
}

static ALWAYS_INLINE paint_values move_points(map_kind kind, size_t count, const point_job *job,
                                              const rig_keyform *keyforms,
                                              const keyform_weight *weights, uint32_t point_count,
                                              const deformer_map *map, rig_point *target) {
    term_list terms;
    paint_values sum = gather_terms(keyforms, weights, count, (paint_values){0}, &terms);
    floats neighbours = load_floats(target + point_count); // which the last vector spills over
    if (kind >= MAP_TRIANGLES)
        warp_terms(job, &terms, count, point_count, kind == MAP_BILINEAR, map, target);
    else
        turn_terms(job, &terms, count, point_count, kind == MAP_ROTATION, map, target);
    store_floats(target + point_count, neighbours);
    return sum;
}

#define DEFINE_KERNEL(kind, count)                                                                 \
    static paint_values move_##kind##_##count(const point_job *job, const rig_keyform *keyforms,   \
                                              const keyform_weight *weights, uint32_t point_count, \
                                              const deformer_map *map, rig_point *target) {        \
        return move_points(kind, count, job, keyforms, weights, point_count, map, target);         \
    }
#define DEFINE_KERNELS(kind)                                                                       \
    DEFINE_KERNEL(kind, 1) DEFINE_KERNEL(kind, 2) DEFINE_KERNEL(kind, 4) DEFINE_KERNEL(kind, 8)
#define KERNELS(kind) [kind] = {move_##kind##_1, move_##kind##_2, move_##kind##_4, move_##kind##_8}

DEFINE_KERNELS(MAP_NONE)
DEFINE_KERNELS(MAP_ROTATION)
DEFINE_KERNELS(MAP_TRIANGLES)
DEFINE_KERNELS(MAP_BILINEAR)

static paint_values add_keyforms(const rig_keyform *keyforms, const keyform_weight *weights,
                                 uint32_t point_count, paint_values sum, rig_point *points) {
    term_list terms;
    sum = gather_terms(keyforms, weights, KERNEL_MOST_WEIGHTS, sum, &terms);
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS)
        store_floats(points + p,
                     add_terms(load_floats(points + p), &terms, KERNEL_MOST_WEIGHTS, p));
    return sum;
}

static void add_shape(const rig_keyform *keyforms, const shape_weight *shape, uint32_t point_count,
                      rig_point *points) {
    const rig_point *first = keyforms[shape->terms[0].keyform].points;
    const rig_point *second = keyforms[shape->terms[1].keyform].points;
    float first_weight = shape->terms[0].weight;
    float second_weight = shape->terms[1].weight;
    float factor = shape->factor;
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        floats difference =
            first_weight * load_floats(first + p) + second_weight * load_floats(second + p);
        store_floats(points + p, load_floats(points + p) + factor * difference);
    }
}

static quad warp_two_points(const deformer_map *map, quad two) {
    floats local = REPEAT_BLOCK(floats, two[0], two[1], two[2], two[3]);
    if (all_inside(local)) {
        warp_vectors warp = warp_vectors_of(map);
        cell_spots spots;
        find_cells(&warp, local, &spots);
        return block_of(interpolate_cells(&warp, map->grid.bilinear, &spots), 0);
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

const deform_kernels LANES_NAME(deform_kernels) = {
    .list_changes = list_changes,
    .move_points = {KERNELS(MAP_NONE), KERNELS(MAP_ROTATION), KERNELS(MAP_TRIANGLES),
                    KERNELS(MAP_BILINEAR)},
    .add_keyforms = add_keyforms,
    .add_shape = add_shape,
    .warp_two_points = warp_two_points,
    .turn_rotations = turn_rotations};
