// Lists of poses, and how a pose is put into words.
#ifndef COMMON_POSES_H
#define COMMON_POSES_H

#include "common/failure.h"

typedef peg_poses pose_list;
#define pose_list_create peg_model_create_poses
#define pose_list_of_set peg_model_poses
#define pose_list_clear peg_poses_free
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pose_list, pose_list_clear)

bool pose_list_copy(const peg_model *model, const float *values, size_t count, pose_list *poses,
                    peg_error *error);

static inline float *pose_at(const pose_list *poses, size_t index) {
    return poses->values + index * poses->width;
}

// Gives every parameter a value in its range that depends only on the seed, its id and the row.
void pose_list_randomise(const peg_model *model, uint64_t seed, pose_list *poses);

// Covers the controls' ids and order too.
uint64_t pose_list_digest(const peg_model *model, const pose_list *poses);

// How many controls set this pose apart from rest.
size_t pose_complexity(const peg_model *model, const float *pose);

#endif
