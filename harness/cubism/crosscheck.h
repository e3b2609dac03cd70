// Comparing pegbar's vertices with Cubism Core's.
#ifndef CUBISM_CROSSCHECK_H
#define CUBISM_CROSSCHECK_H

#include "common/js.h"
#include "cubism/core.h"
#include "plan/plan.h"

typedef struct crosscheck_options {
    const cubism_core *core;
    double tolerance; // canvas pixels
    size_t random_poses;
    peg_simd simd;
} crosscheck_options;

// The model's row, whose "outcome" is pass, differs, skipped or error.
json_object *crosscheck_model(const planned_model *planned, const crosscheck_options *options);

#endif
