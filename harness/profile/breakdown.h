// What a model's time goes on. Both add to the model's entry in the profile.
#ifndef PROFILE_BREAKDOWN_H
#define PROFILE_BREAKDOWN_H

#include "profile/trial.h"

// "stages" in the order they run, and "objects" with the costliest first.
bool breakdown_deformation(const trial_setup *setup, json_object *entry, peg_error *error);

// "drawing": counts for a mean frame.
bool breakdown_drawing(const trial_setup *setup, json_object *entry, peg_error *error);

#endif
