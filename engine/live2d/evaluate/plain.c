// The reference evaluation, as docs/formats/moc3-evaluation.md describes it.
#include "live2d/evaluate/deform.h"
#include "live2d/evaluate/evaluator.h"
#include "live2d/evaluate/order.h"
#include "live2d/evaluate/weights.h"

#include <string.h>

typedef struct posed_object {
    bool enabled;
    // Opacity, colours and scale include the ancestors'. A part's opacity is its effective one.
    float values[VALUE_COUNT];
    deformer_map map;
} posed_object;

typedef struct plain_work {
    const live2d_rig *rig;
    evaluator_output output;
    float *parameters;
    keyform_weight *weights;
    uint32_t *weight_counts; // per binding
    shape_weight *shapes;
    posed_object *objects;
    rig_point *grid_points;
    render_sorter sorter;
} plain_work;

static size_t plain_bytes(const live2d_rig *rig) {
    return rig->weight_count * sizeof(keyform_weight) + rig->shape_count * sizeof(shape_weight) +
           rig->object_count * sizeof(posed_object) + rig->grid_point_count * sizeof(rig_point);
}

static void *plain_create(const live2d_rig *rig, G_GNUC_UNUSED const deform_kernels *kernels,
                          evaluator_output output, arena *memory) {
    plain_work *work = ARENA_NEW(memory, plain_work, 1);
    if (!work)
        return NULL;
    *work = (plain_work){.rig = rig,
                         .output = output,
                         .parameters = ARENA_NEW(memory, float, rig->parameter_count),
                         .weights = ARENA_NEW(memory, keyform_weight, rig->weight_count),
                         .weight_counts = ARENA_NEW(memory, uint32_t, rig->binding_count),
                         .shapes = ARENA_NEW(memory, shape_weight, rig->shape_count),
                         .objects = ARENA_NEW(memory, posed_object, rig->object_count),
                         .grid_points = ARENA_NEW(memory, rig_point, rig->grid_point_count)};
    bool ok = work->parameters && work->weights && work->weight_counts && work->shapes &&
              work->objects && work->grid_points && render_sorter_init(&work->sorter, rig, memory);
    return ok ? work : NULL;
}

static void find_weights(plain_work *work, const float *pose) {
    const live2d_rig *rig = work->rig;
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        work->parameters[i] = parameter_value(&rig->parameters[i], pose[i]);
    for (uint32_t i = 0; i < rig->binding_count; i++)
        work->weight_counts[i] = binding_weights(rig, &rig->bindings[i], work->parameters,
                                                 work->weights + rig->bindings[i].first_weight);
}

static bool holder_is_enabled(const plain_work *work, uint32_t object) {
    return object == RIG_NONE || work->objects[object].enabled;
}

// Finds an object's own values and points. Returns NULL if it is disabled.
static posed_object *mix_object(plain_work *work, uint32_t index, rig_point *points) {
    const live2d_rig *rig = work->rig;
    const rig_object *object = &rig->objects[index];
    posed_object *posed = &work->objects[index];
    const keyform_weight *weights = work->weights + rig->bindings[object->binding].first_weight;
    uint32_t count = work->weight_counts[object->binding];
    posed->enabled = object->enabled && count > 0 && holder_is_enabled(work, object->part) &&
                     holder_is_enabled(work, object->deformer);
    work->sorter.draw_orders[index] = ORDER_DISABLED;
    if (!posed->enabled)
        return NULL;

    for (uint32_t s = 0; s < object->shape_count; s++)
        work->shapes[s] =
            shape_weights(rig, &rig->shapes[object->first_shape + s], work->parameters);
    for (rig_value v = 0; v < VALUE_COUNT; v++)
        posed->values[v] = object->mixed_values >> v & 1
                               ? mix_value(rig, object, v, weights, count, work->shapes)
                               : rig_neutral_value(v);
    if (points)
        mix_points(rig, object, weights, count, work->shapes, points);
    work->sorter.draw_orders[index] = (int32_t)posed->values[VALUE_ORDER];
    return posed;
}

