// Changed files, and the models that they affect.
#ifndef SELECT_CHANGES_H
#define SELECT_CHANGES_H

#include "plan/plan.h"
#include "select/path_list.h"

typedef struct change_list change_list;

// `path` may be "-", for standard input.
change_list *changes_read(const char *path, peg_error *error);
change_list *changes_of_paths(const path_list *list);
void changes_free(change_list *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(change_list, changes_free)

// Tells one list from another. It is of the paths, unless something else is set to stand for them.
uint64_t changes_digest(const change_list *changes);
void changes_set_digest(change_list *changes, uint64_t digest);

// Whether one of its files or goldens, or the manifest, is among them. It may be, if a file that
// names others is still a Git LFS pointer.
bool changes_affect(const change_list *changes, const run_plan *plan, const planned_model *model);

// The same for a model that is gone.
bool changes_affect_key(const change_list *changes, const run_plan *plan, const char *key);

#endif
