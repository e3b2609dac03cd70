// Timing one engine on one list of poses, at one thread count.
#ifndef PROFILE_TRIAL_H
#define PROFILE_TRIAL_H

#include "common/poses.h"
#include "cubism/core.h"

typedef enum trial_engine {
    ENGINE_PEGBAR, // these two deform
    ENGINE_CORE,
    ENGINE_NATIVE, // these deform with pegbar, then draw
    ENGINE_OSMESA,
} trial_engine;

extern const char *const engine_names[];

// What it points to must outlive the trial.
typedef struct trial_setup {
    trial_engine engine;
    int threads;
    peg_simd simd;
    const peg_model *model;
    const peg_poses *poses; // at least one
    const core_moc *moc;    // for ENGINE_CORE
    peg_shot shot;          // for those that draw
} trial_setup;

// Per pose. On several threads each takes every pose: wall time then falls, and CPU time does not.
typedef struct trial_time {
    double wall_ns, cpu_ns;
} trial_time;

typedef struct trial trial;

// Warms up, and settles on as many whole passes over the poses as make a sample last `seconds`.
trial *trial_start(const trial_setup *setup, double seconds, peg_error *error);
bool trial_sample(trial *self, trial_time *time, peg_error *error);

// Times single poses on one thread by the wall clock, in whole passes for about as long as a few
// samples take. Gives the time that `fraction` of them do not exceed.
bool trial_percentile(trial *self, double fraction, double *ns, peg_error *error);

void trial_free(trial *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trial, trial_free)

#endif
