// The steps of plain.c, only where they are due.
#include "live2d/evaluate/incremental.h"

#include <string.h>

G_STATIC_ASSERT(offsetof(peg_state, draw_order) == VALUE_ORDER * sizeof(float));

static float mix_one_value(incremental_work *work, const kept_object *object, rig_value value) {
    return mix_value(work->rig, object->source, value, object->binding->mix.weights,
                     object->binding->mix.count, work->shapes);
}

static void set_draw_order(incremental_work *work, size_t object, int32_t order) {
    if (work->sorter.draw_orders[object] != order) {
        work->sorter.draw_orders[object] = order;
        work->order_changed = true;
    }
}

static void pose_part(incremental_work *work, uint32_t index) {
    kept_object *part = &work->objects[index];
    if (!decide_enabled(part)) {
        set_draw_order(work, index, ORDER_DISABLED);
        return;
    }
    incremental_find_shapes(work, part->source);
    set_draw_order(work, index, (int32_t)mix_one_value(work, part, VALUE_ORDER));
    float opacity = clamp_between(work->controls[work->rig->parameter_count + index], 0, 1) *
                    part->part->content_opacity;
    part->looks.multiply = quad_of(opacity);
    part->content_opacity = part->source->folder.offscreen == RIG_NONE ? opacity : 1;
}

// Every lane is treated as a draw order; only the last of the result is used.
static ALWAYS_INLINE int_quad whole_orders(quad values, float low, float high) {
    return __builtin_convertvector(clamp_quad(values + ORDER_SLACK, quad_of(low), quad_of(high)),
                                   int_quad);
}

static ALWAYS_INLINE quad with_last_of(quad values, quad other) {
    return choose_quad((int_quad){0, 0, 0, -1}, other, values);
}

static ALWAYS_INLINE paint_values shape_appearance(const incremental_work *work,
                                                   const rig_object *source, paint_values own) {
    value_bounds bounds = shaped_value_bounds(VALUE_ORDER);
    quad order = __builtin_convertvector(whole_orders(own.screen, -ORDER_LIMIT, ORDER_LIMIT), quad);
    quad screen =
        incremental_add_shapes(work, source, VALUE_SCREEN, with_last_of(own.screen, order));
    order = __builtin_convertvector(whole_orders(screen, bounds.low, bounds.high), quad);
    return (paint_values){
        saturate_quad(incremental_add_shapes(work, source, VALUE_OPACITY, own.multiply)),
        with_last_of(saturate_quad(screen), order)};
}

static void move_waiting_points(incremental_work *work) {
    if (work->batch_load == 0)
        return;
    work->kernels.move_points(&work->points);
    work->points.to_mix.end = work->points.to_mix.first;
    work->points.to_warp.end = work->points.to_warp.first;
    work->next_shape = work->batch_shapes;
    work->batch_load = 0;
    work->batch_numbers[false]++;
}

// Gives an object's task the blend shapes that are in effect.
static void list_shapes(incremental_work *work, kept_object *object) {
    const live2d_rig *rig = work->rig;
    const rig_object *source = object->source;
    incremental_find_shapes(work, source);
    const rig_point *const *keyforms =
        object->task.keyforms + rig->bindings[source->binding].keyform_count;
    object->task.shapes = work->next_shape;
    for (uint32_t s = 0; s < source->shape_count; s++) {
        const keyform_weight *terms = work->shapes[s].terms;
        if (work->shapes[s].factor != 0)
            *work->next_shape++ =
                (shape_points){{keyforms[terms[0].keyform], keyforms[terms[1].keyform]},
                               {terms[0].weight, terms[1].weight},
                               work->shapes[s].factor};
        keyforms += rig->shapes[source->first_shape + s].keyform_count;
    }
    object->task.shape_count = (uint32_t)(work->next_shape - object->task.shapes);
}

