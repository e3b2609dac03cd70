// Goldens that belong to no model of the plan: the model moved, or is gone.
#ifndef SELECT_ORPHANS_H
#define SELECT_ORPHANS_H

#include "plan/plan.h"

typedef struct strays {
    GHashTable *moves;   // a model's key to the key that its goldens still have
    GHashTable *orphans; // the folder of an index, relative to the goldens, to its key if known
    GHashTable *doubts;  // such a folder to the reason why its model may not be gone after all
    char *other_base; // where the keys start of goldens that a run of other targets wrote, or NULL
} strays;

strays strays_find(const plan *whole, const char *goldens);
void strays_clear(strays *found);

#endif
