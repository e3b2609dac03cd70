#include "store/transaction.h"

#include "common/digest.h"
#include "common/files.h"
#include "platform/lock.h"
#include "platform/sync.h"
#include "store/blob.h"
#include "store/folders.h"

#include <errno.h>
#include <unistd.h>

#define NEXT_INDEX GOLDEN_INDEX ".staged"

// Each model has one byte of one file to lock: that works between threads, and on NFS.
static bool lock_model(golden_transaction *self, const char *key, peg_error *error) {
    g_autofree char *path = g_build_filename(self->goldens, GOLDEN_LOCK_NAME, NULL);
    if (!make_folder(self->goldens, error))
        return false;
    self->lock = lock_byte(path, (uint32_t)(hash_text(0, key) >> 34), error);
    return self->lock >= 0;
}

// A file that is missing from the goldens of a moved model stays missing, and is reported later.
static bool copy_blobs(golden_transaction *self, GHashTable *names, const char *from,
                       bool as_they_are, peg_error *error) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (g_hash_table_contains(self->new_files, name))
            continue;
        // One that is there already may be left by a writer that died before it synced.
        if (blob_verify(self->folder, name, NULL)) {
            g_hash_table_add(self->new_files, g_strdup(name));
            continue;
        }
        g_auto(peg_bytes) bytes = {0};
        bool intact = false;
        bool found = blob_read(from, name, &bytes, &intact, NULL);
        if (!intact && !as_they_are)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "%s/%s: is missing or damaged; copy the whole output folder, or run again",
                        from, (char *)name);
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        if (found && !write_file(path, bytes.data, bytes.size, error))
            return false;
        if (intact)
            g_hash_table_add(self->new_files, g_strdup(name));
    }
    return true;
}

static bool take_over(golden_transaction *self, const char *moved_from, peg_error *error) {
    g_autofree char *old_folder = golden_folder_path(self->goldens, moved_from);
    g_autoptr(golden_index) old = golden_index_read(old_folder, error);
    if (!old)
        return false;
    if (self->index->model || !old->model)
        return true;
    golden_index_free(self->index);
    self->index = g_steal_pointer(&old);
    self->old_folder = g_steal_pointer(&old_folder);
    self->changed = true;
    g_autoptr(GHashTable) names = golden_index_files(self->index);
    return copy_blobs(self, names, self->old_folder, true, error);
}

bool golden_transaction_begin(golden_transaction *self, const char *goldens, const char *key,
                              const char *moved_from, peg_error *error) {
    *self = (golden_transaction){.goldens = g_strdup(goldens),
                                 .folder = golden_folder_path(goldens, key),
                                 .new_files =
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                 .lock = -1};
    if (!lock_model(self, key, error))
        return false;
    self->index = golden_index_read(self->folder, error);
    if (!self->index || (moved_from && !take_over(self, moved_from, error)))
        return false;
    self->changed |= self->index->has_conflict;
    g_free(self->index->model);
    self->index->model = g_strdup(key);
    return true;
}

bool golden_transaction_take(golden_transaction *self, const char *case_name,
                             const staged_edit *edit, const char *staged_folder, peg_error *error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    bool changes = false;
    for (size_t i = 0; i < staged_edit_count(edit); i++) {
        const staged_check *staged = staged_edit_at(edit, i);
        uint64_t current =
            golden_record_digest(golden_index_find(self->index, case_name, staged->name));
        bool is_there = current == golden_record_digest(staged->record);
        if (!is_there && current != staged->base)
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "its golden has changed since it was compared; run again");
        changes |= !is_there;
        if (staged->record)
            golden_record_list_files(staged->record, names);
    }
    if (!copy_blobs(self, names, staged_folder, false, error))
        return false;
    self->changed |= changes;
    golden_index_apply(self->index, case_name, edit);
    return true;
}

// Also what an interrupted write left: such a name with a temporary ending.
static bool was_written_here(const char *name) {
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = dot && strlen(dot) == 7 ? g_strndup(name, (size_t)(dot - name)) : NULL;
    return blob_is_name(name) || (stem && (blob_is_name(stem) || g_str_equal(stem, GOLDEN_INDEX) ||
                                           g_str_equal(stem, NEXT_INDEX)));
}

// `used` may be NULL.
static void remove_unused(const char *folder, GHashTable *used) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (was_written_here(names->pdata[i]) &&
            !(used && g_hash_table_contains(used, names->pdata[i])))
            unlink(path);
    }
}

static bool remove_model(const char *goldens, const char *folder, peg_error *error) {
    g_autofree char *path = g_build_filename(folder, GOLDEN_INDEX, NULL);
    if (unlink(path) != 0 && errno != ENOENT)
        return fail_to_write(path, error);
    remove_unused(folder, NULL);
    do
        *strrchr(path, '/') = '\0';
    while (strlen(path) > strlen(goldens) && rmdir(path) == 0);
    return true;
}

static bool sync_new_files(const golden_transaction *self, peg_error *error) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, self->new_files);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        g_autofree char *path = g_build_filename(self->folder, name, NULL);
        if (!sync_to_disk(path, error))
            return false;
    }
    return true;
}

// A loss of power keeps either index with all its files: the new files and their names reach the
// disk before the rename, and the rename before the old files go.
static bool replace_index(const golden_transaction *self, peg_error *error) {
    g_autofree char *next = g_build_filename(self->folder, NEXT_INDEX, NULL);
    g_autofree char *path = g_build_filename(self->folder, GOLDEN_INDEX, NULL);
    bool ok = golden_index_write(self->index, next, error) && sync_new_files(self, error) &&
              sync_to_disk(next, error) && sync_to_disk(self->folder, error) &&
              (rename(next, path) == 0 || fail_to_write(path, error));
    if (!ok)
        unlink(next);
    return ok && sync_to_disk(self->folder, error);
}

bool golden_transaction_commit(golden_transaction *self, peg_error *error) {
    if (!self->changed)
        return true;
    if (golden_index_is_empty(self->index)) {
        if (!remove_model(self->goldens, self->folder, error))
            return false;
    } else {
        if (!replace_index(self, error))
            return false;
        g_autoptr(GHashTable) used = golden_index_files(self->index);
        remove_unused(self->folder, used);
    }
    return !self->old_folder || remove_model(self->goldens, self->old_folder, error);
}

void golden_transaction_clear(golden_transaction *self) {
    if (!self->goldens)
        return;
    lock_release(self->lock);
    g_free(self->goldens);
    g_free(self->folder);
    g_free(self->old_folder);
    g_hash_table_unref(self->new_files);
    golden_index_free(self->index);
    *self = (golden_transaction){0};
}
