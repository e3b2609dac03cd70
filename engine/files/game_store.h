// The three trees of files that a Silkroad game has, each a folder, a .pk2 archive or both.
#ifndef FILES_GAME_STORE_H
#define FILES_GAME_STORE_H

#include "files/catalogue.h"

typedef enum game_part { GAME_DATA, GAME_PARTICLES, GAME_MEDIA, GAME_PART_COUNT } game_part;

// One tree. Either path may be NULL; a loose file hides its packed twin.
typedef struct game_store {
    const char *folder, *archive;
    const char *prefix; // the folded folder of the archive in which the tree lies, or NULL
} game_store;

const char *game_part_name(game_part part);

// The part that a folder or an archive of this name holds, or GAME_PART_COUNT.
game_part game_part_named(const char *name, bool is_archive);

game_store game_store_open(catalogue *index, const char *root, game_part part);

static inline bool game_store_is_present(const game_store *store) {
    return store->folder || store->archive;
}

// Finds a tidy reference. The span lives as long as the catalogue. PEG_ERROR_MISSING means that the
// store lacks the file, and any other error that its archive cannot be read.
bool game_store_find(catalogue *index, const game_store *store, const char *reference,
                     file_span *file, peg_error *error);

#endif
