// What folders and archives hold, each read once and then remembered. Thread-safe. Whatever these
// functions return lives as long as the catalogue.
#ifndef FILES_CATALOGUE_H
#define FILES_CATALOGUE_H

#include "files/file.h"

typedef struct catalogue catalogue;

catalogue *catalogue_create(const char *password);
void catalogue_free(catalogue *index);

// The path of the entry of `folder` that is called `name`, or else of the first in byte order that
// is called so in another case or encoding. NULL if there is none.
const char *catalogue_entry(catalogue *index, const char *folder, const char *name);

// The same for each component of a tidy reference in turn.
const char *catalogue_follow(catalogue *index, const char *folder, const char *reference);

// As pk2_read_directory. A failure is remembered and repeated.
GHashTable *catalogue_archive(catalogue *index, const char *path, peg_error *error);

// What a caller has worked out about a folder, kept for the next model in it. `release` is called
// with the catalogue's end, or at once if another thread was first; both return what is kept.
const void *catalogue_recall(catalogue *index, const char *folder);
const void *catalogue_keep(catalogue *index, const char *folder, void *note,
                           GDestroyNotify release);

#endif
