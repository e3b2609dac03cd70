// What can be blamed for a change, each with digests of its own data.
#include "base/digest.h"
#include "files/names.h"
#include "jmx/family.h"

typedef struct listing {
    peg_model *model;
    jmx_rig *rig;
    GArray *objects;
    GHashTable *taken;  // kind to the set of its ids
    const char *prefix; // of the ids in one resource of a compound
    size_t parent;
} listing;

static char *stem_of(const char *reference) {
    char *name = g_path_get_basename(reference);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

// The object is valid until the next is added.
static peg_object *add_object(listing *list, const char *kind, const char *name, const char *file,
                              size_t *index) {
    // Meshes and effects are both drawables, whose ids must differ.
    const char *space = g_str_equal(kind, "effect") ? "mesh" : kind;
    GHashTable *taken = g_hash_table_lookup(list->taken, space);
    if (!taken) {
        taken = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(list->taken, (char *)space, taken);
    }
    g_autofree char *id = g_strconcat(list->prefix, name, NULL);
    peg_object object = {.kind = kind,
                         .id = model_unique_id(list->model, taken, id),
                         .file = file,
                         .parent = list->parent};
    *index = list->objects->len;
    g_array_append_val(list->objects, object);
    return &g_array_index(list->objects, peg_object, *index);
}

// However it is spelled.
static void digest_reference(uint64_t *digest, const char *reference) {
    g_autofree char *tidy = reference ? name_tidy_reference(reference) : NULL;
    g_autofree char *folded = tidy ? name_fold(tidy) : NULL;
    digest_text(digest, folded);
}

static void digest_resource(const bsr_file *file, uint64_t *digests) {
    digest_reference(&digests[PEG_ASPECT_GEOMETRY], file->skeleton);
    digest_text(&digests[PEG_ASPECT_GEOMETRY], file->attach_bone);
    for (size_t i = 0; i < file->mesh_count; i++)
        digest_reference(&digests[PEG_ASPECT_ORDER], file->meshes[i].path);
    digest_int(&digests[PEG_ASPECT_APPEARANCE], file->flags & BSR_TWO_PASSES);
    for (size_t i = 0; i < file->material_set_count; i++) {
        digest_int(&digests[PEG_ASPECT_APPEARANCE], file->material_sets[i].number);
        digest_reference(&digests[PEG_ASPECT_APPEARANCE], file->material_sets[i].path);
    }
    for (size_t i = 0; i < file->group_count; i++) {
        digest_text(&digests[PEG_ASPECT_ANIMATION], file->groups[i].name);
        for (size_t k = 0; k < file->groups[i].action_count; k++) {
            const bsr_action *entry = &file->groups[i].actions[k];
            bool has_clip = (size_t)entry->clip < file->clip_count;
            digest_int(&digests[PEG_ASPECT_ANIMATION], entry->action);
            digest_reference(&digests[PEG_ASPECT_ANIMATION],
                             has_clip ? file->clips[entry->clip].path : NULL);
        }
    }
}

static void digest_mesh(const bms_file *file, uint64_t *digests) {
    size_t count = file->vertex_count;
    digest_bytes(&digests[PEG_ASPECT_GEOMETRY], file->positions, count * sizeof(vec3));
    for (size_t i = 0; i < file->bone_count; i++)
        digest_text(&digests[PEG_ASPECT_GEOMETRY], file->bones[i]);
    digest_bytes(&digests[PEG_ASPECT_GEOMETRY], file->influences,
                 count * file->influence_count * sizeof(bms_influence));
    digest_int(&digests[PEG_ASPECT_TOPOLOGY], (int64_t)count);
    digest_bytes(&digests[PEG_ASPECT_TOPOLOGY], file->indices,
                 file->index_count * sizeof(uint16_t));
    digest_bytes(&digests[PEG_ASPECT_TEXTURE], file->uvs, count * sizeof(vec2));
    digest_bytes(&digests[PEG_ASPECT_APPEARANCE], file->normals, count * sizeof(vec3));
    digest_text(&digests[PEG_ASPECT_APPEARANCE], file->material);
    if (!bms_is_cloth(file))
        return;
    const bms_cloth *cloth = &file->cloth;
    uint64_t *motion = &digests[PEG_ASPECT_ANIMATION];
    digest_bytes(motion, cloth->vertices, count * sizeof(cloth_vertex));
    digest_bytes(motion, cloth->links, cloth->link_count * sizeof(cloth_link));
    digest_bytes(motion, cloth->order, cloth->link_count * sizeof(uint32_t));
    for (const jmx_field *field = cloth_fields; field->name; field++)
        digest_bytes(motion, (const char *)cloth + field->offset,
                     field->count * field_size(field->type));
}

static void digest_material(const bmt_material *material, uint64_t *digests) {
    digest_reference(&digests[PEG_ASPECT_TEXTURE], material->texture);
    digest_int(&digests[PEG_ASPECT_TEXTURE], material->rooted);
    const float *colours[] = {material->ambient, material->diffuse, material->specular,
                              material->emissive};
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++)
        digest_bytes(&digests[PEG_ASPECT_APPEARANCE], colours[i], sizeof material->ambient);
    digest_float(&digests[PEG_ASPECT_APPEARANCE], material->power);
    digest_int(&digests[PEG_ASPECT_APPEARANCE], material->flags);
}

