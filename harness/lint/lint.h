// Finding the faults that need no golden.
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "lint/finding.h"
#include "plan/plan.h"

// Takes one model's findings, the gravest first, and the number that were silenced.
typedef void lint_listener(void *context, const planned_model *model, const GArray *findings,
                           size_t silenced);

bool lint_check_silenced_ids(const manifest *file, peg_error *error);

// Works on several models at once, but tells the listener of one at a time, in the plan's order.
void lint_plan(const plan *whole, int jobs, peg_simd simd, lint_listener *listener, void *context);

#endif
