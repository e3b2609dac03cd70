#include "jmx/evaluate/instance.h"

#include "jmx/evaluate/clocks.h"
#include "simd/kernels.h"
#include "util/error.h"

size_t jmx_instance_bytes(const peg_model *model) {
    // Positions, and at most as much as cloth and drawing keep for each vertex.
    const size_t floats_per_vertex = 3 + 9 + 16;
    const jmx_rig *rig = model->rig;
    return sizeof(jmx_instance) + model->info.vertex_count * floats_per_vertex * sizeof(float) +
           2 * rig->joint_count * (sizeof(transform) + sizeof(skin_matrix)) +
           rig->mesh_count * (sizeof(draw_solid) + sizeof(draw_item));
}

bool jmx_create_instance(peg_instance *instance, peg_simd simd, peg_error *error) {
    const peg_model *model = instance->model;
    const jmx_rig *rig = model->rig;
    jmx_instance *work = instance->work = g_new0(jmx_instance, 1);
    work->rig = rig;
    work->kernel = simd_kernels_of(simd)->skin;
    selection_init(&work->chosen, model);
    skeleton_pose_init(&work->skeleton, rig);
    skeleton_pose_init(&work->cloth_skeleton, rig);
    effect_player_init(&work->effects, &work->chosen);
    work->pose = ARENA_NEW(&work->memory, float, model->info.control_count);
    work->vertices = ARENA_NEW(&work->memory, float, 3 * model->info.vertex_count);
    work->states = ARENA_NEW(&work->memory, peg_state, model->info.drawable_count);
    work->cloths = ARENA_NEW(&work->memory, cloth_state, rig->mesh_count);
    bool ok = work->pose && work->vertices && work->states && work->cloths;
    for (size_t i = 0; ok && i < rig->mesh_count; i++)
        ok = !bms_is_cloth(rig->meshes[i].file) ||
             cloth_init(&work->cloths[i], &rig->meshes[i], &work->memory);
    instance->frame = (peg_frame){work->vertices, work->states};
    return ok ||
           FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to pose it", rig->origin.path);
}

void jmx_destroy_instance(peg_instance *instance) {
    jmx_instance *work = instance->work;
    scene_clear(&work->scene);
    effect_player_clear(&work->effects);
    skeleton_pose_clear(&work->cloth_skeleton);
    skeleton_pose_clear(&work->skeleton);
    selection_clear(&work->chosen);
    arena_clear(&work->memory);
    g_free(work);
}

static peg_state neutral_state(size_t drawable, bool shown) {
    return (peg_state){.opacity = shown ? 1 : 0,
                       .multiply = {1, 1, 1},
                       .draw_order = (int32_t)drawable,
                       .render_order = (int32_t)drawable,
                       .enabled = shown,
                       .visible = shown};
}

bool jmx_begin_pose(peg_instance *instance, const float *pose, peg_error *error) {
    jmx_instance *work = instance->work;
    const peg_model *model = instance->model;
    const jmx_rig *rig = work->rig;
    if (!selection_matches(&work->chosen, pose)) {
        effect_player_rewind(&work->effects);
        for (size_t i = 0; i < rig->mesh_count; i++)
            work->cloths[i].started = false;
        if (!selection_make(&work->chosen, pose, error))
            return false;
    }
    instance->pose = memmove(work->pose, pose, model->info.control_count * sizeof *pose);
    work->time = (uint32_t)pose_whole(model, pose, CONTROL_TIME);
    effect_player_seek(&work->effects, work->time);
    for (size_t i = rig->mesh_count; i < model->info.drawable_count; i++)
        work->states[i] = neutral_state(i, false);
    return !work->chosen.cloth || cloth_check_time(rig, work->time, error);
}

static bool pose_joint(jmx_instance *work, size_t joint, G_GNUC_UNUSED peg_error *error) {
    skeleton_pose_joint(&work->skeleton, &work->chosen, joint, work->time, NULL);
    return true;
}

static bool skin_mesh(jmx_instance *work, size_t index, G_GNUC_UNUSED peg_error *error) {
    const jmx_mesh *mesh = &work->rig->meshes[index];
    skeleton_skin(&work->skeleton, mesh, work->kernel, false,
                  work->vertices + 3 * mesh->first_vertex);
    return true;
}

static bool drape_mesh(jmx_instance *work, size_t index, G_GNUC_UNUSED peg_error *error) {
    const jmx_mesh *mesh = &work->rig->meshes[index];
    if (work->chosen.cloth && bms_is_cloth(mesh->file))
        cloth_apply(&work->cloths[index], mesh,
                    &(cloth_host){&work->chosen, &work->cloth_skeleton, work->kernel}, work->time,
                    work->vertices + 3 * mesh->first_vertex);
    return true;
}

static bool colour_mesh(jmx_instance *work, size_t index, G_GNUC_UNUSED peg_error *error) {
    const surface *own = &work->chosen.surfaces[index];
    material_terms terms = clock_material(own->material, own->mtrl, work->time);
    peg_state *state = &work->states[index];
    *state = neutral_state(index, true);
    state->visible = !work->rig->meshes[index].is_replaced;
    state->opacity = state->visible ? terms.factor.w : 0;
    vec3_store(terms.diffuse, state->multiply);
    vec3_store(terms.ambient, state->screen);
    return true;
}

static bool play_source(jmx_instance *work, size_t source, peg_error *error) {
    if (!effect_player_advance(&work->effects, source, error)) {
        effect_player_rewind(&work->effects);
        return false;
    }
    size_t drawable = work->rig->mesh_count + work->rig->sources[source].effect;
    if (work->effects.sources[source].runs->len > 0)
        work->states[drawable] = neutral_state(drawable, true);
    return true;
}

static size_t count_joints(const jmx_rig *rig) {
    return rig->joint_count;
}

static size_t count_meshes(const jmx_rig *rig) {
    return rig->mesh_count;
}

static size_t count_sources(const jmx_rig *rig) {
    return rig->source_count;
}

static size_t joint_object(const jmx_rig *rig, size_t joint) {
    return rig->joints[joint].object;
}

static size_t mesh_object(const jmx_rig *rig, size_t mesh) {
    return rig->meshes[mesh].object;
}

static size_t source_object(const jmx_rig *rig, size_t source) {
    return rig->effects[rig->sources[source].effect].object;
}

const pose_stage pose_stages[POSE_STAGE_COUNT] = {
    [STAGE_BONES] = {"bones", count_joints, pose_joint, joint_object},
    [STAGE_SKINNING] = {"skinning", count_meshes, skin_mesh, mesh_object},
    [STAGE_CLOTH] = {"cloth", count_meshes, drape_mesh, mesh_object},
    [STAGE_MATERIALS] = {"materials", count_meshes, colour_mesh, mesh_object},
    [STAGE_EFFECTS] = {"effects", count_sources, play_source, source_object},
};

bool jmx_run_stage(jmx_instance *work, const pose_stage *stage, peg_error *error) {
    size_t count = stage->count(work->rig);
    for (size_t item = 0; item < count; item++) {
        if (!stage->run(work, item, error))
            return false;
    }
    return true;
}

bool jmx_evaluate(peg_instance *instance, const float *poses, size_t count,
                  peg_frame_visitor *visit, void *context, peg_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!jmx_begin_pose(instance, poses + i * instance->model->info.control_count, error))
            return false;
        for (size_t stage = 0; stage < POSE_STAGE_COUNT; stage++) {
            if (!jmx_run_stage(instance->work, &pose_stages[stage], error))
                return false;
        }
        if (!visit(context, i, &instance->frame))
            break;
    }
    return true;
}
