// Sets of paths that hold only their 64-bit hashes, since a search may meet a hundred thousand.
#ifndef FILES_PATH_SET_H
#define FILES_PATH_SET_H

#include "base/digest.h"

#include <glib.h>
#include <stdbool.h>

static inline GHashTable *path_set_new(void) {
    return g_hash_table_new(NULL, NULL);
}

static inline void *path_set_key(const char *path) {
    uint64_t digest = 0;
    digest_text(&digest, path);
    return GSIZE_TO_POINTER(digest);
}

// False if it was there already.
static inline bool path_set_add(GHashTable *set, const char *path) {
    return g_hash_table_add(set, path_set_key(path));
}

static inline bool path_set_has(GHashTable *set, const char *path) {
    return g_hash_table_contains(set, path_set_key(path));
}

#endif
