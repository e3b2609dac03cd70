// Posing joints from clips.
#ifndef JMX_EVALUATE_SKELETON_H
#define JMX_EVALUATE_SKELETON_H

#include "jmx/evaluate/selection.h"

// Per joint.
typedef struct skeleton_pose {
    transform *worlds;
    skin_matrix *matrices;
} skeleton_pose;

// The two keys around a time; `second` has `fraction` of the weight.
typedef struct key_span {
    size_t first, second;
    float fraction;
} key_span;

void skeleton_pose_init(skeleton_pose *pose, const jmx_rig *rig);
void skeleton_pose_clear(skeleton_pose *pose);

uint32_t clip_time(const ban_file *clip, uint32_t time);

// The time that shows a key best. A cyclic clip starts again just as it reaches its last.
uint32_t clip_key_time(const ban_file *clip, uint32_t key_ms);

// `count` is at least 1.
key_span find_keys(const uint32_t *times, size_t count, uint32_t time);

// A bone relative to its parent.
transform skeleton_local(const selection *chosen, size_t joint, uint32_t time);

// Poses one joint, whose parent has been posed. `local`, unless NULL, stands in for its clip.
void skeleton_pose_joint(skeleton_pose *pose, const selection *chosen, size_t joint, uint32_t time,
                         const transform *local);

// One joint in model space, from its ancestors alone. Adds their number to `*work`.
transform skeleton_world(const selection *chosen, size_t joint, uint32_t time, uint64_t *work);

// Skins a mesh's positions or its normals, which are not normalised afterwards.
void skeleton_skin(const skeleton_pose *pose, const jmx_mesh *mesh, skin_kernel *kernel,
                   bool normals, float *skinned);

#endif
