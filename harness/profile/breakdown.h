// What a model's time goes on. Each adds to its profile.
#ifndef PROFILE_BREAKDOWN_H
#define PROFILE_BREAKDOWN_H

#include "profile/results.h"

// The stages and the objects.
bool breakdown_deformation(const trial_setup *setup, model_profile *profile, peg_error *error);

bool breakdown_drawing(const trial_setup *setup, model_profile *profile, peg_error *error);

// Curves and physics, for a model that plays them apart from posing.
bool breakdown_playback(const peg_model *model, model_profile *profile, peg_error *error);

#endif
