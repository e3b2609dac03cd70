// Finding eyes and mouths by the pixels that their controls change.
#ifndef PICTURE_FEATURES_H
#define PICTURE_FEATURES_H

#include "picture/probe.h"

// A model in one pose.
typedef struct sitter {
    model_drawer *drawer;
    const peg_model *model;
    const float *pose;
    window content;
} sitter;

// The likeliest patch, and then its partner if it has one.
typedef struct feature {
    area patches[2];
    size_t count;
    size_t drawable; // one that moves there
} feature;

// Looks within an area for what the controls of a role change.
feature feature_find(const sitter *who, peg_control_role role, area within);

// The sitter's pose with the controls of a role at their least, or else well away from that.
// NULL if the model has none. Free it with g_free.
float *feature_pose(const sitter *who, peg_control_role role, bool at_least);

#endif
