// Finding the faults that need no golden.
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "lint/result.h"
#include "plan/plan.h"

typedef struct lint_request {
    const run_plan *plan;
    const bool *chosen; // by model of the plan
    int jobs;
    peg_simd simd;
    bool with_portraits;
    // Is told of one model at a time, in the plan's order.
    void (*listener)(void *context, const lint_result *result);
    void *context;
} lint_request;

bool lint_check_named_ids(const manifest *file, peg_error *error);

// Works on several models at once.
void lint_plan(const lint_request *request);

#endif