static void add_bones(listing *list, const jmx_part *part) {
    jmx_joint *joints = list->rig->joints;
    joints[part->frame].object = part->object;
    for (size_t i = 0; part->skeleton && i < part->skeleton->bone_count; i++) {
        jmx_joint *joint = &joints[part->frame + 1 + i];
        peg_object *object =
            add_object(list, "bone", joint->bone->name, part->skeleton_origin.path, &joint->object);
        object->parent = joints[joint->parent].object;
        object->digests[PEG_ASPECT_GEOMETRY] = joint->bone->digest;
        object->is_head = name_ends_with(joint->bone->name, "head"); // as "Bip01 Head" does
    }
}

static void add_materials(listing *list, const jmx_part *part) {
    for (size_t i = 0; i < part->file->material_set_count; i++) {
        const jmx_skin *skin = &part->skins[i];
        for (size_t k = 0; k < skin->material_count; k++) {
            jmx_material *material = &skin->materials[k];
            g_autofree char *name =
                skin->id == 0 ? g_strdup(material->data->name)
                              : g_strdup_printf("skin/%u/%s", skin->id, material->data->name);
            peg_object *object =
                add_object(list, "material", name, skin->origin.path, &material->object);
            digest_material(material->data, object->digests);
            // Mods name a material by its place.
            if (part->mod_count > 0)
                digest_int(&object->digests[PEG_ASPECT_ORDER], (int64_t)k);
        }
    }
}

static void add_meshes(listing *list, const jmx_part *part) {
    for (size_t i = 0; i < part->mesh_count; i++) {
        jmx_mesh *mesh = &list->rig->meshes[part->first_mesh + i];
        g_autofree char *stem = stem_of(mesh->origin.reference);
        peg_object *object = add_object(list, "mesh", stem, mesh->origin.path, &mesh->object);
        digest_mesh(mesh->file, object->digests);
    }
}

static void add_mods(listing *list, const jmx_part *part) {
    for (size_t i = 0; i < part->mod_count; i++) {
        jmx_mod *mod = &list->rig->mods[part->first_mod + i];
        const bsr_set *set = mod->set;
        mod_kind kind = mod->data->kind;
        g_autofree char *name =
            set->type == SET_ANIMATION
                ? g_strdup_printf("%s/%d/%s", set->name, set->action, mod_kind_name(kind))
                : g_strdup_printf("%s/%s", set->name, mod_kind_name(kind));
        peg_object *object = add_object(list, "mod", name, part->origin.path, &mod->object);
        bool is_timed = kind == MOD_SOUND || kind == MOD_TEX_ANI;
        uint64_t *digest =
            &object->digests[is_timed ? PEG_ASPECT_ANIMATION : PEG_ASPECT_APPEARANCE];
        *digest = mod->data->digest;
        digest_int(digest, set->type);
    }
}

static void add_tracks(listing *list, const jmx_part *part, jmx_clip *clip, const char *stem) {
    clip->track_objects = RIG_TABLE(list->model, size_t, clip->file->track_count);
    for (size_t i = 0; i < clip->file->track_count; i++) {
        clip->track_objects[i] = PEG_NONE;
        const ban_track *track = &clip->file->tracks[i];
        size_t bone = part->skeleton ? bsk_find_bone(part->skeleton, track->bone) : PEG_NONE;
        if (bone == PEG_NONE || track->key_count == 0)
            continue;
        size_t moved = list->rig->joints[part->bone_joints[bone]].object;
        g_autofree char *name = g_strconcat(stem, "/", track->bone, NULL);
        peg_object *object =
            add_object(list, "track", name, clip->origin.path, &clip->track_objects[i]);
        object->parent = clip->object;
        object->target = g_array_index(list->objects, peg_object, moved).id;
        object->digests[PEG_ASPECT_ANIMATION] = track->digest;
    }
}

