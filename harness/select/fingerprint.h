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

// Thread-safe.
uint64_t fingerprint_model(fingerprinter *state, const plan *whole, const planned_model *model,
                           const watched_files *files);

#endif
