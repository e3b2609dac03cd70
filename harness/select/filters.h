// A --filter that matches nothing is a slip, and would leave cases unchecked without a word.
#ifndef SELECT_FILTERS_H
#define SELECT_FILTERS_H

#include "select/orphans.h"

// Where cases may be found.
typedef struct filter_scope {
    const run_plan *plan;
    const run_plan *other_plan;    // of a comparison, or NULL
    const char *goldens;           // NULL if there are none
    const orphan_goldens *orphans; // with `goldens`
    int jobs;
} filter_scope;

// Fails unless each filter matches some case. It looks past what else narrows the run, so all
// shards agree. A model that does not load may have any case.
bool filters_check(char *const *filters, const filter_scope *scope, peg_error *error);

#endif
