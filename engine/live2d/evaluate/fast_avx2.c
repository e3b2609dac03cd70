// The steps of plain.c, with vectors, and only where they are due.
#include "live2d/evaluate/fast_avx2.h"

#include <string.h>

G_STATIC_ASSERT(offsetof(peg_state, draw_order) == VALUE_ORDER * sizeof(float));

static float mix_one_value(fast_work *work, const fast_object *object, rig_value value) {
    return mix_value(work->rig, object->source, value, object->binding->weights,
                     object->binding->count, work->shapes);
}

static void set_draw_order(fast_work *work, uint32_t object, int32_t order) {
    work->order_changed |= work->sorter.draw_orders[object] != order;
    work->sorter.draw_orders[object] = order;
}

static void pose_part(fast_work *work, uint32_t index) {
    fast_object *part = &work->objects[index];
    if (!decide_enabled(part)) {
        set_draw_order(work, index, ORDER_DISABLED);
        return;
    }
    fast_find_shapes(work, part->source);
    set_draw_order(work, index, (int32_t)mix_one_value(work, part, VALUE_ORDER));
    float opacity = clamp_between(work->controls[work->rig->parameter_count + index], 0, 1) *
                    part->part->content_opacity;
    part->looks = _mm256_set1_ps(opacity);
    part->content_opacity = part->source->folder.offscreen == RIG_NONE ? opacity : 1;
}

// Every lane is treated as a draw order; only that lane of the result is used.
static __m256i whole_orders(__m256 looks, float low, float high) {
    return _mm256_cvttps_epi32(
        clamp_vector(looks + ORDER_SLACK, _mm256_set1_ps(low), _mm256_set1_ps(high)));
}

// For objects with blend shapes, or with more keyforms at once than a kernel takes.
static __m256 move_points_in_steps(fast_work *work, const point_job *job,
                                   const fast_object *object) {
    const live2d_rig *rig = work->rig;
    const rig_object *source = object->source;
    __m256 looks = sum_keyforms(object->keyforms, object->binding->weights, object->binding->count,
                                object->point_count, job->scratch);
    fast_find_shapes(work, source);
    const rig_keyform *keyforms = object->keyforms + rig->bindings[source->binding].keyform_count;
    for (uint32_t s = 0; s < source->shape_count; s++) {
        if (work->shapes[s].factor != 0)
            add_shape(keyforms, &work->shapes[s], object->point_count, job->scratch);
        keyforms += rig->shapes[source->first_shape + s].keyform_count;
    }
    map_points(job, job->scratch, object->point_count, object->parent->kind, &object->parent->map,
               object->points);
    if (!source->shaped_values)
        return looks;

    __m256 order = _mm256_cvtepi32_ps(whole_orders(looks, -ORDER_LIMIT, ORDER_LIMIT));
    looks = fast_add_shapes(work, source, VALUE_OPACITY, _mm256_blend_ps(looks, order, LANE_ORDER));
    value_bounds bounds = shaped_value_bounds(VALUE_ORDER);
    order = _mm256_cvtepi32_ps(whole_orders(looks, bounds.low, bounds.high));
    return _mm256_blend_ps(clamp_vector(looks, _mm256_setzero_ps(), _mm256_set1_ps(1)), order,
                           LANE_ORDER);
}

// Writes a warp's nodes or a mesh's vertices, and returns its own looks.
static ALWAYS_INLINE __m256 move_points(fast_work *work, const point_job *job,
                                        const fast_object *object) {
    const fast_binding *binding = object->binding;
    const fast_object *parent = object->parent;
    __m256 looks = object->has_shapes || binding->count > KERNEL_MOST_WEIGHTS
                       ? move_points_in_steps(work, job, object)
                       : POINT_KERNELS[parent->kind][__builtin_ctz(binding->count)](
                             job, object->keyforms, binding->weights, object->point_count,
                             &parent->map, object->points);
    return _mm256_blendv_ps(looks, neutral_looks(), work->unmixed_lanes);
}

static ALWAYS_INLINE void pose_warp(fast_work *work, fast_object *warp) {
    __m256 looks = move_points(work, &work->grid_job, warp);
    warp->looks =
        warp->parent->kind == MAP_NONE ? looks : inherit_looks(looks, warp->parent->looks);
    warp->scale = warp->parent->scale;
}

static void write_disabled(peg_state *state) {
    *state = (peg_state){.multiply = {1, 1, 1}, .render_order = state->render_order};
}

static ALWAYS_INLINE void pose_mesh(fast_work *work, uint32_t number) {
    uint32_t index = work->rig->meshes.first + number;
    fast_object *mesh = &work->objects[index];
    peg_state *state = &work->output.states[number];
    if (!decide_enabled(mesh)) {
        memset(mesh->points, 0, mesh->point_count * sizeof *mesh->points);
        write_disabled(state);
        set_draw_order(work, index, ORDER_DISABLED);
        return;
    }
    // The last vector spills into the next mesh, which may not be due.
    rig_point *end = mesh->points + mesh->point_count;
    __m256 neighbours = load_points(end);
    __m256 looks = move_points(work, &work->vertex_job, mesh);
    store_points(end, neighbours);

    __m256i order = whole_orders(looks, -ORDER_LIMIT, ORDER_LIMIT);
    if (mesh->parent->kind != MAP_NONE) {
        looks = inherit_looks(looks, mesh->parent->looks);
        looks = _mm256_blend_ps(looks, clamp_vector(looks, _mm256_setzero_ps(), _mm256_set1_ps(1)),
                                LANES_COLOURS);
    }
    looks = _mm256_blend_ps(looks * mesh->part->content_opacity, looks, LANES_COLOURS);
    _mm256_storeu_ps((float *)state,
                     _mm256_blend_ps(looks, _mm256_castsi256_ps(order), LANE_ORDER));
    state->enabled = 1;
    state->visible = looks[VALUE_OPACITY] != 0;
    set_draw_order(work, index, _mm256_extract_epi32(order, VALUE_ORDER));
}

