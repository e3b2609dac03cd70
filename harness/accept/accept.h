// Making a run's results the goldens, from its output folder alone.
#ifndef ACCEPT_ACCEPT_H
#define ACCEPT_ACCEPT_H

#include "result/row.h"

typedef struct accept_options {
    const char *out;
    const char *goldens; // NULL for those of the run
    const char *run;     // the id that the results must have; NULL for any
    char *const *globs;  // on "key:case"; NULL for all
    // Take only the cases whose causes are all of these kinds, as bits by cause_kind (0 for any),
    // and none of which shows more plainly than `up_to`.
    unsigned kinds;
    visibility up_to;
    bool prune;
} accept_options;

typedef struct refusal {
    char *model, *case_name, *message;
} refusal;

typedef struct accept_tally {
    char *goldens; // where they were written
    size_t matched, accepted, pruned;
    size_t errors, orphans_left, plainer_left; // matched, but not taken
    GArray *refused;                           // refusal
} accept_tally;

// Clear `tally` whatever this returns.
bool accept_results(const accept_options *options, accept_tally *tally, peg_error *error);
void accept_tally_clear(accept_tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(accept_tally, accept_tally_clear)

void accept_tally_print(const accept_tally *tally);
void accept_tally_print_json(const accept_tally *tally);

#endif
