// Digests of all that goes into a model's results, by content: a fresh checkout has the same ones.
#ifndef SELECT_FINGERPRINT_H
#define SELECT_FINGERPRINT_H

#include "plan/plan.h"

typedef struct fingerprinter fingerprinter;

fingerprinter *fingerprinter_new(const char *renderer_version);
void fingerprinter_free(fingerprinter *state);

// A digest vouches for what was checked only if no file was written while the model was in hand.
typedef struct watched_files {
    char **paths;
    uint64_t stamp; // of their inodes, sizes and times
} watched_files;

watched_files watch_files(const planned_model *model);
bool watched_files_are_untouched(const watched_files *files);
void watched_files_clear(watched_files *files);

// The rest are thread-safe.

// Covers a model's files and settings, and this build of pegbar. 0 if a file cannot be read.
uint64_t fingerprint_model(fingerprinter *state, const run_plan *plan, const planned_model *model,
                           const watched_files *files);

// All that a model's rows in an unfinished run rest on. `files` is its fingerprint or its stamp,
// and `goldens` the digest of its index. 0 if `files` is.
uint64_t fingerprint_verdicts(const fingerprinter *state, const planned_model *model,
                              uint64_t files, uint64_t goldens);

// The numbers, as size_t, of all the manifest's cases in the suites that cover a model.
GArray *case_numbers_of(const planned_model *model);

#endif