// Glue works in place, so meshes that are not posed afresh must first get their own vertices back.
static void undo_glue(fast_work *work, const fast_object *glue) {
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

static void undo_due_glues(fast_work *work) {
    const uint64_t *words = work->plan.due + work->plan.first_word[DUE_GLUES];
    for (uint32_t w = (rig_range_size(work->rig->glues) + 63) / 64; w-- > 0;) {
        for (uint64_t left = words[w]; left;) {
            uint32_t bit = 63 - (uint32_t)__builtin_clzll(left);
            left ^= (uint64_t)1 << bit;
            undo_glue(work, &work->objects[work->rig->glues.first + 64 * w + bit]);
        }
    }
}

static void pose_glue(fast_work *work, fast_object *glue) {
    const rig_object *source = glue->source;
    const fast_object *mesh_a = &work->objects[source->glue.meshes[0]];
    const fast_object *mesh_b = &work->objects[source->glue.meshes[1]];
    glue->enabled = glue->binding->count > 0 && mesh_a->enabled && mesh_b->enabled;
    if (!glue->enabled)
        return;
    if (glue->has_shapes)
        fast_find_shapes(work, source);
    float intensity = mix_one_value(work, glue, VALUE_INTENSITY);
    rig_point *points_a = mesh_a->points;
    rig_point *points_b = mesh_b->points;
    rig_point *unglued = glue->points;
    const uint16_t *vertices = source->glue.vertices;
    const float *weights = source->glue.weights;
    for (size_t i = 0, end = 2 * (size_t)source->glue.pair_count; i < end; i += 2) {
        rig_point *a = &points_a[vertices[i]];
        rig_point *b = &points_b[vertices[i + 1]];
        __m128 pair = _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadu_si64(a), _mm_loadu_si64(b)));
        _mm_storeu_ps(&unglued[i].x, pair);
        __m128 shares = _mm_castsi128_ps(_mm_loadu_si64(weights + i));
        pair += (_mm_shuffle_ps(pair, pair, _MM_SHUFFLE(1, 0, 3, 2)) - pair) *
                _mm_unpacklo_ps(shares, shares) * intensity;
        _mm_storeu_si64(a, _mm_castps_si128(pair));
        _mm_storeu_si64(b, _mm_castps_si128(_mm_movehl_ps(pair, pair)));
    }
}

static void pose_offscreen(fast_work *work, fast_object *offscreen) {
    peg_state *state = &work->output.states[offscreen->source->drawable];
    if (!decide_enabled(offscreen)) {
        write_disabled(state);
        return;
    }
    fast_find_shapes(work, offscreen->source);
    state->opacity = mix_one_value(work, offscreen, VALUE_OPACITY) * offscreen->part->looks[0];
    for (unsigned c = 0; c < 3; c++) {
        state->multiply[c] = mix_one_value(work, offscreen, VALUE_MULTIPLY + c);
        state->screen[c] = mix_one_value(work, offscreen, VALUE_SCREEN + c);
    }
    state->enabled = 1;
    state->visible = state->opacity != 0;
}

static ALWAYS_INLINE void pose_deformers(fast_work *work, stopwatch *watch) {
    uint32_t queued_wave = 0;
    for (due_steps due = schedule_walk(&work->plan, DUE_DEFORMERS); next_due(&due);) {
        uint32_t index = work->plan.deformers[due.step];
        fast_object *deformer = &work->objects[index];
        if (work->rotations.count > 0 && work->plan.waves[due.step] != queued_wave) {
            fast_flush_rotations(work);
            stopwatch_skip(watch);
        }
        queued_wave = work->plan.waves[due.step];
        if (decide_enabled(deformer)) {
            if (deformer->kind == MAP_ROTATION)
                fast_pose_rotation(work, deformer);
            else
                pose_warp(work, deformer);
        }
        stopwatch_object(watch, index);
    }
    if (work->rotations.count > 0)
        fast_flush_rotations(work);
}

static ALWAYS_INLINE void evaluate_pose(fast_work *work, const float *pose, stopwatch *watch) {
    const live2d_rig *rig = work->rig;
    schedule *plan = &work->plan;
    fast_find_weights(work, pose);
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

static void fast_run(void *state, const float *poses, size_t count, pose_visitor *visit,
                     void *context) {
    fast_work *work = state;
    for (size_t i = 0; i < count; i++) {
        evaluate_pose(work, poses + i * rig_control_count(work->rig), NULL);
        if (!visit(context, i))
            return;
    }
}

static void fast_run_timed(void *state, const float *poses, size_t count, stopwatch *watch) {
    fast_work *work = state;
    for (size_t i = 0; i < count; i++)
        evaluate_pose(work, poses + i * rig_control_count(work->rig), watch);
}

const evaluator fast_evaluator = {fast_bytes, fast_create, fast_run, fast_run_timed};
