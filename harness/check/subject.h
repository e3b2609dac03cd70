// A loaded model, with what all its checks share.
#ifndef CHECK_SUBJECT_H
#define CHECK_SUBJECT_H

#include "plan/cases.h"

typedef enum snapshot_kind { SNAPSHOT_RIG, SNAPSHOT_TEXELS, SNAPSHOT_KINDS } snapshot_kind;

// Their keys in an index and in a check's record.
extern const char *const snapshot_names[SNAPSHOT_KINDS];

typedef struct subject {
    const planned_model *planned;
    peg_model *model;
    const peg_model_info *info;
    uint64_t layout;
    json_object *index;
    char *golden_folder;
    char *staged_folder;                 // for what `accept` would store
    char *preview_folder, *preview_link; // the same place: absolute, and from the output folder
    peg_renderer_kind renderer;
    const char *renderer_version;

    uint64_t *texel_digests;
    peg_error *texture_failure; // of the first texture that could not be decoded
    size_t failed_texture;

    GMutex lock;
    json_object *snapshots[SNAPSHOT_KINDS];
    char *snapshot_files[SNAPSHOT_KINDS];
    GHashTable *stored; // the name of a stored snapshot to its content, or to NULL if only verified
} subject;

// Loads the model. The caller has set `planned`, `index`, the folders and the renderer.
bool subject_load(subject *self, peg_error *error);
void subject_clear(subject *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(subject, subject_clear)

// Decodes and digests a texture. Checks that need pixels start once that is done for all in use.
void subject_prepare_texture(subject *self, size_t texture);

// These are made once, and shared: never change or print one. Thread-safe.
const json_object *subject_snapshot(subject *self, snapshot_kind kind);
const char *subject_stage_snapshot(subject *self, snapshot_kind kind, peg_error *error);
const json_object *subject_stored_snapshot(subject *self, const char *name, peg_error *error);
bool subject_verify_snapshot(subject *self, const char *name, peg_error *error);

// What one thread uses to pose and draw one model.
typedef struct toolkit {
    peg_instance *instance;
    peg_renderer *renderer; // NULL unless pixels were asked for
    bool *keyforms_used, *drawables_seen;
    // Asked between frames. It words an error when it says no.
    bool (*may_continue)(void *context, peg_error *error);
    void *context;
} toolkit;

#endif
