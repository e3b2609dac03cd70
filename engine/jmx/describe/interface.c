// What the game binds to, as {section: {id: value}}.
#include "base/digest.h"
#include "jmx/describe/describe.h"

static json_object *section(json_object *interface, const char *name) {
    json_object *found = json_object_object_get(interface, name);
    return found ? found : put_object(interface, name);
}

// The id of something in a resource that is not an object itself.
static char *id_in_part(const peg_model *model, const jmx_part *part, const char *name) {
    const jmx_rig *rig = model->rig;
    return rig_has_many_parts(rig) ? g_strconcat(model->objects[part->object].id, ":", name, NULL)
                                   : g_strdup(name);
}

static void describe_navigation(json_object *to, const bms_file *mesh) {
    put_count(to, "navCells", mesh->nav_cell_count);
    put_texts(to, "navEvents", mesh->nav_events, mesh->nav_event_count);
    put_digest(to, "navDigest", mesh->nav_digest);
    put_count(to, "portals", mesh->portal_count);
    put_digest(to, "portalDigest", mesh->portal_count > 0 ? mesh->portal_digest : 0);
}

static void add_collision(json_object *interface, const char *id, const jmx_part *part) {
    json_object *entry = put_object(section(interface, "collision"), id);
    describe_collision(entry, &part->file->collision);
    const bms_file *mesh = part->collision_mesh;
    if (!mesh)
        return;
    uint64_t shape = 0;
    digest_bytes(&shape, mesh->positions, mesh->vertex_count * sizeof(vec3));
    digest_bytes(&shape, mesh->indices, mesh->index_count * sizeof(uint16_t));
    put_digest(entry, "shapeDigest", shape);
    describe_navigation(entry, mesh);
}

static void add_actions(json_object *interface, const peg_model *model, const jmx_part *part) {
    const bsr_file *file = part->file;
    for (size_t index = 0; index < file->group_count; index++) {
        const bsr_group *group = &file->groups[index];
        g_autofree char *group_id = id_in_part(model, part, group->name);
        json_object_object_add(section(interface, "groups"), group_id,
                               json_object_new_boolean(true));
        for (size_t i = 0; i < group->action_count; i++) {
            const bsr_action *action = &group->actions[i];
            bool has_clip = (size_t)action->clip < file->clip_count;
            g_autofree char *id = g_strdup_printf("%s/%u", group_id, action->action);
            json_object *entry = put_object(section(interface, "actions"), id);
            put_text(entry, "clip", has_clip ? part->clips[action->clip].origin.reference : NULL);
            describe_timeline(entry, &action->timeline);
        }
    }
    for (size_t i = 0; i < file->clip_count; i++) {
        if (file->clips[i].timeline.present && part->clips[i].file)
            describe_timeline(put_object(section(interface, "timelines"),
                                         model->objects[part->clips[i].object].id),
                              &file->clips[i].timeline);
    }
}

static void add_resource(json_object *interface, const peg_model *model, const jmx_part *part) {
    const bsr_file *file = part->file;
    const char *id = model->objects[part->object].id;
    json_object *entry = put_object(section(interface, "resources"), id);
    put_whole(entry, "type", file->type);
    put_whole(entry, "category", file->category);
    put_text(entry, "attachBone", file->attach_bone);
    describe_attachment(entry, &file->attachment);
    add_collision(interface, id, part);
    add_actions(interface, model, part);
    for (size_t i = 0; i < file->material_set_count; i++) {
        g_autofree char *number = g_strdup_printf("%u", part->skins[i].id);
        g_autofree char *skin_id = id_in_part(model, part, number);
        json_object_object_add(section(interface, "skins"), skin_id, json_object_new_boolean(true));
    }
    for (size_t i = 0; i < file->mesh_group_count; i++) {
        g_autofree char *group_id = id_in_part(model, part, file->mesh_groups[i].name);
        json_object *meshes = put_array(section(interface, "mesh-groups"), group_id);
        for (size_t k = 0; k < file->mesh_groups[i].mesh_count; k++)
            append_whole(meshes, file->mesh_groups[i].meshes[k]);
    }
}

static void add_mesh(json_object *interface, const char *id, const jmx_mesh *mesh) {
    if (mesh->entry->number != 0)
        put_whole(section(interface, "pickable"), id, mesh->entry->number);
    if (mesh->file->nav_digest != 0 || mesh->file->portal_count > 0)
        describe_navigation(put_object(section(interface, "navigation"), id), mesh->file);
}

json_object *describe_interface(const peg_model *model) {
    const jmx_rig *rig = model->rig;
    const peg_object *objects = model->objects;
    json_object *interface = json_object_new_object();
    if (rig->kind == RIG_MESH)
        add_mesh(interface, objects[0].id, rig->meshes);
    if (rig_is_lone_file(rig))
        return interface;
    if (rig->compound) {
        json_object *entry = put_object(section(interface, "compound"), objects[0].id);
        put_whole(entry, "type", rig->compound->type);
        put_whole(entry, "category", rig->compound->category);
        put_text(entry, "collision", rig->compound_collision.origin.reference);
        if (rig->compound_collision.file)
            add_collision(interface, "(compound)", &rig->compound_collision);
    }
    for (size_t i = 0; i < rig->part_count; i++)
        add_resource(interface, model, &rig->parts[i]);
    for (size_t i = 0; i < rig->joint_count; i++) {
        const jmx_joint *joint = &rig->joints[i];
        if (joint->bone)
            put_text(section(interface, "bones"), objects[joint->object].id,
                     joint->bone->kind == 0 ? "bone" : "dummy");
    }
    for (size_t i = 0; i < rig->mesh_count; i++)
        add_mesh(interface, objects[rig->meshes[i].object].id, &rig->meshes[i]);
    for (size_t i = 0; i < rig->mod_count; i++) {
        const jmx_mod *mod = &rig->mods[i];
        if (mod->control != PEG_NONE)
            json_object_object_add(section(interface, "states"), mod->set->name,
                                   json_object_new_boolean(true));
        if (mod->data->kind == MOD_SOUND)
            describe_sound(put_object(section(interface, "sounds"), objects[mod->object].id),
                           mod->data);
    }
    return interface;
}
