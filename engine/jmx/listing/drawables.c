// The drawables, and which of them each object can change. Each effect file is a drawable without
// vertices, so that its textures are checked and a change in its pixels has an owner.
#include "base/digest.h"
#include "jmx/family.h"

// The textures of one drawable, each once.
typedef struct texture_set {
    bool *has;
    GArray *indices;
} texture_set;

static void include_texture(texture_set *set, size_t index) {
    if (index == PEG_NONE || set->has[index])
        return;
    set->has[index] = true;
    g_array_append_val(set->indices, index);
}

// Empties the set.
static void set_textures(peg_model *model, peg_drawable *drawable, texture_set *set) {
    size_t *textures = RIG_TABLE(model, size_t, set->indices->len);
    for (guint i = 0; i < set->indices->len; i++) {
        textures[i] = g_array_index(set->indices, size_t, i);
        set->has[textures[i]] = false;
    }
    drawable->textures = textures;
    drawable->texture_count = set->indices->len;
    g_array_set_size(set->indices, 0);
}

static bool applies_to(const mod_data *mod, size_t material) {
    return mod->material == -1 || (uint32_t)mod->material == material;
}

// Returns whether the mod samples anywhere but under the mesh's own UVs.
static bool include_mod(texture_set *set, const jmx_mod *mod, size_t material) {
    const mod_data *data = mod->data;
    if (!applies_to(data, material))
        return false;
    include_texture(set, mod->texture);
    if (data->kind == MOD_BUMP_ENV && material < data->env.texture_count)
        include_texture(set, mod->bump_textures[material]);
    return data->kind == MOD_TEX_ANI || mod->texture != PEG_NONE || data->kind == MOD_BUMP_ENV;
}

static void digest_aspects(uint64_t *digest, const peg_object *object) {
    digest_bytes(digest, &object->digests[PEG_ASPECT_APPEARANCE], sizeof(uint64_t));
    digest_bytes(digest, &object->digests[PEG_ASPECT_ANIMATION], sizeof(uint64_t));
}

// A weight shows only while a vertex's bones part, which may be in no frame that is checked.
static void digest_skinning(uint64_t *digest, const peg_model *model, const jmx_mesh *mesh) {
    const jmx_rig *rig = model->rig;
    for (size_t i = 0; i < mesh->file->vertex_count * mesh->weight_count; i++) {
        digest_text(digest, model->objects[rig->joints[mesh->weights[i].joint].object].id);
        digest_float(digest, mesh->weights[i].weight);
    }
}

static bool styles(const mod_data *mod, size_t material) {
    return mod->kind == MOD_ENV_MAP ||
           (mod->kind < MOD_SOUND && mod->kind != MOD_PARTICLE && applies_to(mod, material));
}

static peg_drawable describe_mesh(peg_model *model, const jmx_rig *rig, size_t index,
                                  texture_set *set) {
    const jmx_mesh *mesh = &rig->meshes[index];
    const jmx_part *part = &rig->parts[mesh->part];
    peg_drawable drawable = {.id = model->objects[mesh->object].id,
                             .object = mesh->object,
                             .first_vertex = mesh->first_vertex,
                             .vertex_count = mesh->file->vertex_count,
                             .uvs = mesh->file->uvs,
                             .indices = mesh->file->indices,
                             .index_count = mesh->file->index_count,
                             .is_replaced = mesh->is_replaced};
    digest_aspects(&drawable.style, &model->objects[mesh->object]);
    digest_skinning(&drawable.style, model, mesh);
    digest_int(&drawable.style, part->file->flags & BSR_TWO_PASSES);
    for (size_t i = 0; i < MAX(part->file->material_set_count, 1); i++) {
        size_t material = i < part->file->material_set_count
                              ? part->skins[i].mesh_materials[index - part->first_mesh]
                              : PEG_NONE;
        if (material != PEG_NONE) {
            include_texture(set, part->skins[i].materials[material].texture);
            digest_int(&drawable.style, part->skins[i].materials[material].data->flags);
        }
        for (size_t k = 0; k < part->mod_count; k++) {
            const jmx_mod *mod = &rig->mods[part->first_mod + k];
            drawable.uvs_move |= include_mod(set, mod, material);
            if (styles(mod->data, material))
                digest_aspects(&drawable.style, &model->objects[mod->object]);
        }
    }
    set_textures(model, &drawable, set);
    return drawable;
}

void publish_drawables(peg_model *model, const jmx_rig *rig) {
    g_autofree bool *has = g_new0(bool, model->textures->len);
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(size_t));
    texture_set set = {has, indices};
    model->info.drawable_count = rig->mesh_count + rig->effect_count;
    model->drawables = RIG_TABLE(model, peg_drawable, model->info.drawable_count);
    for (size_t i = 0; i < rig->mesh_count; i++)
        model->drawables[i] = describe_mesh(model, rig, i, &set);
    for (size_t i = 0; i < rig->effect_count; i++) {
        const jmx_effect *effect = &rig->effects[i];
        peg_drawable *drawable = &model->drawables[rig->mesh_count + i];
        *drawable = (peg_drawable){.id = model->objects[effect->object].id,
                                   .object = effect->object,
                                   .first_vertex = model->info.vertex_count,
                                   .uvs_move = true};
        for (size_t node = 0; node < effect->file->node_count; node++)
            include_texture(&set, effect->styles[node].texture);
        set_textures(model, drawable, &set);
        digest_aspects(&drawable->style, &model->objects[effect->object]);
    }
    for (size_t i = 0; i < rig->source_count; i++)
        digest_aspects(&model->drawables[rig->mesh_count + rig->sources[i].effect].style,
                       &model->objects[rig->mods[rig->sources[i].mod].object]);
}

