// Following a model's references: each file is found, read and parsed once.
//
// Retail clients have parts that are missing, cut off or in odd formats, so each of these costs
// only a warning. A failure that is the machine's or a limit's is kept in `failed`, and later reads
// give nothing, unless the files are only being listed.
#ifndef JMX_LOAD_ASSETS_H
#define JMX_LOAD_ASSETS_H

#include "files/game_root.h"
#include "jmx/rig/rig.h"

typedef struct jmx_assets {
    peg_model *model;
    const char *model_path;
    const void *own_file; // parsed
    game_root root;
    GHashTable *known;      // kind, part and folded reference to what was made of that file
    GArray *links;          // asset_link: every path in the files read so far
    GHashTable *seen;       // the ids of the files that have been looked for
    GPtrArray *listed;      // if set, takes the path of each file, and no texture is opened
    warning_list *warnings; // may be NULL
    bool textures_used;
    bool is_aside;      // what is read now is not among the model's files
    bool seeks_patches; // only `is_patched` is wanted
    bool is_patched;    // some file came from a patch
    size_t bytes_read;
    peg_error *error;
    bool failed;
} jmx_assets;

// A reference, and the file that makes it.
typedef struct asset_link {
    game_part part;
    const char *reference;
    const jmx_origin *from;
} asset_link;

// Opens the root and reads the model's own file. Call assets_close whatever this returns.
// Of an effect that the game would not play either, the result is NULL but nothing has failed.
const void *assets_open(jmx_assets *assets, const game_roots *roots, asset_kind kind,
                        jmx_origin *origin);

// Reads a resource that the user named, from wherever it lies.
const bsr_file *assets_read_item(jmx_assets *assets, const game_roots *roots, const char *path,
                                 jmx_origin *origin);

void assets_close(jmx_assets *assets);

// The parsed file, of the struct that goes with `kind`, or NULL. `origin` may be NULL.
const void *assets_read(jmx_assets *assets, asset_kind kind, asset_link link, jmx_origin *origin);

// The index of a texture of the model, or PEG_NONE.
size_t assets_texture(jmx_assets *assets, asset_link link);

// Adds to the model's files those that its files name but that nothing has asked for: sounds, light
// maps, normal maps and the like. They are not opened.
void assets_add_unread(jmx_assets *assets);

// For a file that was read while there was no list of warnings.
void assets_warn_of_damage(const jmx_assets *assets, const jmx_origin *origin);

// Fails if the model has more than `limit` of something.
bool assets_within_limit(jmx_assets *assets, size_t count, size_t limit, const char *what);

#endif
