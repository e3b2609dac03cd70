// What the parts of a run share, and the way by which they add to its results.
#ifndef RUN_RUN_STATE_H
#define RUN_RUN_STATE_H

#include "run/run_options.h"

#include <stdatomic.h>

typedef struct run_state {
    const run_plan *plan;
    const run_options *options;
    char *goldens;
    results *out;
    team *team;
    fingerprinter *fingerprints;
    selection *selection;
    atomic_size_t models_in_hand;
} run_state;

// Turns a failing row into an expected one, if the manifest says so.
void run_apply_expectations(const run_state *run, result_row *row);

// A failure to write aborts the run.
void run_write_row(run_state *run, const result_row *row);
void run_write_entry(run_state *run, const journal_entry *entry);

#endif
