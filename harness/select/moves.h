// Recognising a model that has moved, by the goldens that it left behind.
#ifndef SELECT_MOVES_H
#define SELECT_MOVES_H

#include "select/orphans.h"

// What tells a model from others of the same file name: its ids, whatever else was edited.
uint64_t model_identity(const peg_model *model);

// Turns orphans into moves of the planned_models that have no goldens. One that may belong to a
// model which does not load gets a doubt.
void moves_find(const GList *newcomers, const char *goldens, const strays *found);

#endif
