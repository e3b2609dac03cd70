// Recognising a model that has moved, by the goldens that it left behind.
#ifndef RUN_MOVES_H
#define RUN_MOVES_H

#include "plan/plan.h"

// What tells a model from others of the same file name: its ids, whatever else was edited.
uint64_t model_identity(const peg_model *model);

// Pairs the planned_models that have no goldens with `orphans`, and enters them in `moves`; both
// tables are as in `strays`. It also withholds the orphans that may be those of a model which does
// not load.
void moves_find(const GList *newcomers, const char *goldens, GHashTable *orphans,
                GHashTable *moves);

#endif
