// One pair of models. The old one is recorded, into an index in memory and a scratch folder, and
// the new one is at once checked against that. There are no goldens to be missing or left over: a
// case on one side only was added or removed, and an error says which side it is on.
#ifndef DIFF_PAIR_RUN_H
#define DIFF_PAIR_RUN_H

#include "diff/sides.h"
#include "result/folder.h"
#include "run/team.h"

#include <stdatomic.h>

// What all pairs share.
typedef struct comparison {
    const diff_sides *sides;
    char *const *filters;
    team *team;
    results *out;
    const char *scratch;
    atomic_bool has_unreadable_model;
} comparison;

// The task that begins it.
task pair_run_task(comparison *compared, const model_pair *pair);

#endif
