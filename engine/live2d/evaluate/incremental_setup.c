// Laying out the incremental evaluator's state.
#include "live2d/evaluate/incremental.h"

#include <math.h>

static size_t whole_vectors(size_t points) {
    return (points + POINT_PADDING - 1) / POINT_PADDING * POINT_PADDING;
}

static size_t load_of(const rig_object *object) {
    return whole_vectors(MAX((size_t)object->point_count + object->shape_count, 1));
}

static size_t own_spot_bytes(const live2d_rig *rig, const rig_object *object) {
    bool is_warped =
        object->deformer != RIG_NONE && rig->objects[object->deformer].kind == RIG_WARP;
    return is_warped && object->shape_count == 0
               ? whole_vectors(object->point_count) * SPOT_BYTES_PER_POINT
               : 0;
}

static size_t own_point_count(const rig_object *object) {
    if (object->kind == RIG_GLUE)
        return whole_vectors(2 * (size_t)object->glue.pair_count);
    return object->kind == RIG_WARP ? whole_vectors(object->point_count) : 0;
}

typedef struct totals {
    size_t batch_load, batch_shapes, own_points, own_spot_bytes;
} totals;

static totals count_room(const live2d_rig *rig) {
    totals room = {.own_points = POINT_PADDING};
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        room.batch_load = MAX(room.batch_load, BATCH_LOAD + load_of(object));
        room.batch_shapes += object->shape_count;
        room.own_points += own_point_count(object);
        room.own_spot_bytes += own_spot_bytes(rig, object);
    }
    room.batch_shapes = MIN(room.batch_shapes, room.batch_load);
    return room;
}

size_t incremental_bytes(const live2d_rig *rig) {
    totals room = count_room(rig);
    size_t steps = (size_t)rig->object_count + rig->axis_count + rig->binding_count;
    return (SPOT_BYTES_PER_POINT + OUTLIER_BYTES_PER_POINT) * room.batch_load +
           room.batch_shapes * sizeof(shape_points) + room.own_points * sizeof(rig_point) +
           room.own_spot_bytes + rig->weight_count * sizeof(keyform_weight) +
           rig->object_count * sizeof(kept_object) +
           MIN(rig_control_count(rig), SCHEDULE_ROWS) * steps / 8;
}

static int32_t steady_order(const live2d_rig *rig, const rig_object *object) {
    uint32_t count = rig->bindings[object->binding].keyform_count;
    float order = count > 0 ? object->keyforms[0].values[VALUE_ORDER] : -1;
    bool is_steady = !object->shaped_values && order >= 0 && order <= MOST_STEADY_ORDER &&
                     order == floorf(order);
    for (uint32_t k = 0; is_steady && k < count; k++) {
        const float *values = object->keyforms[k].values;
        is_steady = values[VALUE_OPACITY] == 1 && values[VALUE_ORDER] == order;
        for (unsigned v = VALUE_MULTIPLY; v < VALUE_ORDER; v++)
            is_steady &= values[v] == rig_neutral_value(v);
    }
    return is_steady ? (int32_t)order : -1;
}

static void link_objects(incremental_work *work, rig_point *points, char *spots) {
    const live2d_rig *rig = work->rig;
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *source = &rig->objects[i];
        kept_object *object = &work->objects[i];
        *object = (kept_object){
            .can_be_enabled = source->enabled,
            .has_shapes = source->shape_count > 0 || source->shaped_values,
            .steady_order = steady_order(rig, source),
            .source = source,
            .keyforms = source->keyforms,
            .binding = &work->bindings[source->binding],
            .parent = source->deformer == RIG_NONE ? &work->root : &work->objects[source->deformer],
            .part = source->part == RIG_NONE ? &work->root : &work->objects[source->part],
            .load = (uint32_t)load_of(source),
            .own_spots = spots,
            .own_spots_of = UINT64_MAX};
        object->task = (point_task){
            .mix = &object->binding->mix,
            .keyforms = rig->keyform_points + (source->keyforms - rig->keyforms),
            .map = &object->parent->map,
            .target =
                source->kind == RIG_MESH ? work->output.vertices + source->first_point : points,
            .point_count = source->point_count,
            .kind = object->parent->kind};
        if (source->kind == RIG_WARP) {
            object->kind = source->grid.bilinear ? MAP_BILINEAR : MAP_TRIANGLES;
            object->map = (deformer_map){.nodes = points, .grid = source->grid};
        } else if (source->kind == RIG_ROTATION) {
            object->kind = MAP_ROTATION;
        }
        points += own_point_count(source);
        spots += own_spot_bytes(rig, source);
    }
}

