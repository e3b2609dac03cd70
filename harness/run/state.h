// What the parts of a run share.
#ifndef RUN_STATE_H
#define RUN_STATE_H

#include "platform/stop.h"
#include "report/progress.h"
#include "run/queue.h"
#include "run/run.h"
#include "select/selection.h"

typedef struct model_run model_run;

typedef struct run_state {
    const plan *plan;
    const run_options *options;
    char *goldens;
    results *out;
    selection *selection;
    task_queue *queue;
    progress progress;
    peg_renderer **renderers; // one for each thread, made when it first draws
    char *renderer_version;
    uint64_t memory;

    GMutex lock; // guards the rest
    size_t next_model, models_in_flight;
    uint64_t memory_in_use;
    GQueue awaiting_memory; // model_run
    bool runs_one_alone;
    peg_error *fatal;
} run_state;

// Stops the run, for an error that it cannot go on after.
void run_abort(run_state *run, const peg_error *error);

// Turns a failing row into an expected one, if the manifest says so.
void run_apply_expectations(const run_state *run, json_object *row);

void run_add_row(run_state *run, json_object *row);

// A row for a golden case that no longer exists, staged so that accepting it removes the golden.
json_object *orphan_row(const char *key, const char *case_name, const json_object *checks);

// The rows of goldens whose model is gone.
void run_report_orphans(run_state *run);

// Offers the next model that may load or start.
bool model_run_offer(void *run, task *offered);

#endif
