// A folder or an archive whose files hide those of a game: a patch, or the home of a model that
// lies outside the game.
//
// People lay these out in three ways. One holds Data, Particles or Media. Another is one of them,
// by its name. The third starts right at "prim" or "textures" and does not say which it belongs to,
// so it lies over all three, whose folders have different names.
#ifndef FILES_LAYER_H
#define FILES_LAYER_H

#include "files/game_store.h"

typedef struct game_layer {
    const char *path; // the caller's
    game_store stores[GAME_PART_COUNT];
    bool is_labelled; // it is not of the third kind
    bool is_patch;
} game_layer;

// Even a layer that cannot be read is filled, so that each search in it fails as well.
bool game_layer_open(catalogue *index, const char *path, game_layer *layer, peg_error *error);

// The references of all files of a store, in any order, with repeats.
GPtrArray *game_store_list(catalogue *index, const game_store *store);

// Whether a store has a folder of this folded name at its top.
bool game_store_has_folder(catalogue *index, const game_store *store, const char *name);

#endif
