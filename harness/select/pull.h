// Fetching from Git LFS only what a run will read.
#ifndef SELECT_PULL_H
#define SELECT_PULL_H

#include "plan/plan.h"

typedef struct pull_options {
    char *const *targets;
    const settings *overrides;
    const char *changed_since; // or NULL, for every model
    const char *goldens;       // or NULL, for the manifest's
} pull_options;

// Adds the number of files fetched to `count`.
bool pull_files(const pull_options *options, size_t *count, peg_error *error);

#endif
