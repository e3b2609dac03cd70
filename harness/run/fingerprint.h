// Digests of all that goes into a model's results, by content: a fresh checkout has the same ones.
#ifndef RUN_FINGERPRINT_H
#define RUN_FINGERPRINT_H

#include "plan/plan.h"

typedef struct fingerprinter fingerprinter;

fingerprinter *fingerprinter_new(const char *renderer_version);
void fingerprinter_free(fingerprinter *state);

// Thread-safe.
uint64_t fingerprint_model(fingerprinter *state, const plan *whole, const planned_model *model);

#endif
