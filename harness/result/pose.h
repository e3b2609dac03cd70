// A pose as results tell it: by the ids of its controls, so that it needs no model.
#ifndef RESULT_POSE_H
#define RESULT_POSE_H

#include "common/failure.h"

typedef struct named_value {
    char *id;
    float value;
} named_value;

// The controls that set a pose apart from rest.
typedef struct named_pose {
    GArray *values; // named_value
} named_pose;

named_pose *named_pose_new(void);
named_pose *named_pose_of(const peg_model *model, const float *pose);
named_pose *named_pose_copy(const named_pose *pose); // these two take NULL too
void named_pose_free(named_pose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(named_pose, named_pose_free)

void named_pose_add(named_pose *pose, const char *id, float value);

static inline size_t named_pose_count(const named_pose *pose) {
    return pose->values->len;
}

static inline named_value named_pose_at(const named_pose *pose, size_t index) {
    return g_array_index(pose->values, named_value, index);
}

// "ParamAngleX=30, ParamAngleY=-30", shortened if it is long; or "rest".
char *named_pose_words(const named_pose *pose);

#endif
