// Digests of what a model is made of, kept with its goldens so that a later change can be traced
// to the object that was edited.
#ifndef STORE_SNAPSHOT_H
#define STORE_SNAPSHOT_H

#include "common/failure.h"
#include "common/id_table.h"

typedef struct snapshot_control {
    char *id;
    float minimum, maximum, rest;
    bool repeats;
} snapshot_control;

typedef struct object_digests {
    uint64_t aspects[PEG_ASPECT_COUNT];
    uint64_t keyform_count;
} object_digests;

typedef struct snapshot_object {
    char *key;       // "kind:id"
    GArray *digests; // object_digests; several where sources of a playback share a kind and id
} snapshot_object;

typedef struct snapshot_mesh {
    char *id;
    size_t vertex_count;
} snapshot_mesh;

typedef struct snapshot_texture {
    char *id;
    uint64_t texels;
} snapshot_texture;

typedef struct snapshot_art {
    char *id;         // of a drawable
    uint64_t texels;  // under it
    uint64_t mapping; // how it is drawn with them
} snapshot_art;

// One of a rig has controls, objects and meshes; one of texels has textures and art; one of a
// playback's sources has objects.
typedef struct snapshot {
    id_table controls, objects, meshes, textures, art;
} snapshot;

snapshot *snapshot_rig(const peg_model *model);
snapshot *snapshot_sources(const peg_trace *trace);

// Fails if a texture cannot be read, and then has 0 for its digests.
bool snapshot_texels(const peg_model *model, snapshot **texels, peg_error *error);

// Of all that the snapshot of texels follows from. It costs far less than that snapshot.
bool snapshot_digest_texels(const peg_model *model, uint64_t *digest, peg_error *error);

void snapshot_free(snapshot *content);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(snapshot, snapshot_free)

char *snapshot_object_key(const peg_object *object);
void snapshot_add_object(snapshot *content, const char *key, const object_digests *digests);

// These compare entries but for their ids. An entry may be NULL.
bool snapshot_same_object(const void *first, const void *second);
bool snapshot_same_art(const snapshot_art *first, const snapshot_art *second);

// Whether two snapshots agree on a source, and on all that share its id.
bool snapshot_same_source(const snapshot *a, const snapshot *b, const peg_object *source);

// Equal for rigs whose vertices and states lie in the same order.
uint64_t model_layout(const peg_model *model);

// What tells a model from others of the same file name: its ids, whatever else was edited.
uint64_t model_identity(const peg_model *model);

#endif
