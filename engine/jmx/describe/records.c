// The records of a .bsr as JSON.
#include "jmx/describe/describe.h"

static void describe_mtrl(json_object *to, const mod_data *mod) {
    const mtrl_mod *mtrl = &mod->mtrl;
    put_fields(to, mtrl_timing_fields, mod);
    json_object *gradient = put_array(to, "gradient");
    for (size_t i = 0; i < mtrl->gradient_count; i++) {
        json_object *key = append_array(gradient);
        append_whole(key, mtrl->gradient[i].ms);
        json_object_array_add(key, new_floats(mtrl->gradient[i].colour, 4));
    }
    json_object *curve = mtrl->channels & CHANNEL_SPECULAR ? put_array(to, "curve") : NULL;
    for (size_t i = 0; i < mtrl->curve_count; i++) {
        json_object *key = append_array(curve);
        append_whole(key, mtrl->curve[i].ms);
        json_object_array_add(key, new_float(mtrl->curve[i].value));
    }
    put_fields(to, mtrl_state_fields, mod);
}

static void describe_particle(json_object *to, const particle_mod *mod) {
    json_object *entries = put_array(to, "entries");
    for (size_t i = 0; i < mod->entry_count; i++) {
        json_object *entry = append_object(entries);
        put_fields(entry, particle_entry_fields, &mod->entries[i]);
        if (mod->entries[i].has_rotation)
            put_floats(entry, "rotation", mod->entries[i].rotation, 3);
    }
}

void describe_sound(json_object *to, const mod_data *mod) {
    put_whole(to, "setCount", mod->sound.stored_set_count);
    if (mod->sound.set_count > 0)
        put_fields(to, sound_source_fields, mod);
    json_object *sets = put_array(to, "sets");
    for (size_t i = 0; i < mod->sound.set_count; i++) {
        const sound_set *set = &mod->sound.sets[i];
        json_object *entry = append_object(sets);
        put_text(entry, "name", set->name);
        json_object *tracks = put_array(entry, "tracks");
        for (size_t k = 0; k < set->track_count; k++) {
            if (set->tracks[k].path)
                put_fields(append_object(tracks), sound_track_fields, &set->tracks[k]);
            else
                json_object_array_add(tracks, NULL);
        }
    }
}

void describe_mod(json_object *to, const mod_data *mod) {
    put_text(to, "kind", mod_kind_name(mod->kind));
    put_fields(to, mod_header_fields, mod);
    switch (mod->kind) {
    case MOD_MTRL:
        describe_mtrl(to, mod);
        break;
    case MOD_TEX_ANI:
        put_fields(to, tex_ani_fields, mod);
        break;
    case MOD_MULTI_TEX:
    case MOD_MULTI_TEX_REV:
        put_fields(to, multi_tex_fields, mod);
        break;
    case MOD_PARTICLE:
        describe_particle(to, &mod->particle);
        break;
    case MOD_ENV_MAP:
        put_fields(to, env_fields, mod);
        break;
    case MOD_BUMP_ENV:
        put_fields(to, env_fields, mod);
        put_fields(to, bump_fields, mod);
        put_texts(to, "textures", mod->env.textures, mod->env.texture_count);
        break;
    case MOD_SOUND:
        describe_sound(to, mod);
        break;
    default:
        break;
    }
}

void describe_timeline(json_object *to, const bsr_timeline *timeline) {
    if (!timeline->present)
        return;
    json_object *events = put_array(to, "events");
    for (size_t i = 0; i < timeline->event_count; i++) {
        const bsr_event *event = &timeline->events[i];
        json_object *fields = append_array(events);
        append_whole(fields, event->time_ms);
        append_whole(fields, event->kind);
        append_whole(fields, event->a);
        append_whole(fields, event->b);
    }
    json_object_object_add(to, "distance", new_float(timeline->distance));
    json_object *curve = put_array(to, "curve");
    for (size_t i = 0; i < timeline->point_count; i++)
        json_object_array_add(curve, new_floats(timeline->curve + 2 * i, 2));
}

