// The two sides of a comparison, and which model of one stands for which of the other.
#ifndef DIFF_SIDES_H
#define DIFF_SIDES_H

#include "git/old_tree.h"
#include "plan/plan.h"

typedef struct diff_sides {
    const char *old_name, *new_name; // as they were given
    run_plan *old_plan, *new_plan;
    bool is_one_pair;   // each side is one model, whatever the files are called
    char *patched_name; // what `new_name` is, if it was made up

    // Only where the old side is a revision.
    old_tree *old_tree;
    char *old_root;       // --root, in that tree
    char **old_patches;   // the same for --patch
    GHashTable *left_out; // the keys of the models that are not compared
    GPtrArray *notices;
} diff_sides;

// No manifest is read, so both sides get the same cases and settings wherever they lie.
bool diff_sides_open(const char *old_name, const char *new_name, const settings *overrides,
                     peg_simd simd, diff_sides *sides, peg_error *error);

// A game without the patches of `overrides` and with them, narrowed to the models that they touch.
bool diff_sides_open_patched(const char *name, const settings *overrides, peg_simd simd, int jobs,
                             diff_sides *sides, peg_error *error);

void diff_sides_clear(diff_sides *sides);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(diff_sides, diff_sides_clear)

// One of the two is NULL for a model that was added or removed. Their keys differ if it moved.
typedef struct model_pair {
    const planned_model *old_model, *new_model;
} model_pair;

// Every model_pair that one of `filters` may match.
GArray *diff_sides_pair(const diff_sides *sides, char *const *filters);

// The key of its rows.
static inline const char *model_pair_key(const model_pair *pair) {
    g_assert(pair->new_model || pair->old_model);
    return (pair->new_model ? pair->new_model : pair->old_model)->key;
}

#endif
