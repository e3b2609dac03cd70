// A list of changed files, as `git diff --name-only` prints it, and the models that it affects.
#ifndef SELECT_CHANGES_H
#define SELECT_CHANGES_H

#include "plan/plan.h"

typedef struct change_list change_list;

// `path` may be "-", for standard input.
change_list *changes_read(const char *path, peg_error *error);
bool changes_read_bytes(const char *path, char **bytes, size_t *size, peg_error *error);
void changes_free(change_list *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(change_list, changes_free)

uint64_t changes_digest(const change_list *changes);

// Whether one of its files or goldens, or the manifest, is among them.
bool changes_affect(const change_list *changes, const plan *whole, const planned_model *model);

// The same for a model that is gone.
bool changes_affect_key(const change_list *changes, const plan *whole, const char *key);

#endif