static void reach_part(const jmx_rig *rig, size_t index, bool *reached) {
    const jmx_part *part = &rig->parts[index];
    for (size_t i = 0; i < part->mesh_count; i++)
        reached[part->first_mesh + i] = true;
    for (size_t i = 0; i < rig->source_count; i++) {
        if (rig->mods[rig->sources[i].mod].part == index)
            reached[rig->mesh_count + rig->sources[i].effect] = true;
    }
}

// `moved` says which joints the object moves itself.
static void reach_below_joints(const jmx_rig *rig, bool *moved, bool *reached) {
    for (size_t i = 0; i < rig->joint_count; i++)
        moved[i] |= rig->joints[i].parent != PEG_NONE && moved[rig->joints[i].parent];
    for (size_t i = 0; i < rig->mesh_count; i++) {
        const jmx_mesh *mesh = &rig->meshes[i];
        for (size_t k = 0; !reached[i] && k < mesh->file->vertex_count * mesh->weight_count; k++)
            reached[i] = moved[mesh->weights[k].joint] && mesh->weights[k].weight > 0;
    }
    for (size_t i = 0; i < rig->source_count; i++)
        reached[rig->mesh_count + rig->sources[i].effect] |= moved[rig->sources[i].joint];
}

static void reach_from_material(const jmx_part *part, size_t object, bool *reached) {
    for (size_t i = 0; i < part->file->material_set_count; i++) {
        const jmx_skin *skin = &part->skins[i];
        for (size_t k = 0; k < part->mesh_count; k++) {
            size_t material = skin->mesh_materials[k];
            if (material != PEG_NONE && skin->materials[material].object == object)
                reached[part->first_mesh + k] = true;
        }
    }
}

// The field that changed may be the very one that chose its material, or made its set exclusive,
// so a mod reaches all that it might have reached before.
static void reach_from_mod(const jmx_rig *rig, const jmx_mod *mod, bool *reached) {
    if (mod->data->kind < MOD_SOUND || mod->set->type == SET_ANIMATION)
        reach_part(rig, mod->part, reached);
}

static bool has_clip(const jmx_part *part, size_t object) {
    for (size_t i = 0; i < part->file->clip_count; i++) {
        if (part->clips[i].object == object)
            return true;
    }
    return false;
}

void jmx_mark_reach(const peg_model *model, size_t object, bool *reached) {
    const jmx_rig *rig = model->rig;
    bool is_compound = rig->compound && object == 0;
    for (size_t i = 0; i < model->info.drawable_count; i++)
        reached[i] |= is_compound || model->drawables[i].object == object;
    g_autofree bool *moved = g_new0(bool, rig->joint_count + 1);
    for (size_t i = 0; i < rig->joint_count; i++) // a track's target is its bone's very id
        moved[i] = rig->joints[i].object == object ||
                   model->objects[rig->joints[i].object].id == model->objects[object].target;
    for (size_t i = 0; i < rig->part_count; i++) {
        const jmx_part *part = &rig->parts[i];
        if (part->object == object || has_clip(part, object)) {
            moved[part->frame] = true;
            reach_part(rig, i, reached);
        }
        reach_from_material(part, object, reached);
    }
    for (size_t i = 0; i < rig->mod_count; i++) {
        if (rig->mods[i].object == object)
            reach_from_mod(rig, &rig->mods[i], reached);
    }
    reach_below_joints(rig, moved, reached);
}

void jmx_mark_vertices(const peg_model *model, size_t object, bool *carried) {
    const jmx_rig *rig = model->rig;
    bool is_bone = g_str_equal(model->objects[object].kind, "bone");
    g_autofree bool *below = g_new0(bool, rig->joint_count + 1);
    for (size_t i = 0; is_bone && i < rig->joint_count; i++) {
        const jmx_joint *joint = &rig->joints[i];
        below[i] = joint->object == object || (joint->parent != PEG_NONE && below[joint->parent]);
    }
    for (size_t i = 0; i < rig->mesh_count; i++) {
        const jmx_mesh *mesh = &rig->meshes[i];
        bool is_whole = mesh->object == object || rig->parts[mesh->part].object == object;
        for (size_t vertex = 0; vertex < mesh->file->vertex_count; vertex++) {
            float share = is_whole ? 1 : 0;
            for (size_t k = 0; k < mesh->weight_count; k++) {
                const skin_weight *pull = &mesh->weights[vertex * mesh->weight_count + k];
                share += below[pull->joint] ? pull->weight : 0;
            }
            carried[mesh->first_vertex + vertex] |= share >= 0.5F;
        }
    }
}
