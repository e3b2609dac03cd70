// Lists of poses, and how a pose is put into words.
#ifndef COMMON_POSES_H
#define COMMON_POSES_H

#include "common/failure.h"

bool poses_copy(const peg_model *model, const float *values, size_t count, peg_poses *poses,
                peg_error *error);

static inline float *pose_at(const peg_poses *poses, size_t index) {
    return poses->values + index * poses->width;
}

// Gives every parameter a value in its range that depends only on the seed, its id and the row.
void poses_randomise(const peg_model *model, uint64_t seed, peg_poses *poses);

// Covers the controls' ids and order too.
uint64_t poses_digest(const peg_model *model, const peg_poses *poses);

// How many controls set this pose apart from rest.
size_t pose_complexity(const peg_model *model, const float *pose);

#endif
