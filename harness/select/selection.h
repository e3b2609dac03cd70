// Which models and cases a run takes, by its options and by the run before it.
#ifndef SELECT_SELECTION_H
#define SELECT_SELECTION_H

#include "run/run.h"
#include "select/fingerprint.h"
#include "select/orphans.h"

typedef struct selection selection;

typedef struct model_history {
    // In the run before.
    uint64_t inputs, goldens; // their digests if it passed whole, or 0
    const char *applied;      // the JSON of the specs that applied to it
    bool finished, failed, failed_whole;
    // In the run that is being resumed.
    bool begun, done;
    uint8_t deaths; // how often the process ended while it was in hand
} model_history;

selection *selection_new(const plan *whole, const run_options *options, const char *goldens,
                         const char *renderer_version, peg_error *error);
void selection_free(selection *chosen);

// Reads the run before, if the options ask for that, and settles the models. `continues` says that
// its rows are to be kept.
bool selection_recall(selection *chosen, const json_object *heading, bool *continues,
                      peg_error *error);

// Covers the options that narrow a run, but for the shard.
uint64_t selection_digest(const selection *chosen);

// Whether it takes every case of the manifest, between all shards.
bool selection_is_whole(const selection *chosen);

// The rest are thread-safe.

// The planned_models to run, in order.
const GPtrArray *selection_models(const selection *chosen);
const strays *selection_strays(const selection *chosen);
model_history selection_history(const selection *chosen, const char *key);

bool selection_wants(const selection *chosen, const char *key, const char *case_name);
bool selection_wants_every_case(const selection *chosen, const char *key);
bool selection_covers_orphan(const selection *chosen, const char *key);

// Covers a model's files and settings, and this build of pegbar.
uint64_t selection_digest_inputs(selection *chosen, const planned_model *model,
                                 const watched_files *files);

#endif