// Adds a warp's nodes or a mesh's vertices to the batch. Points that only follow a warp keep their
// places in its grid. Those whose own keyforms move use the batch's room, which is in cache.
static ALWAYS_INLINE void queue_points(incremental_work *work, kept_object *object) {
    if (work->batch_load >= BATCH_LOAD)
        move_waiting_points(work);
    point_task *task = &object->task;
    task->spots = work->batch_spots + (size_t)work->batch_load * SPOT_BYTES_PER_POINT;
    work->batch_load += object->load;
    if (object->has_shapes)
        list_shapes(work, object);
    if (task->kind >= MAP_TRIANGLES) {
        *work->points.to_warp.end++ = task;
        uint64_t changed_in = object->binding->changed_in;
        if (changed_in != work->pose_number && !object->has_shapes) {
            task->spots = object->own_spots;
            if (object->own_spots_of == changed_in && !task->has_outliers)
                return;
            object->own_spots_of = changed_in;
            task->has_outliers = false;
        }
    }
    const keyform_weight *weights = object->binding->mix.weights;
    for (uint32_t i = 0, count = object->binding->mix.count; i < count; i++)
        __builtin_prefetch(task->keyforms[weights[i].keyform]);
    *work->points.to_mix.end++ = task;
}

// Call this after queue_points, which finds the blend shapes.
static ALWAYS_INLINE paint_values mix_appearance(const incremental_work *work,
                                                 const kept_object *object, int32_t *order) {
    const kept_binding *binding = object->binding;
    *order = object->steady_order;
    if (*order >= 0 && binding->whole > 0)
        return own_appearance(work, (paint_values){.multiply = quad_of(binding->whole)});
    paint_values own = {0};
    const keyform_weight *weights = binding->mix.weights;
    for (uint32_t i = 0; i < binding->mix.count; i++)
        own = add_keyform(own, &object->keyforms[weights[i].keyform], weights[i].weight);
    if (object->has_shapes && object->source->shaped_values)
        own = shape_appearance(work, object->source, own);
    *order = whole_orders(own.screen, -ORDER_LIMIT, ORDER_LIMIT)[3];
    return own_appearance(work, own);
}

static ALWAYS_INLINE void pose_warp(incremental_work *work, kept_object *warp) {
    queue_points(work, warp);
    int32_t no_order = 0;
    paint_values own = mix_appearance(work, warp, &no_order);
    warp->looks = warp->task.kind == MAP_NONE ? own : inherit_appearance(own, warp->parent->looks);
    warp->scale = warp->parent->scale;
    warp->batch_number = work->batch_numbers[false];
}

static void write_disabled(peg_state *state) {
    *state = (peg_state){.multiply = {1, 1, 1}, .render_order = state->render_order};
}

static ALWAYS_INLINE void pose_mesh(incremental_work *work, kept_object *mesh, peg_state *state,
                                    size_t index) {
    if (!decide_enabled(mesh)) {
        memset(mesh->task.target, 0, mesh->task.point_count * sizeof(rig_point));
        write_disabled(state);
        set_draw_order(work, index, ORDER_DISABLED);
        return;
    }
    queue_points(work, mesh);
    int32_t order = 0;
    paint_values looks = mix_appearance(work, mesh, &order);
    float opacity = looks.multiply[0];
    if (mesh->task.kind != MAP_NONE) {
        looks = inherit_appearance(looks, mesh->parent->looks);
        opacity = looks.multiply[0];
        looks = (paint_values){saturate_quad(looks.multiply), saturate_quad(looks.screen)};
    }
    // Each quad holds one value besides a colour, which is then put right.
    store_quad(state, looks.multiply);
    store_quad(state->screen, looks.screen);
    state->opacity = opacity * mesh->part->content_opacity;
    state->draw_order = order;
    state->enabled = 1;
    state->visible = state->opacity != 0;
    set_draw_order(work, index, order);
}

