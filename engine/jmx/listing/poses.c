// The poses that show all of a model. Its keyforms are the keys of its clips.
#include "jmx/family.h"

static bool night_matters(const jmx_rig *rig) {
    for (size_t i = 0; i < rig->source_count; i++) {
        if (rig->sources[i].entry->night & PARTICLE_NIGHT_ONLY)
            return true;
    }
    for (size_t i = 0; i < rig->mesh_count; i++) {
        const jmx_part *part = &rig->parts[rig->meshes[i].part];
        for (size_t k = 0; k < part->file->material_set_count; k++) {
            const jmx_skin *skin = &part->skins[k];
            size_t material = skin->mesh_materials[i - part->first_mesh];
            if (material != PEG_NONE && skin->materials[material].data->flags & BMT_SELF_LIT)
                return true;
        }
    }
    return false;
}

// A clip at rest hides the skeleton's own pose.
static bool bind_pose_matters(const jmx_rig *rig) {
    return rig->part_count > 0 && rig->parts->skeleton &&
           choose_clip(rig->parts, DEFAULT_GROUP, 0).clip;
}

static bool alternative_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    const jmx_rig *rig = model->rig;
    const peg_control *skin = &model->controls[CONTROL_SKIN];
    size_t width = model->info.control_count;
    size_t first_state = CONTROL_FIRST_GROUP + rig->group_count;
    size_t other_skins = skin->key_count - (skin->key_count > 0);
    bool night = night_matters(rig);
    bool bind = bind_pose_matters(rig);
    if (!model_create_poses(model, other_skins + (width - first_state) + night + bind, poses,
                            error))
        return false;
    size_t made = 0;
    for (size_t i = 0; i < skin->key_count; i++) {
        if (skin->keys[i] != skin->rest)
            poses->values[width * made++ + CONTROL_SKIN] = skin->keys[i];
    }
    for (size_t control = first_state; control < width; control++)
        poses->values[width * made++ + control] = 1;
    if (night)
        poses->values[width * made++ + CONTROL_NIGHT] = 1;
    if (bind)
        poses->values[width * made + CONTROL_BIND] = 1;
    return true;
}

static const ban_file *file_of_clip(const peg_model *model, const peg_clip *clip, float *pose) {
    select_clip(model, (size_t)(clip - model->clips), pose);
    const jmx_clip *played = choose_first_clip(model, pose).clip;
    return played ? played->file : NULL;
}

static int compare_clips(const void *first, const void *second) {
    return strcmp((*(const peg_clip *const *)first)->id, (*(const peg_clip *const *)second)->id);
}

// Each key of each .ban, through the first action by name that plays it.
static bool key_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    size_t width = model->info.control_count;
    g_autofree float *pose = g_new(float, width);
    peg_model_rest_pose(model, pose);
    g_autoptr(GPtrArray) clips = g_ptr_array_new();
    for (size_t i = 0; i < model->info.clip_count; i++)
        g_ptr_array_add(clips, &model->clips[i]);
    g_ptr_array_sort(clips, compare_clips);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    size_t count = 0;
    for (guint i = 0; i < clips->len; i++) {
        const ban_file *file = file_of_clip(model, g_ptr_array_index(clips, i), pose);
        if (file && g_hash_table_add(seen, (void *)file)) {
            g_ptr_array_add(distinct, g_ptr_array_index(clips, i));
            count += file->time_count;
        }
    }
    if (!model_create_poses(model, MAX(count, 1), poses, error))
        return false;
    float *next = poses->values;
    for (guint i = 0; i < distinct->len; i++) {
        const ban_file *file = file_of_clip(model, g_ptr_array_index(distinct, i), pose);
        for (size_t key = 0; file && key < file->time_count; key++, next += width) {
            pose[CONTROL_TIME] = (float)clip_key_time(file, file->times[key]);
            memcpy(next, pose, width * sizeof *pose);
        }
    }
    return true;
}

bool jmx_poses(const peg_model *model, peg_pose_set set, peg_poses *poses, peg_error *error) {
    return set == PEG_POSES_KEYS ? key_poses(model, poses, error)
                                 : alternative_poses(model, poses, error);
}

void jmx_mark_keyforms(const peg_model *model, const float *pose, bool *used) {
    const jmx_clip *clip = choose_first_clip(model, pose).clip;
    const peg_object *object = clip ? &model->objects[clip->object] : NULL;
    if (!object || object->keyform_count == 0)
        return;
    uint32_t time = clip_time(clip->file, (uint32_t)pose_whole(model, pose, CONTROL_TIME));
    key_span span = find_keys(clip->file->times, clip->file->time_count, time);
    used[object->first_keyform + span.first] = true;
    used[object->first_keyform + span.second] |= span.fraction > 0;
}
