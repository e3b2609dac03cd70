// The files that changed since a revision, by asking Git.
#ifndef SELECT_SINCE_H
#define SELECT_SINCE_H

#include "select/changes.h"

typedef struct git_changes {
    path_list paths;    // absolute, and spelled as the plan spells its own
    GPtrArray *outside; // the planned_models that Git does not keep; `paths` has them too
    char *top, *commit; // the repository of the plan's first folder, and what it was compared with
} git_changes;

bool git_changes_find(const run_plan *plan, const char *revision, git_changes *found,
                      peg_error *error);
void git_changes_clear(git_changes *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(git_changes, git_changes_clear)

// From whichever of a file of paths and a revision is given; with neither, `changes` stays NULL.
bool changes_choose(const run_plan *plan, const char *list_path, const char *revision,
                    change_list **changes, peg_error *error);

#endif