// Glue works in place, so meshes that are not posed afresh must first get their own vertices back.
static void undo_glue(incremental_work *work, const kept_object *glue) {
    const rig_object *source = glue->source;
    rig_point *meshes[2] = {NULL, NULL};
    for (size_t side = 0; glue->enabled && side < 2; side++) {
        uint32_t mesh = source->glue.meshes[side];
        if (!schedule_is_due(&work->plan, DUE_MESHES, mesh - work->rig->meshes.first))
            meshes[side] = work->objects[mesh].task.target;
    }
    if (!meshes[0] && !meshes[1])
        return;
    const uint16_t *vertices = source->glue.vertices;
    for (size_t pair = source->glue.pair_count; pair-- > 0;) {
        for (size_t side = 0; side < 2; side++) {
            if (meshes[side])
                meshes[side][vertices[2 * pair + side]] = glue->task.target[2 * pair + side];
        }
    }
}

static void undo_due_glues(incremental_work *work) {
    const uint64_t *words = work->plan.due + work->plan.first_word[DUE_GLUES];
    for (uint32_t w = (rig_range_size(work->rig->glues) + 63) / 64; w-- > 0;) {
        for (uint64_t left = words[w]; left;) {
            uint32_t bit = 63 - (uint32_t)__builtin_clzll(left);
            left ^= (uint64_t)1 << bit;
            undo_glue(work, &work->objects[work->rig->glues.first + 64 * w + bit]);
        }
    }
}

static void pose_glue(incremental_work *work, kept_object *glue) {
    const rig_object *source = glue->source;
    const kept_object *mesh_a = &work->objects[source->glue.meshes[0]];
    const kept_object *mesh_b = &work->objects[source->glue.meshes[1]];
    glue->enabled = glue->binding->mix.count > 0 && mesh_a->enabled && mesh_b->enabled;
    if (!glue->enabled)
        return;
    if (glue->has_shapes)
        incremental_find_shapes(work, source);
    float intensity = mix_one_value(work, glue, VALUE_INTENSITY);
    rig_point *points_a = mesh_a->task.target;
    rig_point *points_b = mesh_b->task.target;
    rig_point *unglued = glue->task.target;
    const uint16_t *vertices = source->glue.vertices;
    const float *weights = source->glue.weights;
    for (size_t i = 0, end = 2 * (size_t)source->glue.pair_count; i < end; i += 2) {
        rig_point *a = &points_a[vertices[i]];
        rig_point *b = &points_b[vertices[i + 1]];
        quad pair = load_two_pairs(a, b), shares = load_two_pairs(weights + i, weights + i);
        store_quad(&unglued[i], pair);
        pair += (SHUFFLE_QUADS(pair, pair, 2, 3, 0, 1) - pair) *
                SHUFFLE_QUADS(shares, shares, 0, 0, 1, 1) * intensity;
        store_two_pairs(a, b, pair);
    }
}

static void pose_offscreen(incremental_work *work, kept_object *offscreen) {
    peg_state *state = &work->output.states[offscreen->source->drawable];
    if (!decide_enabled(offscreen)) {
        write_disabled(state);
        return;
    }
    incremental_find_shapes(work, offscreen->source);
    state->opacity =
        mix_one_value(work, offscreen, VALUE_OPACITY) * offscreen->part->looks.multiply[0];
    for (unsigned c = 0; c < 3; c++) {
        state->multiply[c] = mix_one_value(work, offscreen, VALUE_MULTIPLY + c);
        state->screen[c] = mix_one_value(work, offscreen, VALUE_SCREEN + c);
    }
    state->enabled = 1;
    state->visible = state->opacity != 0;
}

// An object that is being timed has a batch to itself.
static ALWAYS_INLINE void time_object(incremental_work *work, stopwatch *watch, uint32_t index) {
    if (watch && watch->objects)
        move_waiting_points(work);
    stopwatch_object(watch, index);
}

