// One model's goldens: a record for each check of each case.
#ifndef STORE_INDEX_H
#define STORE_INDEX_H

#include "store/record.h"

// The first format has no check of values. Goldens keep it until they are upgraded.
enum { GOLDENS_WITHOUT_VALUES = 1, GOLDEN_FORMAT = 2 };

typedef struct golden_index {
    unsigned format; // 0 if the model has no goldens
    char *model;     // its key; NULL if the model has no goldens
    bool has_identity;
    uint64_t identity;
    char *rig, *texels; // the snapshots that were accepted last
    GTree *cases;       // a case's name to a tree from a check's name to its golden_record
    uint64_t digest;    // of the content that was read
    bool has_conflict;  // its file holds a merge conflict, of which this is the first side
} golden_index;

golden_index *golden_index_new(void);
void golden_index_free(golden_index *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(golden_index, golden_index_free)

// The index in a model's folder, or an empty one if there is none.
golden_index *golden_index_read(const char *folder, peg_error *error);
bool golden_index_write(const golden_index *index, const char *path, peg_error *error);

// A record, or NULL.
const golden_record *golden_index_find(const golden_index *index, const char *case_name,
                                       const char *check_name);

// Takes a reference to `record`. NULL removes the check, and with its last check the case.
void golden_index_set(golden_index *index, const char *case_name, const char *check_name,
                      const golden_record *record);

// Stores all that an edit stages for a case, whatever was there.
void golden_index_apply(golden_index *index, const char *case_name, const staged_edit *edit);

bool golden_index_is_empty(const golden_index *index);
bool golden_index_has_case(const golden_index *index, const char *case_name);

// Sorted names, which stay the index's. Free the array.
GPtrArray *golden_index_cases(const golden_index *index);
GPtrArray *golden_index_checks(const golden_index *index, const char *case_name);

// The pictures of a case, as stored_file, or NULL.
const GArray *golden_index_images(const golden_index *index, const char *case_name);

// The set of the files that it names.
GHashTable *golden_index_files(const golden_index *index);

// Whether each of those is in `folder`, untouched.
bool golden_index_verify(const golden_index *index, const char *folder);

// Covers every index in a goldens folder, wherever that lies.
uint64_t goldens_digest(const char *goldens, int jobs);

// The edit that removes a case.
staged_edit golden_index_stage_removal(const golden_index *index, const char *case_name);

#endif
