// Laying out the incremental evaluator's state.
#include "live2d/evaluate/incremental.h"

#include <math.h>

static size_t whole_vectors(size_t points) {
    return (points + POINT_PADDING - 1) / POINT_PADDING * POINT_PADDING;
}

typedef struct point_totals {
    size_t longest, nodes, glued, most_terms;
} point_totals;

static point_totals count_points(const live2d_rig *rig) {
    point_totals totals = {0};
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        totals.longest = MAX(totals.longest, whole_vectors(object->point_count));
        totals.most_terms =
            MAX(totals.most_terms, (size_t)rig->bindings[object->binding].keyform_count +
                                       2 * (size_t)object->shape_count);
        totals.nodes += object->kind == RIG_WARP ? whole_vectors(object->point_count) : 0;
        totals.glued += object->kind == RIG_GLUE ? 2 * object->glue.pair_count : 0;
    }
    return totals;
}

size_t incremental_bytes(const live2d_rig *rig) {
    point_totals totals = count_points(rig);
    size_t steps = (size_t)rig->object_count + rig->axis_count + rig->binding_count;
    return 2 * SCRATCH_BYTES_PER_POINT * (BATCH_POINTS + totals.longest) +
           (totals.nodes + totals.glued) * sizeof(rig_point) +
           (BATCH_TERMS + totals.most_terms) * sizeof(point_term) +
           rig->weight_count * sizeof(keyform_weight) + rig->object_count * sizeof(kept_object) +
           MIN(rig_control_count(rig), SCHEDULE_ROWS) * steps / 8;
}

static void link_objects(incremental_work *work, rig_point *nodes, rig_point *unglued) {
    const live2d_rig *rig = work->rig;
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *source = &rig->objects[i];
        kept_object *object = &work->objects[i];
        *object = (kept_object){
            .can_be_enabled = source->enabled,
            .has_shapes = source->shape_count > 0 || source->shaped_values,
            .point_count = source->point_count,
            .source = source,
            .keyforms = source->keyforms,
            .binding = &work->bindings[source->binding],
            .parent = source->deformer == RIG_NONE ? &work->root : &work->objects[source->deformer],
            .part = source->part == RIG_NONE ? &work->root : &work->objects[source->part]};
        if (source->kind == RIG_WARP) {
            object->kind = source->grid.bilinear ? MAP_BILINEAR : MAP_TRIANGLES;
            object->map = (deformer_map){.nodes = nodes, .grid = source->grid};
            object->points = nodes;
            object->point_count = (uint32_t)whole_vectors(source->point_count);
            nodes += object->point_count;
        } else if (source->kind == RIG_ROTATION) {
            object->kind = MAP_ROTATION;
        } else if (source->kind == RIG_MESH) {
            object->points = work->output.vertices + source->first_point;
        } else if (source->kind == RIG_GLUE) {
            object->points = unglued;
            unglued += 2 * source->glue.pair_count;
        }
    }
}

static void set_constants(incremental_work *work) {
    work->batch_numbers[false] = work->batch_numbers[true] = 1;
    int32_t colour = work->rig->version >= 4 ? -1 : 0;
    work->kept_multiply = (int_quad){-1, colour, colour, colour};
    work->kept_screen = (int_quad){colour, colour, colour, -1};
    work->neutral_multiply = (int_quad)quad_of(1) & ~work->kept_multiply;
    work->root = (kept_object){.kind = MAP_NONE, .scale = 1, .content_opacity = 1, .enabled = true};
    work->order_changed = true;
    // No pose holds this, so the first changes every control.
    for (size_t i = 0; i < rig_control_count(work->rig); i++)
        work->controls[i] = NAN;
}

void *incremental_create(const live2d_rig *rig, const deform_kernels *kernels,
                         evaluator_output output, arena *memory) {
    point_totals totals = count_points(rig);
    incremental_work *work = ARENA_NEW(memory, incremental_work, 1);
    keyform_weight *weights = ARENA_NEW(
        memory, keyform_weight, rig->weight_count + (size_t)LEAST_WEIGHT_ROOM * rig->binding_count);
    rig_point *nodes = ARENA_NEW(memory, rig_point, totals.nodes + POINT_PADDING);
    rig_point *unglued = ARENA_NEW(memory, rig_point, totals.glued);
    size_t most_points = BATCH_POINTS + totals.longest;
    point_batch points = {.tasks = ARENA_NEW(memory, point_task, BATCH_POINTS / POINT_PADDING),
                          .spots = arena_alloc(memory, most_points, SCRATCH_BYTES_PER_POINT),
                          .outliers = arena_alloc(memory, most_points, SCRATCH_BYTES_PER_POINT)};
    point_term *terms = ARENA_NEW(memory, point_term, BATCH_TERMS + totals.most_terms);
    if (!work || !weights || !nodes || !unglued || !points.tasks || !points.spots ||
        !points.outliers || !terms)
        return NULL;
    *work = (incremental_work){.kernels = *kernels,
                               .points = points,
                               .terms = terms,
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
        work->bindings[i].weights = weights;
        weights += MAX(rig->bindings[i].keyform_count, LEAST_WEIGHT_ROOM);
    }
    link_objects(work, nodes, unglued);
    set_constants(work);
    return work;
}
