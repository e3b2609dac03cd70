#include "jmx/load/assemble.h"

#include "files/names.h"
#include "jmx/load/holder.h"
#include "util/error.h"

enum {
    MAX_PARTS = 64,
    MAX_MESHES = 1024,
    MAX_TRIANGLES = 8000000,
    MAX_SKINS = 16,
    MAX_MATERIALS = 1024,
    MAX_CLIPS = 4096,
    MAX_GROUPS = 1024,
    MAX_ACTIONS = 16384,
    MAX_JOINTS = 4096,
};

static const warning_kind material_missing = {
    "material-missing", PEG_WARNING, "name a material of the .bmt; the first is used instead"};
static const warning_kind bone_missing = {
    "bone-missing", PEG_WARNING, "add the bone to the skeleton; what hangs on it does not move"};
static const warning_kind clip_missing = {"clip-index", PEG_WARNING,
                                          "name a clip of the resource's list, or -1 for none"};

static asset_link in_data(const jmx_origin *from, const char *reference) {
    return (asset_link){GAME_DATA, reference, from};
}

static bool read_part(jmx_assets *assets, const jmx_rig *rig, const char *reference,
                      jmx_part *part) {
    part->file =
        assets_read(assets, ASSET_RESOURCE, in_data(&rig->origin, reference), &part->origin);
    return part->file != NULL;
}

static bool read_compound(jmx_assets *assets, jmx_rig *rig) {
    const cpd_file *file = rig->compound;
    if (!assets_within_limit(assets, file->resource_count, MAX_PARTS, "resources"))
        return false;
    for (size_t i = 0; i < file->resource_count; i++) {
        jmx_part *part = &rig->parts[rig->part_count];
        part->is_worn = rig->part_count > 0 && file->type == CPD_CHARACTER;
        rig->part_count += read_part(assets, rig, file->resources[i], part);
    }
    read_part(assets, rig, file->collision, &rig->compound_collision);
    return true;
}

static bool read_items(jmx_assets *assets, const game_roots *roots, jmx_rig *rig) {
    for (size_t i = 0; roots->worn && roots->worn[i]; i++) {
        if (!assets_within_limit(assets, rig->part_count + 1, MAX_PARTS, "resources"))
            return false;
        jmx_part item = {.is_worn = rig->part_count > 0};
        item.file = assets_read_item(assets, roots, roots->worn[i], &item.origin);
        if (item.file)
            rig->parts[rig->part_count++] = item;
    }
    return true;
}

static rig_kind kind_of_model(const char *path) {
    if (name_ends_with(path, ".efp") || name_ends_with(path, ".bms"))
        return name_ends_with(path, ".efp") ? RIG_EFFECT : RIG_MESH;
    return name_ends_with(path, ".cpd") ? RIG_COMPOUND : RIG_RESOURCE;
}

static bool read_resources(jmx_assets *assets, const game_roots *roots, jmx_rig *rig) {
    static const asset_kind formats[] = {[RIG_RESOURCE] = ASSET_RESOURCE,
                                         [RIG_COMPOUND] = ASSET_COMPOUND,
                                         [RIG_EFFECT] = ASSET_EFFECT,
                                         [RIG_MESH] = ASSET_MESH};
    rig->kind = kind_of_model(assets->model_path);
    const void *file = assets->own_file =
        assets_open(assets, roots, formats[rig->kind], &rig->origin);
    if (assets->failed)
        return false;
    rig->parts = RIG_TABLE(assets->model, jmx_part,
                           rig->kind == RIG_COMPOUND || roots->worn ? MAX_PARTS : 1);
    if (rig->kind == RIG_COMPOUND) {
        rig->compound = file;
        return read_compound(assets, rig) && read_items(assets, roots, rig);
    }
    rig->parts[rig->part_count++] =
        (jmx_part){.file = rig->kind == RIG_RESOURCE ? file : holder_of_lone_file(rig->kind),
                   .origin = rig->origin};
    return read_items(assets, roots, rig);
}

