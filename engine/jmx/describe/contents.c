// Everything in a model: a few facts, then a list for each kind of thing.
#include "jmx/describe/describe.h"

static json_object *append_entry(json_object *list, const peg_model *model, size_t object) {
    json_object *entry = append_object(list);
    put_text(entry, "id", model->objects[object].id);
    return entry;
}

static void list_bones(json_object *list, const peg_model *model, const jmx_part *part) {
    const jmx_rig *rig = model->rig;
    for (size_t i = 0; part->skeleton && i < part->skeleton->bone_count; i++) {
        const bsk_bone *bone = &part->skeleton->bones[i];
        json_object *entry = append_entry(list, model, rig->joints[part->bone_joints[i]].object);
        put_text(entry, "name", bone->name);
        put_text(entry, "parent", bone->parent_name);
        put_whole(entry, "kind", bone->kind);
        put_floats(entry, "translation", bone->to_parent.translation.raw, 3);
        put_floats(entry, "rotation", bone->to_parent.rotation.raw, 4);
    }
}

static void list_materials(json_object *list, const peg_model *model, const jmx_part *part) {
    for (size_t i = 0; i < part->file->material_set_count; i++) {
        const jmx_skin *skin = &part->skins[i];
        for (size_t k = 0; k < skin->material_count; k++) {
            const bmt_material *material = skin->materials[k].data;
            json_object *entry = append_entry(list, model, skin->materials[k].object);
            put_whole(entry, "skin", skin->id);
            put_count(entry, "index", k);
            put_fields(entry, material_fields, material);
            if (material->normal_map)
                put_text(entry, "normalMap", material->normal_map);
        }
    }
}

static void list_meshes(json_object *list, const peg_model *model, const jmx_part *part) {
    const jmx_rig *rig = model->rig;
    for (size_t i = part->first_mesh; i < part->first_mesh + part->mesh_count; i++) {
        const bms_file *file = rig->meshes[i].file;
        json_object *entry = append_entry(list, model, rig->meshes[i].object);
        put_text(entry, "name", file->name);
        put_whole(entry, "version", file->version);
        put_text(entry, "material", file->material);
        put_count(entry, "vertices", file->vertex_count);
        put_count(entry, "triangles", file->index_count / 3);
        put_whole(entry, "vertexFlags", file->vertex_flags);
        put_text(entry, "lightMap", file->light_map);
        put_texts(entry, "bones", file->bones, MIN(file->bone_count, BMS_NO_BONE));
        put_floats(entry, "bounds", file->bounds, G_N_ELEMENTS(file->bounds));
        put_count(entry, "portals", file->portal_count);
        put_count(entry, "navCells", file->nav_cell_count);
        put_count(entry, "clothLinks", file->cloth.link_count);
        put_text(entry, "cloth", NULL);
        if (file->cloth.link_count > 0)
            put_fields(put_object(entry, "cloth"), cloth_fields, &file->cloth);
    }
}

static void list_clips(json_object *list, const peg_model *model, const jmx_part *part) {
    for (size_t i = 0; i < part->file->clip_count; i++) {
        const ban_file *file = part->clips[i].file;
        if (!file)
            continue;
        json_object *entry = append_entry(list, model, part->clips[i].object);
        put_text(entry, "name", file->name);
        put_whole(entry, "version", file->version);
        put_whole(entry, "duration", file->duration);
        put_whole(entry, "fps", file->fps);
        put_whole(entry, "cyclic", file->cyclic);
        put_count(entry, "keys", file->time_count);
        put_count(entry, "tracks", file->track_count);
    }
}

static void list_mods(json_object *list, const peg_model *model, const jmx_part *part) {
    const jmx_rig *rig = model->rig;
    for (size_t i = part->first_mod; i < part->first_mod + part->mod_count; i++) {
        const jmx_mod *mod = &rig->mods[i];
        json_object *entry = append_entry(list, model, mod->object);
        put_text(entry, "set", mod->set->name);
        put_whole(entry, "setType", mod->set->type);
        put_whole(entry, "action", mod->set->action);
        describe_mod(entry, mod->data);
    }
}

static void list_resource(json_object *list, const peg_model *model, const jmx_part *part) {
    describe_resource(append_entry(list, model, part->object), part->file);
}

static void list_effects(json_object *list, const peg_model *model) {
    const jmx_rig *rig = model->rig;
    for (size_t i = 0; i < rig->effect_count; i++) {
        const efp_file *file = rig->effects[i].file;
        json_object *entry = append_entry(list, model, rig->effects[i].object);
        put_whole(entry, "version", file->version);
        json_object_object_add(entry, "scale", new_float(file->scale));
        json_object *nodes = put_array(entry, "nodes");
        for (const efp_node *node = file->nodes; node < file->nodes + file->node_count; node++) {
            json_object *fields = append_object(nodes);
            put_text(fields, "name", node->name);
            put_whole(fields, "parent", node->parent == PEG_NONE ? -1 : (int64_t)node->parent);
            put_whole(fields, "life", node->life);
            put_text(fields, "mesh", node->mesh);
            put_text(fields, "texture", node->texture);
            json_object *program = put_array(fields, "program");
            for (size_t k = 0; k < node->command_count; k++)
                json_object_array_add(program, json_object_new_string(node->program[k].name));
        }
    }
}

static json_object *describe_lone_file(const peg_model *model) {
    const jmx_rig *rig = model->rig;
    json_object *contents = json_object_new_object();
    put_text(contents, "format", rig->kind == RIG_MESH ? "mesh" : "effect");
    if (rig->kind == RIG_MESH) {
        list_meshes(put_array(contents, "meshes"), model, rig->parts);
        return contents;
    }
    put_whole(contents, "lifetimeMs", rig->lifetime_ms);
    list_effects(put_array(contents, "effects"), model);
    return contents;
}

json_object *describe_contents(const peg_model *model) {
    static const struct {
        const char *key;
        void (*list)(json_object *list, const peg_model *model, const jmx_part *part);
    } lists[] = {{"resources", list_resource},  {"bones", list_bones}, {"meshes", list_meshes},
                 {"materials", list_materials}, {"clips", list_clips}, {"mods", list_mods}};
    const jmx_rig *rig = model->rig;
    if (rig_is_lone_file(rig))
        return describe_lone_file(model);
    const cpd_file *compound = rig->compound;
    json_object *contents = json_object_new_object();
    put_text(contents, "format", compound ? "compound" : "resource");
    put_text(contents, "name", compound ? compound->name : rig->parts->file->name);
    put_whole(contents, "version", compound ? 101 : rig->parts->file->version);
    put_whole(contents, "type", compound ? compound->type : rig->parts->file->type);
    put_whole(contents, "category", compound ? compound->category : rig->parts->file->category);
    if (compound)
        put_text(contents, "collision", compound->collision);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_object *list = put_array(contents, lists[i].key);
        for (size_t part = 0; part < rig->part_count; part++)
            lists[i].list(list, model, &rig->parts[part]);
    }
    list_effects(put_array(contents, "effects"), model);
    return contents;
}
