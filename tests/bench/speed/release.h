// A trial of pegbar 1.0, through its shared library, in the manner of profile/trial.h.
#ifndef BENCH_SPEED_RELEASE_H
#define BENCH_SPEED_RELEASE_H

#include "profile/trial.h"

typedef struct release_library release_library;
typedef struct release_trial release_trial;

// It stays loaded.
const release_library *release_open(const char *path, peg_error *error);

// Loads the model at `path` anew, and runs it with AVX2 on one thread. A failure fails the test.
release_trial *release_trial_start(const release_library *library, const char *path,
                                   const trial_setup *setup, double seconds);
double release_trial_sample(release_trial *self); // CPU time for one pose
void release_trial_free(release_trial *self);

#endif
