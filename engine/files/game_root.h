// Silkroad game roots: a folder that holds Data, Particles and Media, each as a folder, a .pk2
// archive or both. Thread-safe. Paths are absolute, and hold no "." or "..".
#ifndef FILES_GAME_ROOT_H
#define FILES_GAME_ROOT_H

#include "files/catalogue.h"

typedef struct game_roots {
    catalogue *index;
    char *chosen; // the root that the user named, or NULL
} game_roots;

typedef enum game_part { GAME_DATA, GAME_PARTICLES, GAME_MEDIA, GAME_PART_COUNT } game_part;

// One tree of files. Either path may be NULL; a loose file hides its packed twin.
typedef struct game_store {
    const char *folder, *archive;
} game_store;

// Where a path lies in a store.
typedef struct game_place {
    game_store store;
    size_t root_length; // of the folder that holds the store, with its last "/"
    const char *part;   // "Data", "Particles" or "Media"; NULL in an archive of another name
    const char *inside; // the rest of the path, maybe empty
    bool packed;        // the path names the archive rather than the folder
} game_place;

typedef struct game_root {
    catalogue *index;
    char *path;
    game_store stores[GAME_PART_COUNT];
} game_root;

const char *game_part_name(game_part part);

// False if `path`, which need not exist, lies in no store.
bool game_locate(const game_roots *roots, const char *path, game_place *place);

// See peg_loader_canonical_path.
char *game_canonical_path(const game_roots *roots, const char *path);

// Finds a tidy reference. The span lives as long as the catalogue. PEG_ERROR_MISSING means that the
// store lacks the file, and any other error that its archive cannot be read.
bool game_store_find(catalogue *index, const game_store *store, const char *reference,
                     file_span *file, peg_error *error);

// Finds the model at `path`. The span lives as long as `path` and the catalogue.
bool game_find_model(const game_roots *roots, const char *path, file_span *file, peg_error *error);

// The root in which a model's references are looked up. Release it with game_root_clear.
bool game_root_open(const game_roots *roots, const char *model_path, game_root *root,
                    peg_error *error);
void game_root_clear(game_root *root);

#endif
