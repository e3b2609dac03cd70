// Which models and cases a run takes, by its options and by the run before it.
#ifndef SELECT_SELECTION_H
#define SELECT_SELECTION_H

#include "select/fingerprint.h"
#include "select/history.h"
#include "select/orphans.h"
#include "select/resume.h"

typedef struct selection_options {
    char *const *filters;
    const char *changed_from;  // a file of paths, or "-"
    const char *changed_since; // a Git revision
    const char *previous;      // for a Slurm task: the output folder of the whole last run
    bool failed, resume, skip_unchanged;
    size_t shard, shards; // `shards` is 0 when the run is not split
} selection_options;

typedef struct selection selection;

// Its arguments must outlive it.
selection *selection_new(const run_plan *plan, const selection_options *options,
                         const char *goldens, fingerprinter *fingerprints, int jobs,
                         peg_error *error);
void selection_free(selection *chosen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(selection, selection_free)

// Covers the options that narrow a run, but for the shard.
uint64_t selection_digest(const selection *chosen);

// Reads the run that is in `out`, where that matters, and settles the models. `continues` says that
// its rows are kept.
bool selection_settle(selection *chosen, results *out, const run_header *header, bool *continues,
                      peg_error *error);

// The rest are for a settled selection, and thread-safe.

// Whether it takes every case of the manifest, between all shards.
bool selection_is_whole(const selection *chosen);

// The planned_models to run, in order.
const GPtrArray *selection_models(const selection *chosen);
const orphan_goldens *selection_orphans(const selection *chosen);
const model_history *selection_history(const selection *chosen, const char *key);
const model_progress *selection_progress(const selection *chosen, const char *key);

bool selection_wants(const selection *chosen, const char *key, const char *case_name);
bool selection_wants_every_case(const selection *chosen, const char *key);
bool selection_covers_orphan(const selection *chosen, const char *key);

// A journal_entry for each model with earlier failures that this run does not reach.
GPtrArray *selection_failures_left(const selection *chosen);

enum { MAX_SHARDS = 1000000 };

// Reads "I/N" into `shard` and `shards`.
bool shard_parse(const char *text, selection_options *options, peg_error *error);

// Which shard a key belongs to. It depends on nothing else, so nodes agree without talking.
size_t shard_of(const char *key, size_t shards);

#endif
