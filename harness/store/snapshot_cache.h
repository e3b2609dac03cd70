// The snapshots of one loaded model, today's and its goldens', each made or read only once.
// Thread-safe. What it returns lives as long as it does.
#ifndef STORE_SNAPSHOT_CACHE_H
#define STORE_SNAPSHOT_CACHE_H

#include "store/snapshot.h"

typedef enum snapshot_kind { SNAPSHOT_RIG, SNAPSHOT_TEXELS, SNAPSHOT_KINDS } snapshot_kind;

typedef struct snapshot_cache snapshot_cache;

// The model and the folders must outlive it.
snapshot_cache *snapshot_cache_new(const peg_model *model, const char *golden_folder,
                                   const char *staged_folder);
void snapshot_cache_free(snapshot_cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(snapshot_cache, snapshot_cache_free)

// Decodes a texture, and keeps its failure.
void snapshot_cache_add_texture(snapshot_cache *cache, size_t texture);

// Fails as the first texture did that could not be decoded or digested.
bool snapshot_cache_check_textures(snapshot_cache *cache, peg_error *error);

const snapshot *snapshot_cache_current(snapshot_cache *cache, snapshot_kind kind);

// Writes today's snapshot to the staged folder, and returns the file's name.
const char *snapshot_cache_stage(snapshot_cache *cache, snapshot_kind kind, peg_error *error);

// These take the name of a file of the goldens.
const snapshot *snapshot_cache_stored(snapshot_cache *cache, const char *name, peg_error *error);
bool snapshot_cache_verify(snapshot_cache *cache, const char *name, peg_error *error);

#endif
