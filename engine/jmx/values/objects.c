#include "jmx/values/values.h"

static bool find_in_part(const jmx_rig *rig, const jmx_part *part, const file_slot *file,
                         file_objects *found) {
    if (part->origin.slot == file)
        found->main = part->object;
    for (size_t i = part->first_mesh + part->mesh_count; i-- > part->first_mesh;) {
        if (rig->meshes[i].origin.slot == file)
            found->main = rig->meshes[i].object;
    }
    for (size_t i = part->file->material_set_count; i-- > 0;) {
        if (part->skins[i].origin.slot == file)
            found->skin = &part->skins[i];
    }
    for (size_t i = part->file->clip_count; i-- > 0;) {
        if (part->clips[i].origin.slot == file) {
            found->clip = &part->clips[i];
            found->main = found->clip->object;
        }
    }
    return found->main != PEG_NONE || found->skin || part->skeleton_origin.slot == file;
}

file_objects file_objects_find(const peg_model *model, const file_slot *file) {
    const jmx_rig *rig = model->rig;
    file_objects found = {.model = model, .main = PEG_NONE};
    for (size_t i = 0; i < rig->part_count && !found.part; i++) {
        if (find_in_part(rig, &rig->parts[i], file, &found))
            found.part = &rig->parts[i];
    }
    for (size_t i = 0; i < rig->effect_count; i++) {
        if (rig->effects[i].origin.slot == file)
            found.main = rig->effects[i].object;
    }
    if (rig->compound && rig->origin.slot == file)
        found.main = 0;
    return found;
}

// The id that something of this name has in a part, or would have if it were there.
static char *id_in(const jmx_part *part, const char *name) {
    return g_strconcat(part ? part->id_prefix : "", name, NULL);
}

static size_t object_of_record(const file_objects *owner, asset_kind kind, size_t index) {
    const jmx_rig *rig = owner->model->rig;
    const jmx_part *part = owner->part;
    // The file is read anew, and may have changed since the model was loaded.
    if (part && kind == ASSET_RESOURCE && index < part->mod_count)
        return rig->mods[part->first_mod + index].object;
    if (part && kind == ASSET_SKELETON && part->skeleton && index < part->skeleton->bone_count)
        return rig->joints[part->bone_joints[index]].object;
    if (owner->skin && index < owner->skin->material_count)
        return owner->skin->materials[index].object;
    if (owner->clip && owner->clip->track_objects && index < owner->clip->file->track_count)
        return owner->clip->track_objects[index];
    return PEG_NONE;
}

void file_objects_add_record(const file_objects *owner, asset_kind kind, size_t index,
                             const char *name, peg_values *values) {
    size_t object = object_of_record(owner, kind, index);
    if (object != PEG_NONE) {
        peg_record *record = values_add_object(values, object);
        if (kind == ASSET_CLIP)
            record->subject = (peg_reference){"bone", owner->model->objects[object].target};
        return;
    }
    g_autofree char *id = id_in(owner->part, name);
    if (kind == ASSET_CLIP)
        values_add_entry(values, "track", "bone", id);
    else
        values_add_record(values,
                          kind == ASSET_SKELETON    ? "bone"
                          : kind == ASSET_MATERIALS ? "material"
                                                    : "mod",
                          id);
}

void file_objects_refer(const file_objects *owner, const mention *named, peg_values *values) {
    const jmx_rig *rig = owner->model->rig;
    const jmx_part *part = owner->part;
    if (part && named->type != FIELD_MATERIAL)
        part = &rig->parts[named->type == FIELD_WEARER_BONE ? 0 : part->skeleton_part];
    g_autofree char *id = id_in(part, named->text);
    values_refer(values, named->type == FIELD_MATERIAL ? "material" : "bone", id);
}
