// Files that lie among a model's own, and are of a type that it uses, but that no model refers to.
#ifndef LINT_UNUSED_H
#define LINT_UNUSED_H

#include "lint/finding.h"
#include "plan/plan.h"

typedef struct file_census file_census;

// Notes what the plan's models use, and also the other models in and below their folders.
file_census *census_take(const run_plan *plan, int jobs);
void census_free(file_census *census);

// Each folder is put down to one model, so that a file is reported once. Thread-safe.
void census_report_unused(const file_census *census, size_t model_index, GArray *found);

#endif
