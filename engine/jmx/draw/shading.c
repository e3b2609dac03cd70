#include "jmx/draw/shading.h"

#include "draw/numbers.h"
#include "jmx/evaluate/clocks.h"
#include "jmx/rig/states.h"

// The game takes these from its time of day.
#define AMBIENT_LIGHT 0.5F
#define DIFFUSE_LIGHT 0.6F
// The x and y of the direction towards the light.
#define LIGHT_SLOPE 0.7071F

enum { CUT_OUT_BELOW = 128 };

typedef struct shading {
    jmx_scene *scene;
    const bms_file *file;
    const surface *own;
    uint32_t time;
    const float *normals; // unit, in model space
    draw_solid *solid;
} shading;

static const draw_operation own_texture = {OPERATE_FIRST, STAGE_TEXTURE, STAGE_VERTEX};
static const draw_operation previous_stage = {OPERATE_FIRST, STAGE_PREVIOUS, STAGE_VERTEX};

static const float *map_uvs(const shading *job, uv_matrix by) {
    float *mapped = scene_take(job->scene, job->file->vertex_count * sizeof(vec2));
    for (size_t i = 0; mapped && i < job->file->vertex_count; i++) {
        float u = job->file->uvs[2 * i], v = job->file->uvs[2 * i + 1];
        mapped[2 * i] = by.a * u + by.c * v + by.e;
        mapped[2 * i + 1] = by.b * u + by.d * v + by.f;
    }
    return mapped;
}

static bool moves_stage(const shading *job, uint32_t stage) {
    return job->own->tex_ani && job->own->tex_ani->data->tex_ani.stage == stage;
}

static const float *moved_uvs(const shading *job) {
    return map_uvs(job, clock_tex_ani(job->own->tex_ani->data, job->time));
}

static const float *sphere_uvs(const shading *job) {
    float *uvs = scene_take(job->scene, job->file->vertex_count * sizeof(vec2));
    for (size_t i = 0; uvs && i < job->file->vertex_count; i++) {
        vec3s normal = vec3_turn(vec3_at(job->normals + 3 * i), job->scene->to_view);
        uvs[2 * i] = 0.5F + normal.x / 2;
        uvs[2 * i + 1] = 0.5F - normal.y / 2;
    }
    return uvs;
}

static const texture *material_texture(const shading *job) {
    return job->own->material ? scene_texture(job->scene, job->own->material->texture) : NULL;
}

static const float *material_uvs(const shading *job) {
    return moves_stage(job, 0) ? moved_uvs(job) : job->file->uvs;
}

static void set_factor(draw_solid *solid, vec4s factor) {
    for (size_t channel = 0; channel < 4; channel++)
        solid->factor[channel] = saturate(factor.raw[channel]);
}

static void shade_glow(const shading *job, const jmx_glow *glow, size_t index) {
    const glow_row *row = &glow->table->rows[index];
    const glow_style *style = &glow->styles[index];
    draw_solid *solid = job->solid;
    solid->stages[0] = (draw_stage){.image = scene_texture(job->scene, style->texture),
                                    .colour = {style->operations[0], STAGE_TEXTURE, STAGE_FACTOR},
                                    .alpha = own_texture};
    solid->stages[0].uvs = map_uvs(job, clock_glow_scroll(row, job->time));
    solid->stages[1] = (draw_stage){material_texture(job),
                                    job->file->uvs,
                                    {style->operations[1], STAGE_TEXTURE, STAGE_PREVIOUS},
                                    own_texture};
    solid->stage_count = 2;
    set_factor(solid, glms_vec4(clock_glow_colour(row, job->time), 1));
    solid->blends = false;
    solid->alpha_comparison = row->cuts_out ? COMPARE_GREATER : COMPARE_ALWAYS;
    solid->alpha_reference = 0;
}

