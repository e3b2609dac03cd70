// Profiling one model. The result is JSON, which every report is made from.
#ifndef PROFILE_MEASURE_H
#define PROFILE_MEASURE_H

#include "cubism/core.h"
#include "plan/plan.h"
#include "profile/workload.h"

typedef struct profile_options {
    bool workloads[WORKLOAD_COUNT];
    double seconds; // of samples, for each model; a sample is never less than one pass
    size_t repeats;
    int jobs;
    peg_simd simd;
    const cubism_core *core; // or NULL
    bool with_osmesa;
} profile_options;

// Returns the model's entry, and appends to the array `measurements`. What could not be measured
// is left out, and the entry's "error" says why.
json_object *measure_model(const plan *whole, const planned_model *planned,
                           const profile_options *options, json_object *measurements);

#endif
