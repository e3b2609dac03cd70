// Making a run's results the goldens, from its output folder alone.
#ifndef RUN_ACCEPT_H
#define RUN_ACCEPT_H

#include "common/js.h"

typedef struct accept_options {
    const char *out, *goldens;
    char *const *globs;  // on "key:case"; NULL for all
    char *const *causes; // take only the cases that have no cause of another kind; NULL for all
    bool prune;
} accept_options;

// Returns {"accepted", "pruned", "errors", "orphans_left", "matched": counts,
// "refused": [{model, case, message}]}.
json_object *accept_results(const accept_options *options, peg_error *error);

#endif
