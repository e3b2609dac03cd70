#include "jmx/effect/solids.h"

typedef struct particle_shape {
    const float *positions, *uvs;
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
} particle_shape;

static const particle_shape plate = {
    .positions = (const float[]){-0.5F, 0.5F, 0, 0.5F, 0.5F, 0, 0.5F, -0.5F, 0, -0.5F, -0.5F, 0},
    .uvs = (const float[]){0, 0, 1, 0, 1, 1, 0, 1},
    .vertex_count = 4,
    .indices = (const uint16_t[]){0, 1, 2, 0, 2, 3},
    .index_count = 6};

static mat3s along_velocity(vec3s velocity) {
    vec3s y = vec3_unit(velocity);
    vec3s z = glms_vec3_cross(y, vec3_of(0, 1, 0));
    if (!(glms_vec3_norm(z) > 1e-6F))
        return glms_mat3_identity();
    z = vec3_unit(z);
    return mat3_of_rows(glms_vec3_cross(y, z), y, z);
}

static mat3s view_basis(const particle *own, efp_action view, mat3s camera) {
    switch (view) {
    case EFP_VIEW_BILLBOARD:
        return camera;
    case EFP_VIEW_Y_BILLBOARD:
        return mat3_of_rows(camera.col[0], vec3_of(0, 1, 0), camera.col[2]);
    case EFP_VIEW_V_BILLBOARD:
        return along_velocity(own->velocity);
    default:
        return own->rotation;
    }
}

static void draw_particle(jmx_scene *scene, const particle *own, const particle_shape *shape,
                          mat3s basis, float scale, draw_solid solid) {
    size_t count = shape->vertex_count;
    float *positions = scene_take(scene, count * sizeof(vec3));
    float *colours = scene_take(scene, count * sizeof(vec4));
    float *uvs = scene_take(scene, count * sizeof(vec2));
    if (!positions || !colours || !uvs)
        return;
    mat3s turn = mat3_then(own->shape, basis);
    const float *rectangle = own->uv_rectangle.raw;
    for (size_t i = 0; i < count; i++) {
        vec3s arm = vec3_turn(glms_vec3_mul(vec3_at(shape->positions + 3 * i), own->scale), turn);
        scene_place(scene, glms_vec3_scale(glms_vec3_add(own->position, arm), scale),
                    positions + 3 * i);
        memcpy(colours + 4 * i, own->colour.raw, sizeof own->colour.raw);
        for (size_t axis = 0; axis < 2; axis++)
            uvs[2 * i + axis] = rectangle[axis] + shape->uvs[2 * i + axis] * rectangle[2 + axis];
    }
    solid.positions = positions;
    solid.colours = colours;
    solid.vertex_count = count;
    solid.indices = shape->indices;
    solid.index_count = shape->index_count;
    solid.stages[0].uvs = uvs;
    scene_add(scene, &solid);
}

static void draw_node(jmx_scene *scene, const effect_run *run, size_t index,
                      const effect_style *style) {
    const efp_node *node = &run->file->nodes[index];
    const node_population *population = &run->nodes[index];
    if (!style->drawn || !population->particles)
        return;
    draw_solid solid = style->states;
    solid.stages[0].image = scene_texture(scene, style->texture);
    if (node->render != EFP_RENDER_PLATE && node->render != EFP_RENDER_MESH) {
        for (const emitter *own = population->emitters; own; own = own->next)
            effect_draw_strip(scene, own, node->render, run->file->scale, &solid);
        return;
    }
    const bms_file *mesh = style->mesh;
    particle_shape shape = mesh ? (particle_shape){mesh->positions, mesh->uvs, mesh->vertex_count,
                                                   mesh->indices, mesh->index_count}
                                : plate;
    for (const particle *own = population->particles; own; own = own->next)
        draw_particle(scene, own, &shape, view_basis(own, node->view, scene->axes),
                      run->file->scale, solid);
}

void effect_draw_all(const effect_player *player, const peg_state *states, jmx_scene *scene) {
    const jmx_rig *rig = player->chosen->rig;
    for (size_t source = 0; source < rig->source_count; source++) {
        const jmx_effect *effect = &rig->effects[rig->sources[source].effect];
        const GPtrArray *runs = player->sources[source].runs;
        for (guint i = 0; states[rig->sources[source].effect].visible && i < runs->len; i++) {
            for (size_t node = 0; node < effect->file->node_count; node++)
                draw_node(scene, g_ptr_array_index(runs, i), node, &effect->styles[node]);
        }
    }
}
