// The steps of plain.c, only where they are due.
#include "live2d/evaluate/incremental.h"

#include <string.h>

G_STATIC_ASSERT(offsetof(peg_state, draw_order) == VALUE_ORDER * sizeof(float));

static float mix_one_value(incremental_work *work, const kept_object *object, rig_value value) {
    return mix_value(work->rig, object->source, value, object->binding->weights,
                     object->binding->count, work->shapes);
}

static void set_draw_order(incremental_work *work, uint32_t object, int32_t order) {
    work->order_changed |= work->sorter.draw_orders[object] != order;
    work->sorter.draw_orders[object] = order;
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

static paint_values shape_appearance(const incremental_work *work, const rig_object *source,
                                     paint_values own) {
    value_bounds bounds = shaped_value_bounds(VALUE_ORDER);
    quad order = __builtin_convertvector(whole_orders(own.screen, -ORDER_LIMIT, ORDER_LIMIT), quad);
    quad screen =
        incremental_add_shapes(work, source, VALUE_SCREEN, with_last_of(own.screen, order));
    order = __builtin_convertvector(whole_orders(screen, bounds.low, bounds.high), quad);
    return (paint_values){
        saturate_quad(incremental_add_shapes(work, source, VALUE_OPACITY, own.multiply)),
        with_last_of(saturate_quad(screen), order)};
}

// For objects with blend shapes, or with more keyforms at once than a kernel takes.
static paint_values move_points_in_steps(incremental_work *work, const point_job *job,
                                         const kept_object *object) {
    const live2d_rig *rig = work->rig;
    const deform_kernels *kernels = &work->kernels;
    const rig_object *source = object->source;
    const kept_binding *binding = object->binding;
    uint32_t count = object->point_count, done = MIN(binding->count, KERNEL_MOST_WEIGHTS);
    paint_values own = kernels->move_points[MAP_NONE][__builtin_ctz(done)](
        &work->sum_job, object->keyforms, binding->weights, count, NULL, work->sum);
    for (; done < binding->count; done += KERNEL_MOST_WEIGHTS)
        own =
            kernels->add_keyforms(object->keyforms, binding->weights + done, count, own, work->sum);

    incremental_find_shapes(work, source);
    const rig_keyform *keyforms = object->keyforms + rig->bindings[source->binding].keyform_count;
    for (uint32_t s = 0; s < source->shape_count; s++) {
        if (work->shapes[s].factor != 0)
            kernels->add_shape(keyforms, &work->shapes[s], count, work->sum);
        keyforms += rig->shapes[source->first_shape + s].keyform_count;
    }
    kernels->move_points[object->parent->kind][0](job, &(rig_keyform){.points = work->sum},
                                                  &(keyform_weight){0, 1}, count,
                                                  &object->parent->map, object->points);
    return source->shaped_values ? shape_appearance(work, source, own) : own;
}

// Writes a warp's nodes or a mesh's vertices, and returns its own appearance.
static ALWAYS_INLINE paint_values move_points(incremental_work *work, const point_job *job,
                                              const kept_object *object) {
    const kept_binding *binding = object->binding;
    const kept_object *parent = object->parent;
    if (object->has_shapes || binding->count > KERNEL_MOST_WEIGHTS)
        return own_appearance(work, move_points_in_steps(work, job, object));
    point_kernel *kernel = work->kernels.move_points[parent->kind][__builtin_ctz(binding->count)];
    return own_appearance(work, kernel(job, object->keyforms, binding->weights, object->point_count,
                                       &parent->map, object->points));
}

static ALWAYS_INLINE void pose_warp(incremental_work *work, kept_object *warp) {
    paint_values own = move_points(work, &work->grid_job, warp);
    warp->looks =
        warp->parent->kind == MAP_NONE ? own : inherit_appearance(own, warp->parent->looks);
    warp->scale = warp->parent->scale;
}

static void write_disabled(peg_state *state) {
    *state = (peg_state){.multiply = {1, 1, 1}, .render_order = state->render_order};
}

static ALWAYS_INLINE void pose_mesh(incremental_work *work, uint32_t number) {
    uint32_t index = work->rig->meshes.first + number;
    kept_object *mesh = &work->objects[index];
    peg_state *state = &work->output.states[number];
    if (!decide_enabled(mesh)) {
        memset(mesh->points, 0, mesh->point_count * sizeof *mesh->points);
        write_disabled(state);
        set_draw_order(work, index, ORDER_DISABLED);
        return;
    }
    paint_values looks = move_points(work, &work->vertex_job, mesh);
    int32_t order = whole_orders(looks.screen, -ORDER_LIMIT, ORDER_LIMIT)[3];
    float opacity = looks.multiply[0];
    if (mesh->parent->kind != MAP_NONE) {
        looks = inherit_appearance(looks, mesh->parent->looks);
        opacity = looks.multiply[0];
        looks = (paint_values){saturate_quad(looks.multiply), saturate_quad(looks.screen)};
    }
    // Each quad holds one value besides a colour, which is then put right.
    memcpy(state, &looks, sizeof looks);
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
            meshes[side] = work->objects[mesh].points;
    }
    if (!meshes[0] && !meshes[1])
        return;
    const uint16_t *vertices = source->glue.vertices;
    for (size_t pair = source->glue.pair_count; pair-- > 0;) {
        for (size_t side = 0; side < 2; side++) {
            if (meshes[side])
                meshes[side][vertices[2 * pair + side]] = glue->points[2 * pair + side];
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
    glue->enabled = glue->binding->count > 0 && mesh_a->enabled && mesh_b->enabled;
    if (!glue->enabled)
        return;
    if (glue->has_shapes)
        incremental_find_shapes(work, source);
    float intensity = mix_one_value(work, glue, VALUE_INTENSITY);
    rig_point *points_a = mesh_a->points;
    rig_point *points_b = mesh_b->points;
    rig_point *unglued = glue->points;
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

static ALWAYS_INLINE void pose_deformers(incremental_work *work, stopwatch *watch) {
    uint32_t queued_wave = 0;
    for (due_steps due = schedule_walk(&work->plan, DUE_DEFORMERS); next_due(&due);) {
        uint32_t index = work->plan.deformers[due.step];
        kept_object *deformer = &work->objects[index];
        if (work->rotations.count > 0 && work->plan.waves[due.step] != queued_wave) {
            incremental_turn_rotations(work);
            stopwatch_skip(watch);
        }
        queued_wave = work->plan.waves[due.step];
        if (decide_enabled(deformer)) {
            if (deformer->kind == MAP_ROTATION)
                incremental_place_rotation(work, deformer);
            else
                pose_warp(work, deformer);
        }
        stopwatch_object(watch, index);
    }
    if (work->rotations.count > 0)
        incremental_turn_rotations(work);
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
    for (due_steps due = schedule_walk(plan, DUE_MESHES); next_due(&due);) {
        pose_mesh(work, due.step);
        stopwatch_object(watch, rig->meshes.first + due.step);
    }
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