// The sphere map comes first, since only the first stage can be bumped.
static void shade_sheen(const shading *job, const jmx_mod *mod) {
    draw_solid *solid = job->solid;
    bool is_metal = mod->data->kind == MOD_BUMP_ENV || mod->data->flags & ENV_METAL;
    // Without an image a stage reads white, and a missing sphere map is to be black.
    uint8_t sphere = mod->texture == PEG_NONE ? STAGE_TEXTURE | STAGE_COMPLEMENT : STAGE_TEXTURE;
    solid->stages[0] =
        (draw_stage){.image = scene_texture(job->scene, mod->texture),
                     .colour = {is_metal ? OPERATE_MODULATE : OPERATE_FIRST, sphere, STAGE_FACTOR},
                     .alpha = own_texture};
    solid->stages[0].uvs = sphere_uvs(job);
    solid->stages[1] = (draw_stage){.image = material_texture(job),
                                    .colour = {is_metal ? OPERATE_ADD_BY_ALPHA : mod->env_operation,
                                               STAGE_TEXTURE, STAGE_PREVIOUS},
                                    .alpha = own_texture};
    solid->stages[1].uvs = material_uvs(job);
    solid->stages[2] = (draw_stage){.colour = {OPERATE_MODULATE_2X, STAGE_PREVIOUS, STAGE_VERTEX},
                                    .alpha = previous_stage};
    solid->stage_count = is_metal ? 3 : 2;
    if (is_metal)
        set_factor(solid, glms_vec4(glms_vec3_broadcast(DIFFUSE_LIGHT), 1));
    else
        set_factor(solid, mod->data->env.combine == 0 ? colour_from_argb(mod->data->env.operand)
                                                      : glms_vec4_one());
}

static bool is_bumped(const surface *own) {
    const env_mod *env = own->bump_env ? &own->bump_env->data->env : NULL;
    return env && own->material_index < env->texture_count && env->textures[own->material_index];
}

static void shade_bumps(const shading *job, const jmx_mod *mod) {
    shade_sheen(job, mod);
    draw_bump *bump = &job->solid->bump;
    bump->heights = scene_texture(job->scene, mod->bump_textures[job->own->material_index]);
    bump->uvs = job->file->uvs;
    memcpy(bump->matrix, mod->data->env.bump, sizeof bump->matrix);
}

static bool reads_factor(draw_operation operation) {
    return operation.operation == OPERATE_MIX_BY_FACTOR ||
           (operation.first & STAGE_FACTOR) == STAGE_FACTOR ||
           (operation.second & STAGE_FACTOR) == STAGE_FACTOR;
}

static void shade_two_textures(const shading *job, const jmx_mod *mod) {
    draw_solid *solid = job->solid;
    draw_stage *first = &solid->stages[0], *second = &solid->stages[1];
    const multi_tex_mod *data = &mod->data->multi_tex;
    *second =
        (draw_stage){.colour = {data->mode == 0 ? OPERATE_MIX_BY_FACTOR : OPERATE_MIX_BY_TEXTURE,
                                STAGE_TEXTURE, STAGE_PREVIOUS},
                     .alpha = previous_stage};
    if (mod->data->kind == MOD_MULTI_TEX) {
        first->image = material_texture(job);
        first->uvs = material_uvs(job);
        second->image = scene_texture(job->scene, mod->texture);
        second->uvs = moves_stage(job, 1) ? moved_uvs(job) : map_uvs(job, (uv_matrix){0});
    } else {
        first->image = scene_texture(job->scene, mod->texture);
        first->uvs = moves_stage(job, 0) ? moved_uvs(job) : sphere_uvs(job);
        second->image = material_texture(job);
        second->uvs = job->file->uvs;
    }
    solid->stage_count = 2;
    // Direct3D has one constant for all stages. A Mtrl that reads it keeps it.
    if (!reads_factor(first->colour) && !reads_factor(first->alpha))
        set_factor(solid, colour_from_argb(data->factor));
}