static bool check_sizes(jmx_assets *assets, const jmx_rig *rig, size_t *mesh_count) {
    size_t skins = 0, clips = 0, groups = 0, actions = 0;
    for (size_t i = 0; i < rig->part_count; i++) {
        const bsr_file *file = rig->parts[i].file;
        *mesh_count += file->mesh_count;
        skins = MAX(skins, file->material_set_count);
        clips += file->clip_count;
        groups += file->group_count + file->mesh_group_count;
        for (size_t k = 0; k < file->group_count; k++)
            actions += file->groups[k].action_count;
    }
    return assets_within_limit(assets, *mesh_count, MAX_MESHES, "meshes") &&
           assets_within_limit(assets, skins, MAX_SKINS, "material sets") &&
           assets_within_limit(assets, clips, MAX_CLIPS, "clips") &&
           assets_within_limit(assets, groups, MAX_GROUPS, "groups") &&
           assets_within_limit(assets, actions, MAX_ACTIONS, "actions");
}

static void read_collision(jmx_assets *assets, jmx_part *part) {
    if (part->file)
        part->collision_mesh = assets_read(
            assets, ASSET_MESH, in_data(&part->origin, part->file->collision.mesh), NULL);
}

static void read_meshes(jmx_assets *assets, jmx_rig *rig, size_t index) {
    jmx_part *part = &rig->parts[index];
    part->first_mesh = rig->mesh_count;
    for (size_t i = 0; i < part->file->mesh_count; i++) {
        jmx_mesh mesh = {.entry = &part->file->meshes[i], .part = index};
        mesh.origin = part->origin;
        mesh.file = rig->kind == RIG_MESH
                        ? assets->own_file
                        : assets_read(assets, ASSET_MESH, in_data(&part->origin, mesh.entry->path),
                                      &mesh.origin);
        if (mesh.file)
            rig->meshes[rig->mesh_count++] = mesh;
    }
    part->mesh_count = rig->mesh_count - part->first_mesh;
}

static size_t read_material_texture(jmx_assets *assets, const jmx_skin *skin,
                                    const bmt_material *material) {
    if (!(material->flags & BMT_TEXTURED) || !*material->texture)
        return PEG_NONE;
    g_autofree char *folder = g_path_get_dirname(skin->origin.reference);
    g_autofree char *beside = g_strconcat(folder, "/", material->texture, NULL);
    return assets_texture(assets,
                          in_data(&skin->origin, material->rooted ? material->texture : beside));
}

static size_t find_material(jmx_assets *assets, const jmx_skin *skin, const jmx_mesh *mesh) {
    size_t in_other_case = PEG_NONE;
    for (size_t i = 0; i < skin->material_count; i++) {
        const char *name = skin->materials[i].data->name;
        if (g_str_equal(name, mesh->file->material))
            return i;
        if (in_other_case == PEG_NONE && g_ascii_strcasecmp(name, mesh->file->material) == 0)
            in_other_case = i;
    }
    if (in_other_case != PEG_NONE)
        return in_other_case;
    if (skin->origin.path && !skin->origin.damage)
        warnings_add(assets->warnings, &material_missing, "%s: its material \"%s\" is not in %s",
                     mesh->origin.reference, mesh->file->material, skin->origin.reference);
    return skin->material_count > 0 ? 0 : PEG_NONE;
}

static void read_skin(jmx_assets *assets, const jmx_rig *rig, const jmx_part *part,
                      const bsr_reference *set, jmx_skin *skin) {
    skin->id = set->number;
    const bmt_file *file =
        assets_read(assets, ASSET_MATERIALS, in_data(&part->origin, set->path), &skin->origin);
    if (file && assets_within_limit(assets, file->material_count, MAX_MATERIALS, "materials")) {
        skin->material_count = file->material_count;
        skin->materials = RIG_TABLE(assets->model, jmx_material, file->material_count);
        for (size_t i = 0; i < file->material_count; i++)
            skin->materials[i] =
                (jmx_material){.data = &file->materials[i],
                               .texture = read_material_texture(assets, skin, &file->materials[i])};
    }
    skin->mesh_materials = RIG_TABLE(assets->model, size_t, part->mesh_count);
    for (size_t i = 0; i < part->mesh_count; i++)
        skin->mesh_materials[i] = find_material(assets, skin, &rig->meshes[part->first_mesh + i]);
}

