// Changes to one model's goldens, which take effect all at once or not at all. New files go in
// under new names, one rename of the index makes them count, and only then are the old ones
// removed.
#ifndef STORE_TRANSACTION_H
#define STORE_TRANSACTION_H

#include "store/index.h"

#define GOLDEN_LOCK_NAME ".pegbar-lock"

typedef struct golden_transaction {
    char *goldens, *folder;
    char *old_folder; // of a model that moved
    golden_index *index;
    GHashTable *new_files; // names that must be on the disk before the index names them
    bool changed;
    int lock;
} golden_transaction;

// Waits for other writers. `moved_from` is the model's former key, or NULL.
bool golden_transaction_begin(golden_transaction *self, const char *goldens, const char *key,
                              const char *moved_from, peg_error *error);

// Takes what was staged for a case, with its files from `staged_folder`. Refuses it if a golden is
// no longer the one that it was compared with.
bool golden_transaction_take(golden_transaction *self, const char *case_name,
                             const staged_edit *edit, const char *staged_folder, peg_error *error);

bool golden_transaction_commit(golden_transaction *self, peg_error *error);
void golden_transaction_clear(golden_transaction *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(golden_transaction, golden_transaction_clear)

#endif
