// Git LFS, which leaves a small pointer in the place of a file that has not been fetched.
#ifndef GIT_LFS_H
#define GIT_LFS_H

#include "common/failure.h"

bool lfs_is_pointer(const char *path);

// Puts the files in the place of these pointers, whose paths start from `top`.
bool lfs_pull(const char *top, const GPtrArray *paths, peg_error *error);

#endif
