// The draw list: each resource's meshes in their order, then the effects.
#include "jmx/draw/shading.h"
#include "jmx/effect/solids.h"
#include "jmx/family.h"
#include "jmx/rig/states.h"

static void draw_part(jmx_instance *work, const peg_frame *frame, const jmx_part *part) {
    jmx_scene *scene = &work->scene;
    draw_solid *solids = scene_take(scene, part->mesh_count * sizeof *solids);
    if (!solids)
        return;
    bool two_passes = part->file->flags & BSR_TWO_PASSES;
    size_t count = 0;
    for (size_t mesh = part->first_mesh; mesh < part->first_mesh + part->mesh_count; mesh++) {
        if (!frame->states[mesh].visible)
            continue;
        draw_solid *solid = &solids[count++];
        if (!shade_mesh(work, frame, mesh, solid))
            return;
        if (two_passes)
            solid->cull = CULL_FRONT;
        scene_add(scene, solid);
    }
    for (size_t i = 0; two_passes && i < count; i++) {
        solids[i].cull = CULL_BACK;
        scene_add(scene, &solids[i]);
    }
}

bool jmx_draw(peg_instance *instance, draw_list *list, peg_error *error) {
    jmx_instance *work = instance->work;
    scene_begin(&work->scene, instance->model, camera_axes(instance->pose), error);
    for (size_t i = 0; i < work->rig->part_count; i++)
        draw_part(work, &instance->frame, &work->rig->parts[i]);
    effect_draw_all(&work->effects, instance->frame.states + work->rig->mesh_count, &work->scene);
    return scene_finish(&work->scene, list);
}
