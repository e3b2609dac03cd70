// The goldens folder: where a model's goldens lie, and how they are read and changed.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "common/js.h"

#define GOLDEN_FORMAT 1
#define GOLDEN_INDEX "index.json"

// The folder for a key, relative to the goldens or to any tree laid out like them.
char *golden_folder_name(const char *key);

// Calls `visit` with the relative name of each folder that holds an index.
void golden_each_folder(const char *goldens, void (*visit)(void *context, const char *name),
                        void *context);

// The index in a model's folder, or an empty one if there is none.
json_object *golden_read(const char *folder, peg_error *error);

// A digest of the index. With `folder`, 0 unless every file that it names is there and untouched.
uint64_t golden_fingerprint(const char *folder, json_object *index);

// Notes in a row what accepting it does to one check: store `record`, which it takes, or remove the
// check if that is NULL, provided that its golden is still `golden`.
void golden_stage(json_object *row, const char *check_name, json_object *golden,
                  json_object *record);

// Changes to one model's goldens, which take effect all at once or not at all.
typedef struct golden_edit {
    char *goldens, *folder;
    char *old_folder; // of a model that moved
    json_object *index;
    bool changed;
    int lock;
} golden_edit;

// Waits for other writers. `moved_from` is the model's former key, or "".
bool golden_edit_begin(golden_edit *edit, const char *goldens, const char *key,
                       const char *moved_from, peg_error *error);

// Takes what a row staged, with its files from `staged_folder`. Refuses it if its golden is no
// longer the one that it was compared with.
bool golden_edit_take(golden_edit *edit, const json_object *row, const char *staged_folder,
                      peg_error *error);

bool golden_edit_commit(golden_edit *edit, peg_error *error);
void golden_edit_clear(golden_edit *edit);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(golden_edit, golden_edit_clear)

#endif
