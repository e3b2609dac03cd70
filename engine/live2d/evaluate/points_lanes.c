// Mixing keyforms, and moving the result through a deformer.
#include "live2d/evaluate/warp_lanes.h"

enum { MOST_HELD_TERMS = 8 };

typedef struct point_term {
    const rig_point *points;
    float weight;
} point_term;

// What the passes over a batch share.
typedef struct batch_state {
    outliers *outside;
    bool is_final;
    floats flip;
} batch_state;

static ALWAYS_INLINE point_term term_of(const point_task *task, size_t index) {
    keyform_weight weight = task->mix->weights[index];
    return (point_term){task->keyforms[weight.keyform], weight.weight};
}

static ALWAYS_INLINE floats weigh(point_term term, size_t first, size_t vector) {
    return term.weight * load_floats(term.points + first + vector * VECTOR_POINTS);
}

// The task's first `held` terms are `terms`, which stay in registers. A sum may be -0 where plain
// C's, which starts from 0, is not.
static ALWAYS_INLINE point_step mix_terms(const point_task *task, const point_term *terms,
                                          size_t held, bool is_general, size_t first) {
    point_step sum;
    EACH_VECTOR (v)
        sum.vectors[v] = weigh(terms[0], first, v);
    UNROLLED
    for (size_t i = 1; i < held; i++)
        EACH_VECTOR (v)
            sum.vectors[v] += weigh(terms[i], first, v);
    for (size_t i = held; is_general && i < task->mix->count; i++)
        EACH_VECTOR (v)
            sum.vectors[v] += weigh(term_of(task, i), first, v);
    for (size_t i = 0; is_general && i < task->shape_count; i++) {
        const shape_points *shape = &task->shapes[i];
        point_term one = {shape->points[0], shape->weights[0]};
        point_term other = {shape->points[1], shape->weights[1]};
        EACH_VECTOR (v)
            sum.vectors[v] += shape->factor * (weigh(one, first, v) + weigh(other, first, v));
    }
    return sum;
}

static ALWAYS_INLINE floats last_step(floats points, const batch_state *state) {
    return state->is_final ? xor_floats(points, state->flip) + 0.0F : points;
}

// Leaves the vectors with points outside the grid for later, and moves those points inside for now.
static ALWAYS_INLINE point_step set_outliers_aside(point_task *task, size_t first, point_step local,
                                                   batch_state *state) {
    EACH_VECTOR (v) {
        floats points = local.vectors[v] + 0.0F;
        if (!all_inside(points) && first + v * VECTOR_POINTS < task->point_count) {
            *state->outside++ = (outliers){points, task, first + v * VECTOR_POINTS};
            task->has_outliers = true;
        }
        local.vectors[v] = force_inside(points);
    }
    return local;
}

// Finishes a task unless its map is a warp, for which it finds the cells. Unless `is_general`, it
// has a map, and no terms but the `held` ones.
static ALWAYS_INLINE void mix_task(point_task *task, size_t held, bool is_general,
                                   batch_state *state) {
    point_term terms[MOST_HELD_TERMS];
    UNROLLED
    for (size_t i = 0; i < held; i++)
        terms[i] = term_of(task, i);
    size_t count = task->point_count;
    if (task->kind >= MAP_TRIANGLES) {
        warp_vectors warp = warp_vectors_of(task->map);
        cell_spots *spots = task->spots;
        for (size_t p = 0; p < count; p += STEP_POINTS) {
            point_step local = mix_terms(task, terms, held, is_general, p);
            if (G_UNLIKELY(!step_is_inside(local)))
                local = set_outliers_aside(task, p, local, state);
            find_cells(&warp, local, spots++);
        }
        return;
    }
    rig_point *target = task->target;
    bool turns = !is_general || task->kind == MAP_ROTATION;
    const affine_map *turn = &task->map->rotation;
    floats x_axis = repeat_pair(&turn->x_axis), y_axis = repeat_pair(&turn->y_axis);
    floats origin = repeat_pair(&turn->origin);
    for (size_t p = 0; p < count; p += STEP_POINTS) {
        point_step step = mix_terms(task, terms, held, is_general, p);
        EACH_VECTOR (v) {
            floats points = state->is_final ? step.vectors[v] : step.vectors[v] + 0.0F;
            if (turns)
                points = x_axis * x_of(points) + y_axis * y_of(points) + origin;
            step.vectors[v] = last_step(points, state);
        }
        store_step(target + p, step, count - p);
    }
}

// Each vector's nodes are loaded while the one before is worked out.
static ALWAYS_INLINE void warp_task(const point_task *task, bool bilinear,
                                    const batch_state *state) {
    warp_vectors warp = warp_vectors_of(task->map);
    const cell_spots *spots = task->spots;
    rig_point *target = task->target;
    size_t left = task->point_count;
    if (left == 0)
        return;
    cell_corners next = load_corners(&warp, spots, 0);
    for (; left > STEP_POINTS; left -= STEP_POINTS, spots++) {
        EACH_VECTOR (v) {
            cell_corners cells = next;
            next = load_corners(&warp, spots + (v + 1) / STEP_VECTORS, (v + 1) % STEP_VECTORS);
            store_floats(target, last_step(interpolate(cells, bilinear), state));
            target += VECTOR_POINTS;
        }
    }
    if (left > VECTOR_POINTS) {
        cell_corners cells = next;
        next = load_corners(&warp, spots, STEP_VECTORS - 1);
        store_floats(target, last_step(interpolate(cells, bilinear), state));
        target += VECTOR_POINTS;
        left -= VECTOR_POINTS;
    }
    store_points(target, last_step(interpolate(next, bilinear), state), left);
}

// An object is only a few vectors, and each is a long chain of loads and arithmetic. Cutting that
// chain into passes over the whole batch lets the processor work on several objects at once.
static ALWAYS_INLINE void move_batch(const point_batch *batch, bool is_final) {
    batch_state state = {batch->outliers, is_final, repeat_pair(&batch->flip)};
    for (task_list left = batch->to_mix; left.first < left.end; left.first++) {
        point_task *task = *left.first;
        uint32_t held = task->shape_count == 0 && task->kind != MAP_NONE ? task->mix->count : 0;
        if (held == 2)
            mix_task(task, 2, false, &state);
        else if (held == 4)
            mix_task(task, 4, false, &state);
        else if (held == 1)
            mix_task(task, 1, false, &state);
        else if (held == MOST_HELD_TERMS)
            mix_task(task, MOST_HELD_TERMS, false, &state);
        else
            mix_task(task, 1, true, &state);
    }
    for (task_list left = batch->to_warp; left.first < left.end; left.first++) {
        if ((*left.first)->kind == MAP_BILINEAR)
            warp_task(*left.first, true, &state);
        else
            warp_task(*left.first, false, &state);
    }
    if (state.outside != batch->outliers)
        LANES_NAME(warp_outliers)(batch, state.outside);
}

void LANES_NAME(move_points)(const point_batch *batch) {
    if (batch->is_final)
        move_batch(batch, true);
    else
        move_batch(batch, false);
}