// What a part multiplies its content's opacity by. An offscreen applies it once, to the whole.
static float content_opacity(const plain_work *work, uint32_t part) {
    if (part == RIG_NONE || work->rig->objects[part].folder.offscreen != RIG_NONE)
        return 1;
    return work->objects[part].values[VALUE_OPACITY];
}

static void pose_part(plain_work *work, uint32_t index, float opacity) {
    posed_object *posed = mix_object(work, index, NULL);
    if (posed)
        posed->values[VALUE_OPACITY] =
            clamp_between(opacity, 0, 1) * content_opacity(work, work->rig->objects[index].part);
}

static void inherit(const posed_object *parent, float *values, rig_point *points, size_t count) {
    for (size_t v = VALUE_OPACITY; v < VALUE_SCREEN; v++)
        values[v] *= parent->values[v];
    for (size_t v = VALUE_SCREEN; v < VALUE_ORDER; v++)
        values[v] = values[v] + parent->values[v] - values[v] * parent->values[v];
    for (size_t i = 0; i < count; i++)
        points[i] = deform_point(&parent->map, points[i]);
}

static void pose_warp(plain_work *work, uint32_t index) {
    const rig_object *warp = &work->rig->objects[index];
    rig_point *nodes = work->grid_points + warp->first_point;
    posed_object *posed = mix_object(work, index, nodes);
    if (!posed)
        return;
    posed->map = (deformer_map){.nodes = nodes, .grid = warp->grid};
    posed->values[VALUE_SCALE] = 1;
    if (warp->deformer != RIG_NONE) {
        const posed_object *parent = &work->objects[warp->deformer];
        inherit(parent, posed->values, nodes, warp->point_count);
        posed->values[VALUE_SCALE] = parent->values[VALUE_SCALE];
    }
}

static void pose_rotation(plain_work *work, uint32_t index) {
    const rig_object *rotation = &work->rig->objects[index];
    posed_object *posed = mix_object(work, index, NULL);
    if (!posed)
        return;
    float *values = posed->values;
    rig_point local = {values[VALUE_X], values[VALUE_Y]};
    rig_point pivot = local;
    if (rotation->deformer != RIG_NONE) {
        const posed_object *parent = &work->objects[rotation->deformer];
        inherit(parent, values, &pivot, 1);
        values[VALUE_ANGLE] =
            inherit_angle(values[VALUE_ANGLE], probe_direction(&parent->map, local, pivot));
        values[VALUE_SCALE] *= parent->values[VALUE_SCALE];
    }
    uint32_t first_weight = work->rig->bindings[rotation->binding].first_weight;
    const rig_keyform *first = &rotation->keyforms[work->weights[first_weight].keyform];
    posed->map.rotation = rotation_map(pivot, rotation->base_angle + values[VALUE_ANGLE],
                                       values[VALUE_SCALE], first->flip_x, first->flip_y);
}

static void write_state(const posed_object *posed, peg_state *state) {
    *state = (peg_state){.multiply = {1, 1, 1}};
    if (!posed)
        return;
    state->opacity = posed->values[VALUE_OPACITY];
    memcpy(state->multiply, &posed->values[VALUE_MULTIPLY], sizeof state->multiply);
    memcpy(state->screen, &posed->values[VALUE_SCREEN], sizeof state->screen);
    state->draw_order = (int32_t)posed->values[VALUE_ORDER];
    state->enabled = 1;
    state->visible = state->opacity != 0;
}

