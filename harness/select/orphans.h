// Goldens that belong to no model of the plan: the model moved, or is gone.
#ifndef SELECT_ORPHANS_H
#define SELECT_ORPHANS_H

#include "plan/plan.h"

// Only the goldens of a model that is plainly gone may be pruned.
typedef enum orphan_kind {
    ORPHAN_GONE,
    ORPHAN_MISPLACED,       // its index cannot be read, or is not in the folder of its key
    ORPHAN_MAY_HAVE_MOVED,  // to the model `other`, which does not load
    ORPHAN_MAY_BE_ANOTHERS, // of a run whose keys start from the folder `other`
} orphan_kind;

typedef struct orphan {
    orphan_kind kind;
    char *key; // for ORPHAN_MISPLACED, the name of its folder within the goldens
    char *folder;
    char *other;
} orphan;

typedef struct orphan_goldens {
    GHashTable *moves; // a model's key to the key that its goldens still have
    GPtrArray *orphans;
    char *other_base; // where the keys start of goldens that a run of other targets wrote, or NULL
} orphan_goldens;

orphan_goldens orphans_find(const run_plan *plan, const char *goldens);
void orphans_clear(orphan_goldens *found);

// The folder that holds a model's goldens now.
char *orphans_locate(const orphan_goldens *found, const char *goldens, const char *key);

// Whether a model that the plan lacks may only be hidden, below a folder or an archive that cannot
// be read.
bool model_may_be_hidden(const run_plan *plan, const char *key);

#endif
