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

enum { MOST_HELD_TERMS = 8 };

// Where the first pass over a batch leaves work for the later ones.
typedef struct pending_work {
    cell_spots *spots;
    outliers *outside;
    floats flip, zero;
} pending_work;

// With a constant `held` other than 0, the task has just that many terms, and `terms` is a copy
// that stays in registers.
static ALWAYS_INLINE floats mix_terms(const point_task *task, const point_term *terms, size_t held,
                                      size_t first) {
    floats sum = all(0);
    if (held > 0) {
        UNROLLED
        for (size_t i = 0; i < held; i++)
            sum += terms[i].weight * load_floats(terms[i].points + first);
        return sum;
    }
    for (uint32_t i = 0; i < task->keyform_count; i++, terms++)
        sum += terms->weight * load_floats(terms->points + first);
    for (uint32_t i = 0; i < task->shape_count; i++, terms += 2)
        sum += terms->factor * (terms[0].weight * load_floats(terms[0].points + first) +
                                terms[1].weight * load_floats(terms[1].points + first));
    return sum;
}

// Finishes a task unless its map is a warp, for which it finds the cells.
static ALWAYS_INLINE void mix_task(const point_task *task, size_t held, pending_work *pending) {
    point_term copies[MOST_HELD_TERMS];
    UNROLLED
    for (size_t i = 0; i < held; i++)
        copies[i] = (point_term){.points = task->terms[i].points, .weight = task->terms[i].weight};
    const point_term *terms = held > 0 ? copies : task->terms;
    size_t count = task->point_count;
    if (task->kind >= MAP_TRIANGLES) {
        warp_vectors warp = warp_vectors_of(task->map);
        for (size_t p = 0; p < count; p += VECTOR_POINTS) {
            floats local = mix_terms(task, terms, held, p);
            if (G_UNLIKELY(!all_inside(local)))
                *pending->outside++ = (outliers){local, task, p};
            find_cells(&warp, force_inside(local), pending->spots++);
        }
        return;
    }
    rig_point *target = task->target;
    bool turns = task->kind == MAP_ROTATION;
    const affine_map *turn = &task->map->rotation;
    floats x_axis = repeat_pair(&turn->x_axis), y_axis = repeat_pair(&turn->y_axis);
    floats origin = repeat_pair(&turn->origin);
    for (size_t p = 0; p < count; p += VECTOR_POINTS) {
        floats points = mix_terms(task, terms, held, p);
        if (turns)
            points = x_axis * x_of(points) + y_axis * y_of(points) + origin;
        store_points(target + p, xor_floats(points, pending->flip) + pending->zero, count - p);
    }
}

static ALWAYS_INLINE void warp_task(const point_task *task, bool bilinear, pending_work *pending) {
    warp_vectors warp = warp_vectors_of(task->map);
    rig_point *target = task->target;
    for (size_t p = 0, count = task->point_count; p < count; p += VECTOR_POINTS) {
        floats points = interpolate_cells(&warp, bilinear, pending->spots++);
        store_points(target + p, xor_floats(points, pending->flip) + pending->zero, count - p);
    }
}

// An object is only a few vectors, and each is a long chain of loads and arithmetic. Cutting that
// chain into passes over the whole batch lets the processor work on several objects at once.
static void move_points(const point_batch *batch) {
    pending_work pending = {batch->spots, batch->outliers, repeat_pair(&batch->flip),
                            repeat_pair(&batch->zero)};
    const point_task *end = batch->tasks + batch->count;
    for (const point_task *task = batch->tasks; task < end; task++) {
        uint32_t held = task->shape_count == 0 ? task->keyform_count : 0;
        if (held == 2)
            mix_task(task, 2, &pending);
        else if (held == 4)
            mix_task(task, 4, &pending);
        else if (held == 1)
            mix_task(task, 1, &pending);
        else if (held == MOST_HELD_TERMS)
            mix_task(task, MOST_HELD_TERMS, &pending);
        else
            mix_task(task, 0, &pending);
    }
    pending.spots = batch->spots;
    for (const point_task *task = batch->tasks; task < end; task++) {
        if (task->kind == MAP_BILINEAR)
            warp_task(task, true, &pending);
        else if (task->kind == MAP_TRIANGLES)
            warp_task(task, false, &pending);
    }
    if (pending.outside != batch->outliers)
        LANES_NAME(warp_outliers)(batch, pending.outside);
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

const deform_kernels LANES_NAME(deform_kernels) = {.list_changes = list_changes,
                                                   .move_points = move_points,
                                                   .warp_two_points = warp_two_points,
                                                   .turn_rotations = turn_rotations};
