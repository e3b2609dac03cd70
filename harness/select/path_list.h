// A list of changed files, as `git diff --name-only` prints it.
//
// A line that names no file may be a deleted file, or a list in another form, and misreading that
// would check nothing. So the paths within such a line count too, which can only check more; and
// forms in which paths are escaped or cut short are refused.
#ifndef SELECT_PATH_LIST_H
#define SELECT_PATH_LIST_H

#include "common/failure.h"

typedef struct path_list {
    GPtrArray *lines;
    GPtrArray *parts; // what may be paths within the lines that name no file
} path_list;

// `path` may be "-", for standard input.
bool path_list_read(const char *path, path_list *list, peg_error *error);
bool path_list_read_bytes(const char *path, char **bytes, size_t *size, peg_error *error);

void path_list_clear(path_list *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(path_list, path_list_clear)

#endif
