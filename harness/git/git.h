// Asking the user's own Git, so that its configuration, filters and credentials apply.
#ifndef GIT_GIT_H
#define GIT_GIT_H

#include "common/failure.h"

typedef struct git_call {
    const char *folder;
    const char *const *arguments; // after "git", ending in NULL
    const GPtrArray *input;       // paths for its standard input, each ended by a NUL; or NULL
    const char *index;            // a file to take the place of the repository's index, or NULL
    bool with_lfs;                // fetch LFS files, even in a clone that was set up not to
} git_call;

// Returns what it printed, split at NULs. On failure the error has what Git said.
GPtrArray *git_run(const git_call *call, peg_error *error);

// The top of the working tree that holds `path`, with no links in its path.
char *git_find_top(const char *path, peg_error *error);

// The last commit that HEAD shares with `revision`: what a pull request into that is compared with.
char *git_find_base(const char *top, const char *revision, peg_error *error);

// Whether `revision` has commits that HEAD lacks.
bool git_has_moved_on(const char *top, const char *revision);

// The paths from `top` of all that differs in the working tree from `commit`: files that were
// changed, removed or added, committed or not, unless Git ignores them.
GPtrArray *git_changed_files(const char *top, const char *commit, peg_error *error);

// The paths from `top` of the files that Git ignores. A folder stands for all in it.
GPtrArray *git_ignored_files(const char *top, peg_error *error);

#endif