void describe_collision(json_object *to, const bsr_collision *collision) {
    put_text(to, "collisionMesh", collision->mesh);
    put_floats(to, "collisionBoxes", collision->boxes, 6 * collision->box_count);
    put_whole(to, "hasMatrix", collision->has_matrix);
    if (collision->has_matrix)
        put_floats(to, "collisionMatrix", collision->matrix, G_N_ELEMENTS(collision->matrix));
}

void describe_attachment(json_object *to, const bsr_attachment *attachment) {
    if (!attachment->present) {
        put_text(to, "attachment", NULL);
        return;
    }
    json_object *block = put_object(to, "attachment");
    put_whole(block, "kind", attachment->kind);
    put_whole(block, "point", attachment->point);
    put_whole(block, "method", attachment->method);
    json_object *slots = put_array(block, "slots");
    for (size_t i = 0; i < attachment->slot_count; i++) {
        json_object *pair = append_array(slots);
        append_whole(pair, attachment->slots[i].slot);
        append_whole(pair, attachment->slots[i].mesh);
    }
}

static void describe_references(json_object *to, const bsr_file *file) {
    json_object *sets = put_array(to, "materialSets");
    for (size_t i = 0; i < file->material_set_count; i++) {
        json_object *set = append_object(sets);
        put_whole(set, "id", file->material_sets[i].number);
        put_text(set, "path", file->material_sets[i].path);
    }
    json_object *meshes = put_array(to, "meshes");
    for (size_t i = 0; i < file->mesh_count; i++) {
        json_object *mesh = append_object(meshes);
        put_text(mesh, "path", file->meshes[i].path);
        if (file->flags & BSR_PICKABLE_MESHES)
            put_whole(mesh, "pickable", file->meshes[i].number);
    }
    json_object *clips = put_array(to, "clips");
    for (size_t i = 0; i < file->clip_count; i++) {
        json_object *clip = append_object(clips);
        put_text(clip, "path", file->clips[i].path);
        describe_timeline(clip, &file->clips[i].timeline);
    }
    put_text(to, "skeleton", NULL);
    if (file->skeleton) {
        json_object *skeleton = put_object(to, "skeleton");
        put_text(skeleton, "path", file->skeleton);
        put_text(skeleton, "attachBone", file->attach_bone);
    }
}

static void describe_groups(json_object *to, const bsr_file *file) {
    json_object *mesh_groups = put_array(to, "meshGroups");
    for (size_t i = 0; i < file->mesh_group_count; i++) {
        json_object *group = append_object(mesh_groups);
        put_text(group, "name", file->mesh_groups[i].name);
        json_object *meshes = put_array(group, "meshes");
        for (size_t k = 0; k < file->mesh_groups[i].mesh_count; k++)
            append_whole(meshes, file->mesh_groups[i].meshes[k]);
    }
    json_object *groups = put_array(to, "groups");
    for (size_t i = 0; i < file->group_count; i++) {
        json_object *group = append_object(groups);
        put_text(group, "name", file->groups[i].name);
        json_object *entries = put_array(group, "entries");
        for (size_t k = 0; k < file->groups[i].action_count; k++) {
            const bsr_action *action = &file->groups[i].actions[k];
            json_object *entry = append_object(entries);
            put_whole(entry, "action", action->action);
            put_whole(entry, "clip", action->clip);
            describe_timeline(entry, &action->timeline);
        }
    }
}

void describe_resource(json_object *to, const bsr_file *file) {
    put_text(to, "name", file->name);
    put_whole(to, "version", file->version);
    put_whole(to, "flags", file->flags);
    put_whole(to, "type", file->type);
    put_whole(to, "category", file->category);
    describe_collision(to, &file->collision);
    describe_references(to, file);
    describe_groups(to, file);
    describe_attachment(to, &file->attachment);
}
