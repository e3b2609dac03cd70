// What the last run in an output folder says of each model, for --failed and --skip-unchanged.
#ifndef SELECT_HISTORY_H
#define SELECT_HISTORY_H

#include "common/id_table.h"
#include "result/journal.h"

typedef struct model_history {
    char *key;
    bool finished;
    uint64_t inputs, goldens; // their digests if it passed whole, or 0
    GArray *applied_places;   // as in its journal_entry, or NULL
    bool failed_whole;
    GHashTable *failed_cases; // a set of names, or NULL
} model_history;

// All zeros is no history.
typedef struct run_history {
    id_table models;
    bool was_cut_short;
    bool manifest_failed; // one of its cases applied to no model
} run_history;

// Failures are those of its rows, and those that it took over from earlier runs.
bool history_read(run_history *history, const char *folder, bool with_failures, peg_error *error);
void history_clear(run_history *history);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_history, history_clear)

// Never NULL.
const model_history *history_of(const run_history *history, const char *key);

// Whether any of a model's cases may be failing: it failed as a whole, or was not reached.
bool history_model_needs_rerun(const run_history *history, const char *key);
bool history_has_failure(const run_history *history, const char *key, const char *case_name);

#endif
