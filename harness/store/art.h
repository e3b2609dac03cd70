// A small record of each mesh's art: its triangles and UVs, and the mean colours of the cells
// under it. It tells a repack from a repaint, and is too coarse to be a copy of the texture.
#ifndef STORE_ART_H
#define STORE_ART_H

#include "common/failure.h"

typedef struct art_patch {
    const char *drawable; // "" for a texture as a whole
    const char *file;     // the id of its texture's
    peg_patch shape;
    size_t vertex_count;
    size_t cell_count;
    const uint8_t *colours; // four for each cell, as peg_model_average_texels gave them
} art_patch;

typedef struct art_record {
    GArray *patches; // art_patch
    GVariant *packed;
} art_record;

// Whether a drawable has a patch of its own. Otherwise it may show any texel of its textures, which
// then have a patch each.
bool art_follows_mesh(const peg_drawable *drawable);

// The patch that a drawable, or with NULL all of a texture, has today.
peg_patch art_shape(const peg_texture_info *texture, const peg_drawable *drawable);

// Of all that the patches' shapes depend on.
uint64_t art_layout_digest(const peg_model *model);

// Returns the blob's name. `kept` has an entry for each drawable, and gets the cells of those that
// have one texture.
char *art_save(const peg_model *model, const char *folder, peg_cells *kept, peg_error *error);

art_record *art_read(const char *folder, const char *name, peg_error *error);
void art_free(art_record *art);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(art_record, art_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(peg_cells, peg_cells_free)

#endif
