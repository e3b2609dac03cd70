// The poses that are timed. They depend on the model alone, so that profiles can be compared.
#ifndef PROFILE_WORKLOAD_H
#define PROFILE_WORKLOAD_H

#include "common/poses.h"

typedef enum workload {
    WORKLOAD_RANDOM, // every parameter changes
    WORKLOAD_SWEEP,  // one parameter changes, each in turn
    WORKLOAD_MOTION, // the model's own motions or actions
    WORKLOAD_FRAME,  // random poses, drawn
    WORKLOAD_COUNT,
} workload;

// By workload, and NULL-terminated.
extern const char *const workload_names[];

// The poses that a sweep gives each parameter: steps across its range, then back to rest.
enum { SWEEP_POSES = 9 };

// There may be none, as when the model has no motions.
bool workload_poses(const peg_model *model, workload kind, peg_poses *poses, peg_error *error);

#endif