static void set_constants(incremental_work *work) {
    work->batch_numbers[false] = work->batch_numbers[true] = 1;
    int32_t colour = work->rig->version >= 4 ? -1 : 0;
    work->kept_multiply = (int_quad){-1, colour, colour, colour};
    work->kept_screen = (int_quad){colour, colour, colour, -1};
    work->neutral_multiply = (int_quad)quad_of(1) & ~work->kept_multiply;
    work->root = (kept_object){.kind = MAP_NONE, .scale = 1, .content_opacity = 1, .enabled = true};
    work->points.flip = (rig_point){0, work->rig->canvas.y_up ? 0.0F : -0.0F};
    work->order_changed = true;
    // No pose holds this, so the first changes every control.
    for (size_t i = 0; i < rig_control_count(work->rig); i++)
        work->controls[i] = NAN;
}

void *incremental_create(const live2d_rig *rig, const deform_kernels *kernels,
                         evaluator_output output, arena *memory) {
    totals room = count_room(rig);
    incremental_work *work = ARENA_NEW(memory, incremental_work, 1);
    keyform_weight *weights = ARENA_NEW(
        memory, keyform_weight, rig->weight_count + (size_t)LEAST_WEIGHT_ROOM * rig->binding_count);
    rig_point *own_points = ARENA_NEW(memory, rig_point, room.own_points);
    char *own_spots = arena_alloc(memory, room.own_spot_bytes, 1);
    char *spots = arena_alloc(memory, room.batch_load, SPOT_BYTES_PER_POINT);
    void *outliers = arena_alloc(memory, room.batch_load, OUTLIER_BYTES_PER_POINT);
    point_task **to_mix = ARENA_NEW(memory, point_task *, BATCH_LOAD / POINT_PADDING);
    point_task **to_warp = ARENA_NEW(memory, point_task *, BATCH_LOAD / POINT_PADDING);
    shape_points *shapes = ARENA_NEW(memory, shape_points, room.batch_shapes);
    if (!work || !weights || !own_points || !own_spots || !spots || !outliers || !to_mix ||
        !to_warp || !shapes)
        return NULL;
    *work =
        (incremental_work){.kernels = *kernels,
                           .points = {{to_mix, to_mix}, {to_warp, to_warp}, .outliers = outliers},
                           .batch_shapes = shapes,
                           .next_shape = shapes,
                           .batch_spots = spots,
                           .rig = rig,
                           .output = output,
                           .controls = ARENA_NEW(memory, float, rig_control_count(rig)),
                           .changes = ARENA_NEW(memory, uint32_t, rig_control_count(rig)),
                           .parameters = ARENA_NEW(memory, float, rig->parameter_count),
                           .spots = ARENA_NEW(memory, key_spot, rig->axis_count),
                           .shape_axes = ARENA_NEW(memory, shape_weight, rig->shape_axis_count),
                           .shapes = ARENA_NEW(memory, shape_weight, rig->shape_count),
                           .limits = ARENA_NEW(memory, float, rig->limit_count),
                           .bindings = ARENA_NEW(memory, kept_binding, rig->binding_count),
                           .objects = ARENA_NEW(memory, kept_object, rig->object_count)};
    if (!work->controls || !work->changes || !work->parameters || !work->spots ||
        !work->shape_axes || !work->shapes || !work->limits || !work->bindings || !work->objects ||
        !schedule_init(&work->plan, rig, memory) || !render_sorter_init(&work->sorter, rig, memory))
        return NULL;
    for (uint32_t i = 0; i < rig->binding_count; i++) {
        work->bindings[i].mix.weights = weights;
        weights += MAX(rig->bindings[i].keyform_count, LEAST_WEIGHT_ROOM);
    }
    set_constants(work);
    link_objects(work, own_points, own_spots);
    return work;
}
