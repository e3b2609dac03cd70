// The threads of a run, with their queue, their renderers and the memory that they may use.
#ifndef RUN_TEAM_H
#define RUN_TEAM_H

#include "report/progress.h"
#include "result/header.h"
#include "run/memory.h"
#include "run/queue.h"

#include <stdatomic.h>

typedef struct team_options {
    int jobs;
    peg_simd simd;
    peg_renderer_kind renderer;
    uint64_t memory;      // 0 for the default
    double timeout;       // seconds for each model; 0 for none
    const char *timeline; // a file, or NULL
} team_options;

// Offers the task that takes up another model, or says that there is none for now.
typedef bool model_source(void *context, task *offered);

typedef struct team {
    team_options options;
    task_queue *queue;
    timeline *timeline;
    progress progress;
    char *renderer_version;
    peg_renderer **renderers; // one for each thread, made when it first draws
    model_source *source;
    void *source_context;
    atomic_int loading; // models

    GMutex lock; // guards the rest
    memory_budget memory;
    GQueue awaiting_memory;
    uint64_t models_begun;
    peg_error *fatal;
} team;

team *team_new(const team_options *options, peg_error *error);

// Frees it, and fails if its timeline could not be written.
bool team_close(team *self, peg_error *error);

// A header that names its renderer.
run_header *team_begin_header(const team *self);

// Returns when all work is done.
void team_run(team *self, size_t model_count, bool silently, model_source *source, void *context);

// The rest are for its tasks.

peg_renderer *team_renderer(team *self, int thread, peg_error *error);

// Stops the run, for an error that it cannot go on after.
void team_abort(team *self, const peg_error *error);

// Models are numbered as they begin, and the oldest goes first.
uint64_t team_number_model(team *self);

// Runs `start` once the claim fits. Until then no other model is taken up.
void team_await_memory(team *self, const memory_claim *claim, task start);
void team_release_memory(team *self, const memory_claim *claim);

#endif