static void add_clips(listing *list, const jmx_part *part) {
    g_autoptr(GHashTable) first_use = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < part->file->clip_count; i++) {
        jmx_clip *clip = &part->clips[i];
        const jmx_clip *twin = g_hash_table_lookup(first_use, clip->file);
        clip->object = twin ? twin->object : PEG_NONE;
        if (twin || !clip->file)
            continue;
        g_hash_table_insert(first_use, (void *)clip->file, clip);
        g_autofree char *stem = stem_of(clip->origin.reference);
        peg_object *object = add_object(list, "clip", stem, clip->origin.path, &clip->object);
        object->digests[PEG_ASPECT_ANIMATION] = clip->file->timing_digest;
        if (part == list->rig->parts) {
            object->first_keyform = list->model->info.keyform_count;
            object->keyform_count = clip->file->time_count;
            list->model->info.keyform_count += object->keyform_count;
        }
        add_tracks(list, part, clip, stem);
    }
}

static void add_part(listing *list, jmx_part *part, size_t compound) {
    const jmx_rig *rig = list->rig;
    size_t holder = rig->joints[part->frame].parent;
    g_autofree char *stem = stem_of(part->origin.reference);
    list->prefix = "";
    list->parent = holder == PEG_NONE ? compound : rig->joints[holder].object;
    // A model may be renamed without changing, so its own resource has a fixed id.
    peg_object *object = add_object(list, "resource", rig_has_many_parts(rig) ? stem : "main",
                                    part->origin.path, &part->object);
    object->name = part->file->name;
    digest_resource(part->file, object->digests);
    list->prefix =
        rig_has_many_parts(rig) ? arena_printf(&list->model->memory, "%s:", object->id) : "";
    part->id_prefix = list->prefix;
    list->parent = part->object;
    add_bones(list, part);
    add_materials(list, part);
    add_meshes(list, part);
    add_mods(list, part);
    add_clips(list, part);
}

static void add_effect(listing *list, jmx_effect *effect, const char *id) {
    peg_object *object = add_object(list, "effect", id, effect->origin.path, &effect->object);
    object->digests[PEG_ASPECT_ANIMATION] = effect->file->motion_digest;
    object->digests[PEG_ASPECT_APPEARANCE] = effect->file->look_digest;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < effect->file->node_count; i++) {
        const bms_file *mesh = effect->styles[i].mesh;
        if (mesh && g_hash_table_add(seen, (void *)mesh))
            digest_mesh(mesh, object->digests);
    }
}

static size_t add_compound(listing *list, const cpd_file *file) {
    size_t index = 0;
    peg_object *object = add_object(list, "compound", "main", list->rig->origin.path, &index);
    object->name = file->name;
    digest_int(&object->digests[PEG_ASPECT_GEOMETRY], file->type);
    for (size_t i = 0; i < file->resource_count; i++)
        digest_reference(&object->digests[PEG_ASPECT_ORDER], file->resources[i]);
    return index;
}

// The file is the only object, and stands for all that holds it as well. Like a model's own
// resource it has a fixed id, so that the file may be renamed.
static void add_lone_file(listing *list) {
    jmx_rig *rig = list->rig;
    jmx_part *part = rig->parts;
    part->id_prefix = "";
    if (rig->effect_count > 0)
        add_effect(list, rig->effects, "main");
    else if (rig->kind == RIG_MESH)
        digest_mesh(rig->meshes->file,
                    add_object(list, "mesh", "main", rig->origin.path, &part->object)->digests);
    else
        add_object(list, "effect", "main", rig->origin.path, &part->object);
}

static void add_resources(listing *list) {
    jmx_rig *rig = list->rig;
    size_t compound = rig->compound ? add_compound(list, rig->compound) : PEG_NONE;
    for (size_t i = 0; i < rig->part_count; i++)
        add_part(list, &rig->parts[i], compound);
    list->prefix = "";
    list->parent = PEG_NONE;
    for (size_t i = 0; i < rig->effect_count; i++)
        add_effect(list, &rig->effects[i], rig->effects[i].origin.reference);
}

static void free_set(void *set) {
    g_hash_table_unref(set);
}

void publish_objects(peg_model *model, jmx_rig *rig) {
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(peg_object));
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_set);
    listing list = {model, rig, objects, taken, "", PEG_NONE};
    (rig_is_lone_file(rig) ? add_lone_file : add_resources)(&list);

    model->info.object_count = objects->len;
    model->objects = RIG_TABLE(model, peg_object, objects->len);
    for (guint i = 0; i < objects->len; i++)
        model->objects[i] = g_array_index(objects, peg_object, i);
}
