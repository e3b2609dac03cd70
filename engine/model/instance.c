#include "model/model.h"
#include "simd/kernels.h"
#include "util/error.h"

#include <float.h>
#include <math.h>

typedef struct owned_profile {
    peg_profile profile; // first, so that the caller's pointer frees the whole
    arena memory;
} owned_profile;

peg_instance *peg_instance_create(const peg_model *model, peg_simd simd, peg_error *error) {
    if (simd == PEG_SIMD_AUTO)
        simd = model->simd;
    if (!simd_resolve(&simd, error))
        return NULL;
    peg_instance *instance = g_new0(peg_instance, 1);
    instance->model = model;
    if (!model->family->create_instance(instance, simd, error))
        g_clear_pointer(&instance, peg_instance_free);
    return instance;
}

void peg_instance_free(peg_instance *instance) {
    if (!instance)
        return;
    instance->model->family->destroy_instance(instance);
    g_free(instance);
}

static bool check_finite(const peg_model *model, const float *poses, size_t count,
                         peg_error *error) {
    size_t width = model->info.control_count;
    // No early exit, so that the usual case vectorises.
    int any_bad = 0;
    for (size_t i = 0; i < count * width; i++)
        any_bad |= !(fabsf(poses[i]) <= FLT_MAX);
    for (size_t i = 0; any_bad && i < count * width; i++) {
        if (!isfinite(poses[i]))
            return FAIL(error, PEG_ERROR_ARGUMENT, "%s: pose %zu: %s is not a finite number",
                        model->info.rig_path, i / width, model->controls[i % width].id);
    }
    return true;
}

bool peg_instance_pose_batch(peg_instance *instance, const float *poses, size_t count,
                             peg_frame_visitor *visit, void *context, peg_error *error) {
    if (count == 0)
        return true;
    if (!check_finite(instance->model, poses, count, error))
        return false;
    bool ok = instance->model->family->evaluate(instance, poses, count, visit, context, error);
    if (!ok)
        instance->pose = NULL;
    return ok;
}

static bool ignore_frame(G_GNUC_UNUSED void *context, G_GNUC_UNUSED size_t index,
                         G_GNUC_UNUSED const peg_frame *frame) {
    return true;
}

const peg_frame *peg_instance_pose(peg_instance *instance, const float *pose, peg_error *error) {
    bool ok = peg_instance_pose_batch(instance, pose, 1, ignore_frame, NULL, error);
    return ok ? &instance->frame : NULL;
}

const peg_frame *peg_instance_replay(peg_instance *instance, const float *pose, const float *values,
                                     peg_error *error) {
    const model_family *family = instance->model->family;
    const peg_frame *frame = peg_instance_pose(instance, family->replay ? pose : values, error);
    if (frame && family->replay)
        family->replay(instance, values);
    return frame;
}

peg_profile *peg_instance_profile(peg_instance *instance, const float *poses, size_t count,
                                  peg_error *error) {
    const peg_model *model = instance->model;
    if (count == 0) {
        error_set(error, PEG_ERROR_ARGUMENT, "a profile needs at least one pose");
        return NULL;
    }
    if (!check_finite(model, poses, count, error))
        return NULL;
    owned_profile *owned = g_new0(owned_profile, 1);
    peg_cost *objects = ARENA_NEW(&owned->memory, peg_cost, model->info.object_count);
    owned->profile.objects = objects;
    if (!objects)
        error_set(error, PEG_ERROR_MEMORY, "not enough memory for a profile");
    else if (model->family->profile(instance, poses, count, &owned->memory, &owned->profile,
                                    objects, error))
        return &owned->profile;
    peg_profile_free(&owned->profile);
    return NULL;
}

void peg_profile_free(peg_profile *profile) {
    if (!profile)
        return;
    owned_profile *owned = (owned_profile *)profile;
    arena_clear(&owned->memory);
    g_free(owned);
}
