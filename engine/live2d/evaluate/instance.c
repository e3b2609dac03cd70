#include "live2d/puppet.h"
#include "util/error.h"

#include <string.h>

static const evaluator *evaluator_for(peg_simd simd) {
    return simd_kernels_of(simd)->deform ? &incremental_evaluator : &plain_evaluator;
}

static size_t mask_mesh_count(const live2d_rig *rig) {
    size_t count = 0;
    for (uint32_t i = 0; i < rig->mask_set_count; i++)
        count += rig->mask_sets[i].count;
    return count;
}

// Each offscreen, and the model as a whole, opens and closes a layer.
static size_t most_draw_items(const live2d_rig *rig) {
    return (size_t)rig->drawable_count + rig_range_size(rig->offscreens) + 2;
}

size_t live2d_instance_bytes(const live2d_rig *rig) {
    return evaluator_for(peg_simd_best())->bytes(rig) + rig->vertex_count * sizeof(rig_point) +
           rig->drawable_count * sizeof(peg_state) + most_draw_items(rig) * sizeof(draw_item) +
           mask_mesh_count(rig) * sizeof(draw_mesh);
}

bool live2d_create_instance(peg_instance *instance, peg_simd simd, peg_error *error) {
    const live2d_rig *rig = &live2d_of(instance->model)->rig;
    live2d_instance *work = instance->work = g_new0(live2d_instance, 1);
    arena *memory = &work->memory;
    evaluator_output output = {ARENA_NEW(memory, rig_point, rig->vertex_count + POINT_PADDING),
                               ARENA_NEW(memory, peg_state, rig->drawable_count)};
    instance->frame = (peg_frame){(const float *)output.vertices, output.states};
    work->evaluator = evaluator_for(simd);
    work->evaluator_work =
        work->evaluator->create(rig, simd_kernels_of(simd)->deform, output, memory);
    work->last_pose = ARENA_NEW(memory, float, rig_control_count(rig));
    work->by_render_order = ARENA_NEW(memory, uint32_t, rig->drawable_count);
    work->open_layers = ARENA_NEW(memory, uint32_t, rig_range_size(rig->offscreens));
    work->items = ARENA_NEW(memory, draw_item, most_draw_items(rig));
    work->masks = ARENA_NEW(memory, draw_mask, rig->mask_set_count);
    work->mask_meshes = ARENA_NEW(memory, draw_mesh, mask_mesh_count(rig));
    if (output.vertices && output.states && work->evaluator_work && work->last_pose &&
        work->by_render_order && work->open_layers && work->items && work->masks &&
        work->mask_meshes)
        return true;
    return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to pose it",
                instance->model->info.rig_path);
}

void live2d_destroy_instance(peg_instance *instance) {
    live2d_instance *work = instance->work;
    arena_clear(&work->memory);
    g_free(work);
}

typedef struct batch {
    peg_instance *instance;
    const float *poses;
    peg_frame_visitor *visit;
    void *context;
} batch;

static bool visit_pose(void *context, size_t index) {
    const batch *run = context;
    peg_instance *instance = run->instance;
    instance->pose = run->poses + index * instance->model->info.control_count;
    return run->visit(run->context, index, &instance->frame);
}

bool live2d_evaluate(peg_instance *instance, const float *poses, size_t count,
                     peg_frame_visitor *visit, void *context, G_GNUC_UNUSED peg_error *error) {
    live2d_instance *work = instance->work;
    work->evaluator->run(work->evaluator_work, poses, count, visit_pose,
                         &(batch){instance, poses, visit, context});
    // The caller's poses serve during the batch; only the last one needs a copy.
    instance->pose = memmove(work->last_pose, instance->pose,
                             instance->model->info.control_count * sizeof *poses);
    return true;
}