static draw_solid choose_states(const surface *own, bool night) {
    if (own->mtrl)
        return own->mtrl->states;
    draw_solid solid = states_plain();
    uint32_t flags = own->material ? own->material->data->flags : 0;
    if (flags & BMT_TWO_SIDED)
        solid.cull = CULL_NONE;
    if (night && flags & BMT_SELF_LIT)
        solid.stages[0].colour = own_texture;
    if (own->cutting_env_map) {
        if (own->cutting_env_map->data->flags & ENV_CUTS_OUT)
            solid.alpha_comparison = COMPARE_GREATER;
    } else if (flags & BMT_ALPHA_TEST) {
        solid.alpha_comparison = COMPARE_AT_LEAST;
        solid.alpha_reference = CUT_OUT_BELOW;
    }
    return solid;
}

static void pose_normals(const jmx_instance *work, const jmx_mesh *mesh, float *normals) {
    const bms_file *file = mesh->file;
    bool is_cloth = work->chosen.cloth && bms_is_cloth(file);
    skeleton_skin(&work->skeleton, mesh, work->kernel, true, normals);
    for (size_t i = 0; i < file->vertex_count; i++) {
        const float *normal = is_cloth && !file->cloth.vertices[i].pinned ? file->normals : normals;
        vec3_store(vec3_unit(vec3_at(normal + 3 * i)), normals + 3 * i);
    }
}

static void light(const material_terms *terms, const float *normals, size_t count, float *colours) {
    vec3s ambient = glms_vec3_scale(terms->ambient, AMBIENT_LIGHT);
    vec3s diffuse = glms_vec3_scale(terms->diffuse, DIFFUSE_LIGHT);
    for (size_t i = 0; i < count; i++) {
        float facing = (normals[3 * i] + normals[3 * i + 1]) * LIGHT_SLOPE;
        vec3s lit = vec3_along(ambient, diffuse, facing > 0 ? facing : 0);
        for (size_t channel = 0; channel < 3; channel++)
            colours[4 * i + channel] = saturate(lit.raw[channel]);
        colours[4 * i + 3] = 1;
    }
}

bool shade_mesh(jmx_instance *work, const peg_frame *frame, size_t index, draw_solid *solid) {
    const jmx_mesh *mesh = &work->rig->meshes[index];
    const surface *own = &work->chosen.surfaces[index];
    jmx_scene *scene = &work->scene;
    size_t count = mesh->file->vertex_count;
    float *positions = scene_take(scene, count * sizeof(vec3));
    float *normals = scene_take(scene, count * sizeof(vec3));
    float *colours = scene_take(scene, count * sizeof(vec4));
    if (!positions || !normals || !colours)
        return false;
    for (size_t i = 0; i < count; i++)
        scene_place(scene, vec3_at(frame->vertices + 3 * (mesh->first_vertex + i)),
                    positions + 3 * i);
    material_terms terms = clock_material(own->material, own->mtrl, work->time);
    terms.factor.w = frame->states[index].opacity;
    terms.diffuse = vec3_at(frame->states[index].multiply);
    terms.ambient = vec3_at(frame->states[index].screen);
    pose_normals(work, mesh, normals);
    light(&terms, normals, count, colours);

    *solid = choose_states(own, work->chosen.night);
    solid->positions = positions;
    solid->colours = colours;
    solid->vertex_count = count;
    solid->indices = mesh->file->indices;
    solid->index_count = frame->states[index].visible ? mesh->file->index_count : 0;
    set_factor(solid, terms.factor);

    shading job = {scene, mesh->file, own, work->time, normals, solid};
    if (work->chosen.glow_row != PEG_NONE) {
        shade_glow(&job, &work->rig->glow, work->chosen.glow_row);
    } else if (own->env_map) {
        shade_sheen(&job, own->env_map);
    } else if (is_bumped(own)) {
        shade_bumps(&job, own->bump_env);
    } else if (own->multi_tex) {
        shade_two_textures(&job, own->multi_tex);
    } else {
        solid->stages[0].image = material_texture(&job);
        solid->stages[0].uvs = material_uvs(&job);
    }
    return !scene->failed;
}
