// Lists of poses: at rest, from the family, or from a file.
#include "base/sized.h"
#include "model/model.h"
#include "util/error.h"

#include <math.h>
#include <string.h>

// A gibibyte of floats.
#define MAX_POSE_VALUES ((size_t)1 << 28)

void peg_model_rest_pose(const peg_model *model, float *pose) {
    for (size_t i = 0; i < model->info.control_count; i++)
        pose[i] = model->controls[i].rest;
}

static bool create_poses(const peg_model *model, size_t count, const float *base, peg_poses *poses,
                         peg_error *error) {
    size_t width = model->info.control_count;
    *poses = (peg_poses){.width = width};
    if (count > PEG_MAX_FRAMES || count * width > MAX_POSE_VALUES)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: %zu frames of %zu values is over the limit of %d frames, or %zu values, "
                    "in a case",
                    model->info.rig_path, count, width, PEG_MAX_FRAMES, MAX_POSE_VALUES);
    poses->values = g_try_new(float, MAX(count * width, 1));
    if (!poses->values)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory for %zu poses",
                    model->info.rig_path, count);
    poses->count = count;
    if (!base && count > 0)
        peg_model_rest_pose(model, poses->values);
    for (size_t i = 0; i < count; i++)
        memmove(poses->values + i * width, base ? base : poses->values, width * sizeof(float));
    return true;
}

bool model_create_poses(const peg_model *model, size_t count, peg_poses *poses, peg_error *error) {
    return create_poses(model, count, NULL, poses, error);
}

bool peg_model_create_poses_sized(size_t poses_size, const peg_model *model, size_t count,
                                  const float *base, peg_poses *poses, peg_error *error) {
    peg_poses made;
    bool ok = create_poses(model, count, base, &made, error);
    SIZED_WRITE(poses, poses_size, &made);
    return ok;
}

// It is told no size, so it touches only the fields that every caller has.
void peg_poses_free(peg_poses *poses) {
    g_clear_pointer(&poses->values, g_free);
    poses->count = 0;
}

bool peg_model_poses_sized(size_t poses_size, const peg_model *model, peg_pose_set set,
                           peg_poses *poses, peg_error *error) {
    peg_poses made = {0};
    bool ok = model->family->poses(model, set, &made, error);
    SIZED_WRITE(poses, poses_size, &made);
    return ok;
}

static bool read_pose(const peg_model *model, json_object *entry, const char *path, size_t index,
                      float *pose, peg_error *error) {
    if (!json_object_is_type(entry, json_type_object))
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: pose %zu: expected an object such as {\"ParamAngleX\": 30}", path, index);
    json_object_iter member;
    json_object_object_foreachC (entry, member) {
        size_t control = peg_model_find_control(model, member.key);
        if (control == PEG_NONE)
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: pose %zu: the model has no \"%s\"; check the spelling", path, index,
                        member.key);
        bool is_number = json_object_is_type(member.val, json_type_double) ||
                         json_object_is_type(member.val, json_type_int);
        pose[control] = is_number ? (float)json_object_get_double(member.val) : NAN;
        if (!isfinite(pose[control]))
            return FAIL(error, PEG_ERROR_FORMAT, "%s: pose %zu: \"%s\" is %s; give a finite number",
                        path, index, member.key, json_object_to_json_string(member.val));
    }
    return true;
}

bool peg_model_read_poses_sized(size_t poses_size, const peg_model *model, const char *path,
                                const float *base, peg_poses *poses, peg_error *error) {
    peg_poses made = {0};
    g_autoptr(json_object) list = json_read_file(path, json_type_array, error);
    bool ok = list && create_poses(model, json_object_array_length(list), base, &made, error);
    for (size_t i = 0; ok && i < made.count; i++)
        ok = read_pose(model, json_object_array_get_idx(list, i), path, i,
                       made.values + i * made.width, error);
    if (!ok)
        peg_poses_free(&made);
    SIZED_WRITE(poses, poses_size, &made);
    return ok;
}
