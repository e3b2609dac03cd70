// Goldens that belong to no model of the plan: the model moved, or is gone.
#ifndef RUN_STRAYS_H
#define RUN_STRAYS_H

#include "plan/plan.h"

typedef struct strays {
    GHashTable *moves;   // a model's key to the key that its goldens still have
    GHashTable *orphans; // the folder of an index, relative to the goldens, to its key if known
} strays;

strays strays_find(const plan *whole, const char *goldens);
void strays_clear(strays *found);

// What tells a model from others of the same file name: its ids, whatever else was edited.
uint64_t model_identity(const peg_model *model);

#endif
