// What a pass is worth: the keyforms that had weight in some frame, and the drawables that some
// picture showed or was clipped by.
#ifndef RUN_COVERAGE_H
#define RUN_COVERAGE_H

#include "check/worker.h"
#include "result/journal.h"

// From the marks of a model's workers, some of which may never have been used.
model_coverage *coverage_describe(const peg_model *model, const worker *workers, size_t count);

#endif
