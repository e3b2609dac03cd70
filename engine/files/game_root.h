// Silkroad game roots: a folder that holds Data, Particles and Media, and what is laid over it.
// Thread-safe. Paths are absolute, and hold no "." or "..".
#ifndef FILES_GAME_ROOT_H
#define FILES_GAME_ROOT_H

#include "files/layer.h"

typedef struct game_roots {
    catalogue *index;
    char *chosen;        // the root that the user named, or NULL
    game_layer *patches; // each lies over those before it
    size_t patch_count;
    char **worn; // the items that every model puts on, or NULL
} game_roots;

// Where a path lies in a store.
typedef struct game_place {
    game_store store;
    size_t root_length; // of the folder that holds the store, with its last "/"
    game_part part;     // GAME_PART_COUNT in an archive of another name
    const char *inside; // the rest of the path, maybe empty
    bool packed;        // the path names the archive rather than the folder
} game_place;

// Where one model's references are looked up: in each layer in turn, and then in `stores`.
typedef struct game_root {
    catalogue *index;
    char *path;
    game_store stores[GAME_PART_COUNT];
    GArray *layers;   // game_layer: the homes of the model and its items, then the patches
    GPtrArray *homes; // the paths of the former
} game_root;

bool game_is_root(const game_roots *roots, const char *folder);

// False if `path`, which need not exist, lies in no store.
bool game_locate(const game_roots *roots, const char *path, game_place *place);

// See peg_loader_canonical_path.
char *game_canonical_path(const game_roots *roots, const char *path);

// Finds the model at `path`, or what a patch puts there; `is_patched` says which, and may be NULL.
// The span lives as long as `path` and the catalogue.
bool game_find_model(const game_roots *roots, const char *path, file_span *file, bool *is_patched,
                     peg_error *error);

// The folder or archive that holds the tree of a file which belongs in `part`, or NULL. `inside`
// then points to the file's reference within `path`.
char *game_find_home(const game_roots *roots, const char *path, game_part part,
                     const char **inside);

// For a model that belongs in `part`. One that can do without other files is not `needy`, and has
// its own folder for a root if there is no other. Release the root with game_root_clear.
bool game_root_open(const game_roots *roots, const char *model_path, game_part part, bool needy,
                    game_root *root, peg_error *error);
void game_root_clear(game_root *root);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(game_root, game_root_clear)

// If the file at `path` lies outside the root, its own tree goes on top of all.
void game_root_add_home(const game_roots *roots, const char *path, game_part part, game_root *root);

// As game_store_find. `depth` says which layer has the file, and is their number for the root.
bool game_root_find(const game_root *root, game_part part, const char *reference, file_span *file,
                    size_t *depth, peg_error *error);

// The store at that depth.
const game_store *game_root_store(const game_root *root, size_t depth, game_part part);

// Whether the root or any layer that says what it holds has that part.
bool game_root_has(const game_root *root, game_part part);

#endif
