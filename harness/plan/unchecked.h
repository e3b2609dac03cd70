// What a search finds but pegbar cannot check, or not in full. Each kind is told once.
#ifndef PLAN_UNCHECKED_H
#define PLAN_UNCHECKED_H

#include "plan/plan.h"

// Leaves only the first of the legacy models among the plan's `models`, to fail for them all.
void unchecked_gather_legacy(run_plan *plan);

// Adds the notices about bare rigs and about archives that were not opened.
void unchecked_add_notices(run_plan *plan);

// The line of a suite that leaves out the plan's legacy models, or NULL if it has none.
char *unchecked_exclude_line(const run_plan *plan);

#endif
