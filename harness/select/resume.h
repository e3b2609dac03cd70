// How far an interrupted run came, and how much of that still holds.
#ifndef SELECT_RESUME_H
#define SELECT_RESUME_H

#include "common/id_table.h"
#include "result/folder.h"

typedef struct model_progress {
    char *key;
    bool finished;
    unsigned deaths;         // how often the process ended while it was in hand
    uint64_t stamp, checked; // as in its last journal_entry
    GHashTable *done_cases;  // of one that is not finished: a set of names, or NULL
} model_progress;

// All zeros is none.
typedef struct run_progress {
    id_table models;
} run_progress;

// Whether a model's rows still hold. It is called on several threads at once.
typedef bool progress_judge(void *context, const model_progress *model);

// Reads the unfinished run in `out`, and removes from it the models whose rows no longer hold.
bool resume_read(run_progress *progress, results *out, int jobs, progress_judge *still_holds,
                 void *context, peg_error *error);
void resume_clear(run_progress *progress);

// Never NULL.
const model_progress *resume_progress_of(const run_progress *progress, const char *key);

#endif