static void pose_mesh(plain_work *work, uint32_t index) {
    const rig_object *mesh = &work->rig->objects[index];
    rig_point *vertices = work->output.vertices + mesh->first_point;
    posed_object *posed = mix_object(work, index, vertices);
    if (!posed) {
        memset(vertices, 0, mesh->point_count * sizeof *vertices);
    } else {
        if (mesh->deformer != RIG_NONE) {
            inherit(&work->objects[mesh->deformer], posed->values, vertices, mesh->point_count);
            for (size_t v = VALUE_MULTIPLY; v < VALUE_ORDER; v++)
                posed->values[v] = clamp_between(posed->values[v], 0, 1);
        }
        posed->values[VALUE_OPACITY] *= content_opacity(work, mesh->part);
        // Flipping y before the glue gives the same result as after. Adding 0 turns -0 into 0.
        float y_sign = work->rig->canvas.y_up ? 1 : -1;
        for (size_t i = 0; i < mesh->point_count; i++)
            vertices[i] = (rig_point){vertices[i].x + 0, vertices[i].y * y_sign + 0};
    }
    write_state(posed, &work->output.states[mesh->drawable]);
}

static void pose_glue(plain_work *work, uint32_t index) {
    const rig_object *objects = work->rig->objects;
    const uint32_t *meshes = objects[index].glue.meshes;
    const posed_object *posed = mix_object(work, index, NULL);
    if (posed && work->objects[meshes[0]].enabled && work->objects[meshes[1]].enabled)
        apply_glue(&objects[index], posed->values[VALUE_INTENSITY],
                   work->output.vertices + objects[meshes[0]].first_point,
                   work->output.vertices + objects[meshes[1]].first_point);
}

static void pose_offscreen(plain_work *work, uint32_t index) {
    const rig_object *offscreen = &work->rig->objects[index];
    posed_object *posed = mix_object(work, index, NULL);
    if (posed)
        posed->values[VALUE_OPACITY] *= work->objects[offscreen->part].values[VALUE_OPACITY];
    write_state(posed, &work->output.states[offscreen->drawable]);
}

static ALWAYS_INLINE void evaluate_pose(plain_work *work, const float *pose, stopwatch *watch) {
    const live2d_rig *rig = work->rig;
    find_weights(work, pose);
    stopwatch_stage(watch, STAGE_WEIGHTS);
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        pose_part(work, i, pose[rig->parameter_count + i]);
        stopwatch_object(watch, i);
    }
    stopwatch_stage(watch, STAGE_PARTS);
    for (uint32_t i = rig->deformers.first; i < rig->deformers.end; i++) {
        (rig->objects[i].kind == RIG_WARP ? pose_warp : pose_rotation)(work, i);
        stopwatch_object(watch, i);
    }
    stopwatch_stage(watch, STAGE_DEFORMERS);
    for (uint32_t i = rig->meshes.first; i < rig->meshes.end; i++) {
        pose_mesh(work, i);
        stopwatch_object(watch, i);
    }
    stopwatch_stage(watch, STAGE_MESHES);
    for (uint32_t i = rig->glues.first; i < rig->glues.end; i++) {
        pose_glue(work, i);
        stopwatch_object(watch, i);
    }
    stopwatch_stage(watch, STAGE_GLUE);
    for (uint32_t i = rig->offscreens.first; i < rig->offscreens.end; i++) {
        pose_offscreen(work, i);
        stopwatch_object(watch, i);
    }
    render_sorter_run(&work->sorter, rig, work->output.states);
    stopwatch_stage(watch, STAGE_ORDER);
}

static void plain_run(void *state, const float *poses, size_t count, pose_visitor *visit,
                      void *context) {
    plain_work *work = state;
    for (size_t i = 0; i < count; i++) {
        evaluate_pose(work, poses + i * rig_control_count(work->rig), NULL);
        if (!visit(context, i))
            return;
    }
}

static void plain_run_timed(void *state, const float *poses, size_t count, stopwatch *watch) {
    plain_work *work = state;
    for (size_t i = 0; i < count; i++)
        evaluate_pose(work, poses + i * rig_control_count(work->rig), watch);
}

const evaluator plain_evaluator = {plain_bytes, plain_create, plain_run, plain_run_timed};
