#include "jmx/evaluate/skeleton.h"

#include "base/maths.h"

// Above this cosine, two rotations are too close for a spherical mix to be stable.
#define NEARLY_PARALLEL 0.9995F

void skeleton_pose_init(skeleton_pose *pose, const jmx_rig *rig) {
    pose->worlds = g_new0(transform, rig->joint_count);
    pose->matrices = g_new0(skin_matrix, rig->joint_count);
}

void skeleton_pose_clear(skeleton_pose *pose) {
    g_clear_pointer(&pose->worlds, g_free);
    g_clear_pointer(&pose->matrices, g_free);
}

uint32_t clip_time(const ban_file *clip, uint32_t time) {
    if (clip->duration <= 0)
        return 0;
    return clip->cyclic ? time % (uint32_t)clip->duration : time;
}

uint32_t clip_key_time(const ban_file *clip, uint32_t key_ms) {
    if (clip->duration <= 0)
        return 0;
    return MIN(clip->cyclic ? MIN(key_ms, (uint32_t)clip->duration - 1) : key_ms, JMX_MAX_TIME_MS);
}

key_span find_keys(const uint32_t *times, size_t count, uint32_t time) {
    size_t low = 0, high = count; // narrows to the first key after `time`
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0 || low == count)
        return (key_span){.first = low - (low > 0), .second = low - (low > 0)};
    return (key_span){low - 1, low,
                      (float)(time - times[low - 1]) / (float)(times[low] - times[low - 1])};
}

static versors mix_rotations(versors from, versors to, float fraction) {
    float cosine = glms_quat_dot(from, to);
    float from_weight = 1 - fraction, to_weight = fraction;
    if (fabsf(cosine) <= NEARLY_PARALLEL) {
        // Normalising below stands for the division by the sine.
        float angle = maths_atan2(sqrtf(1 - cosine * cosine), fabsf(cosine));
        from_weight = maths_sin(from_weight * angle);
        to_weight = maths_sin(to_weight * angle);
    }
    versors mixed;
    glm_vec4_scale(from.raw, from_weight, mixed.raw);
    glm_vec4_muladds(to.raw, cosine < 0 ? -to_weight : to_weight, mixed.raw);
    return glms_quat_normalize(mixed);
}

transform skeleton_local(const selection *chosen, size_t joint, uint32_t time) {
    const jmx_joint *own = &chosen->rig->joints[joint];
    const ban_track *track = chosen->tracks[joint];
    if (!track)
        return own->bone->to_parent;
    key_span span = find_keys(track->times, track->key_count,
                              clip_time(chosen->clips[own->part].clip->file, time));
    transform from = track->keys[span.first], to = track->keys[span.second];
    if (isnan(from.translation.x))
        from = own->bone->to_parent;
    if (isnan(to.translation.x))
        to = own->bone->to_parent;
    if (span.fraction == 0)
        return from;
    return (transform){mix_rotations(from.rotation, to.rotation, span.fraction),
                       vec3_mix(from.translation, to.translation, span.fraction)};
}

// For a joint that has a parent. Without `local`, a bone is where its clip has it at that time.
static transform below(const selection *chosen, size_t joint, uint32_t time, const transform *local,
                       transform parent) {
    const jmx_joint *own = &chosen->rig->joints[joint];
    if (own->bone)
        return transform_compose(parent, local ? *local : skeleton_local(chosen, joint, time));
    // An attached resource lies on its bone, and turns as far as that has from the bind pose.
    versors unbind = chosen->rig->joints[own->parent].bone->inverse_bind.rotation;
    return (transform){glms_quat_mul(parent.rotation, unbind), parent.translation};
}

void skeleton_pose_joint(skeleton_pose *pose, const selection *chosen, size_t joint, uint32_t time,
                         const transform *local) {
    const jmx_joint *own = &chosen->rig->joints[joint];
    transform world = own->parent == PEG_NONE
                          ? transform_identity()
                          : below(chosen, joint, time, local, pose->worlds[own->parent]);
    pose->worlds[joint] = world;
    transform skin = own->bone ? transform_compose(world, own->bone->inverse_bind) : world;
    mat4s matrix = glms_quat_mat4(skin.rotation);
    matrix.col[3] = glms_vec4(skin.translation, 1);
    memcpy(&pose->matrices[joint], matrix.raw, sizeof(skin_matrix));
}

transform skeleton_world(const selection *chosen, size_t joint, uint32_t time, uint64_t *work) {
    size_t parent = chosen->rig->joints[joint].parent;
    ++*work;
    if (parent == PEG_NONE)
        return transform_identity();
    return below(chosen, joint, time, NULL, skeleton_world(chosen, parent, time, work));
}

void skeleton_skin(const skeleton_pose *pose, const jmx_mesh *mesh, skin_kernel *kernel,
                   bool normals, float *skinned) {
    skin_job job = {.matrices = pose->matrices,
                    .weights = mesh->weights,
                    .weight_count = mesh->weight_count,
                    .vertex_count = mesh->file->vertex_count,
                    .vectors = normals ? mesh->file->normals : mesh->file->positions,
                    .translates = normals ? 0 : 1};
    if (mesh->weights)
        kernel(&job, skinned);
    else if (job.vertex_count > 0)
        memcpy(skinned, job.vectors, job.vertex_count * sizeof(vec3));
}
