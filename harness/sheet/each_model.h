// Doing one job for each model of a plan, on all cores, and telling of them in order.
#ifndef SHEET_EACH_MODEL_H
#define SHEET_EACH_MODEL_H

#include "sheet/shoot.h"

typedef struct model_job {
    // On any thread, with the model not yet loaded. A failure is the model's problem, unless it is
    // one of writing: that ends the whole job.
    bool (*work)(void *context, size_t index, shoot *self, peg_error *error);
    // On one thread at a time, in the plan's order. May be NULL.
    void (*tell)(void *context, size_t index);
    void *context;
} model_job;

bool sheet_each_model(const run_plan *plan, const sheet_options *options, const model_job *job,
                      sheet_tally *tally, peg_error *error);

// Notes a failure that costs one picture of the model, and says whether the work can go on.
bool shoot_survives(shoot *self, const peg_error *error);

#endif