static void read_clips(jmx_assets *assets, jmx_part *part) {
    const bsr_file *file = part->file;
    part->clips = RIG_TABLE(assets->model, jmx_clip, file->clip_count);
    for (size_t i = 0; i < file->clip_count; i++)
        part->clips[i].file =
            assets_read(assets, ASSET_CLIP, in_data(&part->origin, file->clips[i].path),
                        &part->clips[i].origin);
    for (size_t i = 0; i < file->group_count; i++) {
        for (size_t k = 0; k < file->groups[i].action_count; k++) {
            const bsr_action *entry = &file->groups[i].actions[k];
            if (entry->clip < -1 || entry->clip >= (int32_t)file->clip_count)
                warnings_add(assets->warnings, &clip_missing, "%s: %s/%u plays clip %d of %zu",
                             part->origin.reference, file->groups[i].name, entry->action,
                             entry->clip, file->clip_count);
        }
    }
}

static void read_part_files(jmx_assets *assets, jmx_rig *rig, size_t index) {
    jmx_part *part = &rig->parts[index];
    read_collision(assets, part);
    read_meshes(assets, rig, index);
    part->skins = RIG_TABLE(assets->model, jmx_skin, part->file->material_set_count);
    for (size_t i = 0; i < part->file->material_set_count; i++)
        read_skin(assets, rig, part, &part->file->material_sets[i], &part->skins[i]);
    read_clips(assets, part);
    part->skeleton =
        assets_read(assets, ASSET_SKELETON, in_data(&part->origin, part->file->skeleton),
                    &part->skeleton_origin);
}

static void add_joints(jmx_assets *assets, jmx_rig *rig, size_t index) {
    jmx_part *part = &rig->parts[index];
    part->skeleton_part = part->is_worn && !part->file->skeleton ? 0 : index;
    size_t holder = PEG_NONE;
    if (part->is_worn && part->file->attach_bone && *part->file->attach_bone) {
        holder = rig_find_joint(rig, 0, part->file->attach_bone);
        if (holder == PEG_NONE)
            warnings_add(assets->warnings, &bone_missing, "%s: attaches to \"%s\", which %s lacks",
                         part->origin.reference, part->file->attach_bone,
                         rig->parts[0].origin.reference);
    }
    part->frame = rig->joint_count++;
    rig->joints[part->frame] = (jmx_joint){.parent = holder, .part = index};
    if (!part->skeleton)
        return;
    part->bone_joints = RIG_TABLE(assets->model, size_t, part->skeleton->bone_count);
    for (size_t i = 0; i < part->skeleton->bone_count; i++) {
        size_t in_file = part->skeleton->order[i];
        const bsk_bone *bone = &part->skeleton->bones[in_file];
        part->bone_joints[in_file] = rig->joint_count;
        rig->joints[rig->joint_count++] = (jmx_joint){
            .bone = bone,
            .parent = bone->parent == PEG_NONE ? part->frame : part->bone_joints[bone->parent],
            .part = index};
    }
}

static bool build_joints(jmx_assets *assets, jmx_rig *rig) {
    size_t count = rig->part_count;
    for (size_t i = 0; i < rig->part_count; i++)
        count += rig->parts[i].skeleton ? rig->parts[i].skeleton->bone_count : 0;
    if (!assets_within_limit(assets, count, MAX_JOINTS, "bones"))
        return false;
    rig->joints = RIG_TABLE(assets->model, jmx_joint, count);
    for (size_t i = 0; i < rig->part_count; i++)
        add_joints(assets, rig, i);
    return true;
}

// The joint for each bone number that a vertex can hold. Unknown ones stay in the part's frame.
static void match_bones(jmx_assets *assets, const jmx_rig *rig, const jmx_mesh *mesh,
                        uint32_t joints[BMS_NO_BONE + 1]) {
    const jmx_part *part = &rig->parts[mesh->part];
    for (size_t i = 0; i <= BMS_NO_BONE; i++) {
        bool is_named = i < MIN(mesh->file->bone_count, BMS_NO_BONE);
        size_t joint = is_named ? rig_find_joint(rig, mesh->part, mesh->file->bones[i]) : PEG_NONE;
        // Clothes on their own have no skeleton, and that is no fault.
        if (is_named && joint == PEG_NONE && rig->parts[part->skeleton_part].skeleton)
            warnings_add(assets->warnings, &bone_missing,
                         "%s: is skinned to \"%s\", which the skeleton lacks",
                         mesh->origin.reference, mesh->file->bones[i]);
        joints[i] = (uint32_t)(joint == PEG_NONE ? part->frame : joint);
    }
}

