// Profiling one model.
#ifndef PROFILE_MEASURE_H
#define PROFILE_MEASURE_H

#include "cubism/core.h"
#include "plan/plan.h"
#include "profile/results.h"

typedef struct profile_options {
    bool workloads[WORKLOAD_COUNT];
    double seconds; // of samples, for each model; a sample is never less than one pass
    size_t repeats;
    int jobs;
    peg_simd simd;           // with PEG_SIMD_AUTO, every instruction set is compared too
    const cubism_core *core; // or NULL
    bool with_osmesa;
} profile_options;

// What could not be measured is left out, and the profile's error says why.
model_profile *measure_model(const run_plan *plan, const planned_model *planned,
                             const profile_options *options);

#endif
