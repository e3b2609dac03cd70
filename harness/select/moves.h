// Recognising a model that has moved or was renamed.
//
// A model that is gone and one that is new are the same if they have the same ids, and either the
// same file name or the same folder. Outfits and recolours share all that, so within such a group
// those with the same textures pair off first, then those with the same rig, then the rest. Last, a
// folder's only model is taken for the only one that is gone from there, whatever its ids.
#ifndef SELECT_MOVES_H
#define SELECT_MOVES_H

#include "plan/plan.h"

// A model that the plan lacks. It is known by its goldens, or by another plan.
typedef struct former_model {
    const char *key;
    const char *golden_folder;
    const planned_model *planned;

    const planned_model *moved_to;  // or NULL
    const planned_model *may_be_at; // a newcomer of its file name that does not load, or NULL
} former_model;

// Fills in the last two fields. `newcomers` are planned_models of `plan`; both lists are sorted.
void moves_find(const run_plan *plan, former_model *formers, size_t count,
                const GPtrArray *newcomers);

#endif