static ALWAYS_INLINE void pose_deformers(incremental_work *work, stopwatch *watch) {
    work->points.is_final = false;
    for (due_steps due = schedule_walk(&work->plan, DUE_DEFORMERS); next_due(&due);) {
        uint32_t index = work->plan.deformers[due.step];
        kept_object *deformer = &work->objects[index];
        bool in_rotation = deformer->task.kind == MAP_ROTATION;
        if (deformer->parent->batch_number == work->batch_numbers[in_rotation]) {
            (in_rotation ? incremental_turn_rotations : move_waiting_points)(work);
            stopwatch_skip(watch);
        }
        if (decide_enabled(deformer)) {
            if (deformer->kind == MAP_ROTATION)
                incremental_place_rotation(work, deformer);
            else
                pose_warp(work, deformer);
        }
        time_object(work, watch, index);
    }
    move_waiting_points(work);
    if (work->rotations.count > 0)
        incremental_turn_rotations(work);
}

static ALWAYS_INLINE void pose_meshes(incremental_work *work, stopwatch *watch) {
    work->points.is_final = true;
    uint32_t first = work->rig->meshes.first;
    kept_object *meshes = work->objects + first;
    peg_state *states = work->output.states;
    for (due_steps due = schedule_walk(&work->plan, DUE_MESHES); next_due(&due);) {
        pose_mesh(work, &meshes[due.step], &states[due.step], (size_t)first + due.step);
        time_object(work, watch, first + due.step);
    }
    move_waiting_points(work);
}

static ALWAYS_INLINE void evaluate_pose(incremental_work *work, const float *pose,
                                        stopwatch *watch) {
    const live2d_rig *rig = work->rig;
    schedule *plan = &work->plan;
    incremental_find_weights(work, pose);
    stopwatch_stage(watch, STAGE_WEIGHTS);
    for (due_steps due = schedule_walk(plan, DUE_PARTS); next_due(&due);) {
        pose_part(work, due.step);
        stopwatch_object(watch, due.step);
    }
    stopwatch_stage(watch, STAGE_PARTS);
    pose_deformers(work, watch);
    stopwatch_stage(watch, STAGE_DEFORMERS);
    undo_due_glues(work);
    stopwatch_stage(watch, STAGE_GLUE);
    pose_meshes(work, watch);
    stopwatch_stage(watch, STAGE_MESHES);
    for (due_steps due = schedule_walk(plan, DUE_GLUES); next_due(&due);) {
        pose_glue(work, &work->objects[rig->glues.first + due.step]);
        stopwatch_object(watch, rig->glues.first + due.step);
    }
    stopwatch_stage(watch, STAGE_GLUE);
    for (due_steps due = schedule_walk(plan, DUE_OFFSCREENS); next_due(&due);) {
        pose_offscreen(work, &work->objects[rig->offscreens.first + due.step]);
        stopwatch_object(watch, rig->offscreens.first + due.step);
    }
    if (work->order_changed)
        render_sorter_run(&work->sorter, rig, work->output.states);
    work->order_changed = false;
    memset(plan->due, 0, plan->word_count * sizeof *plan->due);
    stopwatch_stage(watch, STAGE_ORDER);
}

static void incremental_run(void *state, const float *poses, size_t count, pose_visitor *visit,
                            void *context) {
    incremental_work *work = state;
    for (size_t i = 0; i < count; i++) {
        evaluate_pose(work, poses + i * rig_control_count(work->rig), NULL);
        if (!visit(context, i))
            return;
    }
}

static void incremental_run_timed(void *state, const float *poses, size_t count, stopwatch *watch) {
    incremental_work *work = state;
    for (size_t i = 0; i < count; i++)
        evaluate_pose(work, poses + i * rig_control_count(work->rig), watch);
}

const evaluator incremental_evaluator = {incremental_bytes, incremental_create, incremental_run,
                                         incremental_run_timed};
