// A repository's files as they were at a commit, in a temporary folder.
//
// Only the files that differ from the working tree's are checked out, and those of Git LFS only as
// pointers until they are asked for. The rest are links into the working tree, as are the files
// that Git ignores. So a large library costs little more than its changes.
#ifndef GIT_OLD_TREE_H
#define GIT_OLD_TREE_H

#include "common/failure.h"

typedef struct old_tree old_tree;

old_tree *old_tree_new(const char *top, const char *commit, peg_error *error);
void old_tree_free(old_tree *tree); // removes the folder
G_DEFINE_AUTOPTR_CLEANUP_FUNC(old_tree, old_tree_free)

// Where a path of the working tree lies in the old one. A path outside it stays where it is.
char *old_tree_locate(const old_tree *tree, const char *path);

// Whether writing `path` would leave the user's files alone, though links lead out of the tree.
bool old_tree_owns(const old_tree *tree, const char *path);

// Puts the real files in the place of the LFS pointers among these paths of the old tree. `count`
// says how many those were.
bool old_tree_fetch(const old_tree *tree, const GPtrArray *paths, size_t *count, peg_error *error);

#endif