static void weigh_vertex(const bms_file *file, size_t vertex, const uint32_t *joints,
                         skin_weight *weights) {
    uint32_t sum = 0;
    for (size_t k = 0; k < file->influence_count; k++) {
        bms_influence influence = file->influences[vertex * file->influence_count + k];
        uint16_t weight = influence.bone == BMS_NO_BONE ? 0 : influence.weight;
        weights[k] = (skin_weight){joints[weight ? influence.bone : BMS_NO_BONE], weight};
        sum += weight;
    }
    for (size_t k = 0; sum > 0 && k < file->influence_count; k++)
        weights[k].weight /= (float)sum;
    if (sum == 0)
        weights[0] = (skin_weight){joints[BMS_NO_BONE], 1};
}

static bool bind_mesh(jmx_assets *assets, const jmx_rig *rig, jmx_mesh *mesh) {
    const jmx_part *part = &rig->parts[mesh->part];
    const bms_file *file = mesh->file;
    bool is_skinned = file->bone_count > 0 && rig->parts[part->skeleton_part].skeleton;
    if (!is_skinned && rig->joints[part->frame].parent == PEG_NONE)
        return true;
    uint32_t joints[BMS_NO_BONE + 1];
    match_bones(assets, rig, mesh, joints);
    mesh->weight_count = MAX(file->influence_count, 1);
    mesh->weights =
        ARENA_NEW(&assets->model->memory, skin_weight, file->vertex_count * mesh->weight_count);
    if (!mesh->weights)
        return FAIL(assets->error, PEG_ERROR_MEMORY, "%s: not enough memory", mesh->origin.path);
    for (size_t i = 0; i < file->vertex_count; i++)
        weigh_vertex(file, i, joints, mesh->weights + i * mesh->weight_count);
    return true;
}

static bool bind_meshes(jmx_assets *assets, jmx_rig *rig) {
    size_t vertices = 0, indices = 0;
    for (size_t i = 0; i < rig->mesh_count; i++) {
        rig->meshes[i].first_vertex = vertices;
        vertices += rig->meshes[i].file->vertex_count;
        indices += rig->meshes[i].file->index_count;
    }
    assets->model->info.vertex_count = vertices;
    bool ok = assets_within_limit(assets, vertices, PEG_MAX_VERTICES, "vertices") &&
              assets_within_limit(assets, indices / 3, MAX_TRIANGLES, "triangles");
    for (size_t i = 0; ok && i < rig->mesh_count; i++)
        ok = bind_mesh(assets, rig, &rig->meshes[i]);
    return ok;
}

static bool lists_slot(const bsr_attachment *attachment, uint32_t slot) {
    for (size_t i = 0; i < attachment->slot_count; i++) {
        if (attachment->slots[i].slot == slot)
            return true;
    }
    return false;
}

// An item that hangs on a bone has slots too, but hides nothing. Nor does one item hide another.
static void replace_meshes(jmx_rig *rig, const jmx_part *item) {
    const bsr_file *file = item->file;
    if (!item->is_worn || file->attachment.method != BSR_REPLACES ||
        (file->attach_bone && *file->attach_bone))
        return;
    const jmx_part *wearer = rig->parts;
    const bsr_attachment *body = &wearer->file->attachment;
    for (size_t i = 0; i < body->slot_count; i++) {
        if (!lists_slot(&file->attachment, body->slots[i].slot))
            continue;
        for (size_t k = 0; k < wearer->mesh_count; k++) {
            jmx_mesh *mesh = &rig->meshes[wearer->first_mesh + k];
            mesh->is_replaced |=
                (size_t)(mesh->entry - wearer->file->meshes) == body->slots[i].mesh;
        }
    }
}

bool assemble_rig(jmx_assets *assets, const game_roots *roots, jmx_rig *rig) {
    size_t mesh_count = 0;
    if (!read_resources(assets, roots, rig) || !check_sizes(assets, rig, &mesh_count))
        return false;
    rig->meshes = RIG_TABLE(assets->model, jmx_mesh, mesh_count);
    for (size_t i = 0; i < rig->part_count; i++) {
        read_part_files(assets, rig, i);
        replace_meshes(rig, &rig->parts[i]);
    }
    read_collision(assets, &rig->compound_collision);
    if (!build_joints(assets, rig))
        return false;
    assemble_mods(assets, rig);
    assets_add_unread(assets);
    return !assets->failed && !assets->listed && bind_meshes(assets, rig);
}
