// Comparing pegbar's vertices with Cubism Core's.
#ifndef CUBISM_CROSSCHECK_H
#define CUBISM_CROSSCHECK_H

#include "cubism/core.h"
#include "plan/plan.h"
#include "result/pose.h"

typedef struct crosscheck_options {
    const cubism_core *core;
    double tolerance; // canvas pixels
    size_t random_poses;
    peg_simd simd;
    int jobs;
} crosscheck_options;

typedef enum crosscheck_outcome {
    CROSSCHECK_PASS,
    CROSSCHECK_DIFFERS,
    CROSSCHECK_ERROR,
    CROSSCHECK_SKIPPED,
    CROSSCHECK_OUTCOMES
} crosscheck_outcome;

typedef struct crosscheck_row {
    const char *model;
    crosscheck_outcome outcome;
    char *reason; // for an error or a skip; the rest is for a comparison
    size_t poses;
    double max_px;
    char *drawable; // where the two are furthest apart, or NULL if they are identical
    size_t vertex;
    named_pose *pose;
    bool is_hidden;   // the place is instead a mesh that Core shows and pegbar disables
    char *loose_glue; // the first for whose sake meshes were left out of some poses, or NULL
    size_t left_out;  // how many meshes
} crosscheck_row;

// A crosscheck_row for each model. Each is compared in a process of its own, which Core may crash.
GArray *crosscheck_plan(const run_plan *plan, const crosscheck_options *options, peg_error *error);

#endif
