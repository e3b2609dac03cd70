// What the goldens hold for one check of one case, and the edits to them that a run stages.
// docs/formats/goldens.md describes the stored form.
#ifndef STORE_RECORD_H
#define STORE_RECORD_H

#include "common/failure.h"

// A file beside the index, with a digest of the values in it.
typedef struct stored_file {
    char *name;
    uint64_t digest;
} stored_file;

// Each check fills the fields that it needs, and leaves the rest 0 or NULL. A record is counted by
// reference, and does not change once it is shared. One that was read may have been edited by hand,
// so no field can be trusted to fit another.
typedef struct golden_record {
    char *settings;               // what the user chose, in words
    char *rig, *texels, *sources; // the files of its snapshots

    bool has_frames;
    size_t frames;
    stored_file poses; // if pegbar chose them

    stored_file values; // a check's one file, a digest without a file, or both

    char *art; // the file of the meshes' art

    uint64_t layout; // of the drawables in `chunks` or `art`
    size_t chunk_frames;
    GArray *chunks; // stored_file

    bool has_view;
    peg_view view;
    char *renderer; // its version
    GArray *images; // stored_file
} golden_record;

golden_record *golden_record_new(void);
golden_record *golden_record_ref(const golden_record *record); // these two take NULL too
void golden_record_unref(golden_record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(golden_record, golden_record_unref)

// Of its stored form, or of there being none.
uint64_t golden_record_digest(const golden_record *record);

// An entry of `chunks` or `images`. Past the end it has an empty name, which no file has.
stored_file stored_file_at(const GArray *files, size_t index);

// Adds the names of the files that a record refers to. They stay the record's.
void golden_record_list_files(const golden_record *record, GHashTable *names);

// Store `record`, or remove the check if that is NULL, provided that its golden is still `base`.
typedef struct staged_check {
    char *name;    // in the index, such as "pixels/native"
    uint64_t base; // golden_record_digest
    golden_record *record;
} staged_check;

// What accepting one row does. All zeros is an edit that does nothing.
typedef struct staged_edit {
    GArray *checks; // staged_check, or NULL for none
    bool has_identity;
    unsigned format;   // that the goldens have at least, once they hold it; 0 for the first
    uint64_t identity; // of the model, by which a move is recognised
} staged_edit;

// Takes a reference to `record`.
void staged_edit_add(staged_edit *edit, const char *check_name, uint64_t base,
                     const golden_record *record);
size_t staged_edit_count(const staged_edit *edit);
const staged_check *staged_edit_at(const staged_edit *edit, size_t index);
void staged_edit_clear(staged_edit *edit);

// The pictures that it would store, as stored_file, or NULL.
const GArray *staged_edit_images(const staged_edit *edit);

#endif
