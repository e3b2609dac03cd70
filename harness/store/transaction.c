// Changing goldens. New files go in under new names, one rename of the index makes them count,
// and only then are the old ones removed.
#include "common/digest.h"
#include "common/files.h"
#include "platform/lock.h"
#include "store/blob.h"
#include "store/store.h"

#include <errno.h>
#include <unistd.h>

#define LOCK_NAME ".pegbar-lock"

static uint64_t record_digest(json_object *record) {
    return fold_text(0, js_line(record));
}

void golden_stage(json_object *row, const char *check_name, json_object *golden,
                  json_object *record) {
    json_object *staged = js_object_in(row, "staged");
    js_set(js_object_in(staged, "base"), check_name, js_new_digest(record_digest(golden)));
    js_set(js_object_in(staged, "checks"), check_name, record);
}

// Each model has one byte of one file to lock: that works between threads, and on NFS.
static bool lock_model(golden_edit *edit, const char *key, peg_error *error) {
    g_autofree char *path = g_build_filename(edit->goldens, LOCK_NAME, NULL);
    if (!make_folder(edit->goldens, error))
        return false;
    edit->lock = lock_byte(path, (uint32_t)(fold_text(0, key) >> 34), error);
    return edit->lock >= 0;
}

static char *folder_of(const char *goldens, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    return g_build_filename(goldens, name, NULL);
}

// A file that is missing from the goldens of a moved model stays missing, and is reported later.
static bool copy_blobs(const json_object *records, const char *from, const char *to,
                       bool as_they_are, peg_error *error) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    blob_collect_names(records, names);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        if (blob_verify(to, name, NULL))
            continue;
        g_auto(peg_bytes) bytes = {0};
        bool intact = false;
        bool found = blob_read(from, name, &bytes, &intact, NULL);
        if (!intact && !as_they_are)
            return FAIL(error,
                        "%s/%s: is missing or damaged; copy the whole output folder, or run again",
                        from, (char *)name);
        g_autofree char *path = g_build_filename(to, name, NULL);
        if (found && !write_file(path, bytes.data, bytes.size, error))
            return false;
    }
    return true;
}

static bool take_over(golden_edit *edit, const char *moved_from, peg_error *error) {
    g_autofree char *old_folder = folder_of(edit->goldens, moved_from);
    g_autoptr(json_object) old = golden_read(old_folder, error);
    if (!old)
        return false;
    if (js_get(edit->index, "cases") || !js_get(old, "cases"))
        return true;
    json_object_put(edit->index);
    edit->index = g_steal_pointer(&old);
    edit->old_folder = g_steal_pointer(&old_folder);
    edit->changed = true;
    return copy_blobs(edit->index, edit->old_folder, edit->folder, true, error);
}

bool golden_edit_begin(golden_edit *edit, const char *goldens, const char *key,
                       const char *moved_from, peg_error *error) {
    *edit =
        (golden_edit){.goldens = g_strdup(goldens), .folder = folder_of(goldens, key), .lock = -1};
    if (!lock_model(edit, key, error))
        return false;
    edit->index = golden_read(edit->folder, error);
    if (!edit->index || (*moved_from && !take_over(edit, moved_from, error)))
        return false;
    js_set_text(edit->index, "model", key);
    return true;
}

bool golden_edit_take(golden_edit *edit, const json_object *row, const char *staged_folder,
                      peg_error *error) {
    const json_object *staged = js_get(row, "staged");
    const json_object *records = js_get(staged, "checks");
    const char *name = js_text(row, "case");
    json_object *cases = js_object_in(edit->index, "cases");
    JS_EACH (member, records) {
        json_object *current = js_get(js_get(cases, name), js_key(member));
        uint64_t digest = record_digest(current);
        if (!js_has_digest(js_get(staged, "base"), js_key(member), digest) &&
            digest != record_digest(js_value(member)))
            return FAIL(error, "its golden has changed since it was compared; run again");
    }
    if (!copy_blobs(records, staged_folder, edit->folder, false, error))
        return false;
    JS_EACH (member, records) {
        json_object *checks = js_object_in(cases, name);
        json_object *record = js_value(member);
        edit->changed |= !json_object_equal(js_get(checks, js_key(member)), record);
        if (record)
            js_set(checks, js_key(member), js_copy(record));
        else
            json_object_object_del(checks, js_key(member));
        if (!js_first(checks))
            json_object_object_del(cases, name);
        static const char *const latest[] = {"rig", "texels"};
        for (size_t i = 0; i < G_N_ELEMENTS(latest); i++) {
            if (js_get(record, latest[i]))
                js_set_text(edit->index, latest[i], js_text(record, latest[i]));
        }
    }
    if (js_get(staged, "identity"))
        js_set_text(edit->index, "identity", js_text(staged, "identity"));
    return true;
}

// The file must not depend on the order in which cases finished.
static json_object *sorted_copy(json_object *object, int levels) {
    if (levels == 0 || !js_first(object))
        return json_object_get(object);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    JS_EACH (member, object)
        g_ptr_array_add(keys, (char *)js_key(member));
    g_ptr_array_sort(keys, compare_texts);
    json_object *copy = json_object_new_object();
    for (guint i = 0; i < keys->len; i++)
        js_set(copy, keys->pdata[i], sorted_copy(js_get(object, keys->pdata[i]), levels - 1));
    return copy;
}

// Also what an interrupted write left: such a name with a temporary ending.
static bool was_written_here(const char *name) {
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = dot && strlen(dot) == 7 ? g_strndup(name, (size_t)(dot - name)) : NULL;
    return blob_is_name(name) || (stem && (blob_is_name(stem) || g_str_equal(stem, GOLDEN_INDEX)));
}

static void remove_unused(const char *folder, const json_object *index) {
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    blob_collect_names(index, used);
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (was_written_here(names->pdata[i]) && !g_hash_table_contains(used, names->pdata[i]))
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

bool golden_edit_commit(golden_edit *edit, peg_error *error) {
    if (!edit->changed)
        return true;
    if (!js_first(js_get(edit->index, "cases"))) {
        if (!remove_model(edit->goldens, edit->folder, error))
            return false;
    } else {
        static const char *const order[] = {"model", "identity", "rig", "texels", "cases"};
        g_autoptr(json_object) index = json_object_new_object();
        js_set_count(index, "pegbar_goldens", GOLDEN_FORMAT);
        for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
            js_set(index, order[i], sorted_copy(js_get(edit->index, order[i]), 2));
        g_autofree char *path = g_build_filename(edit->folder, GOLDEN_INDEX, NULL);
        if (!js_write(path, index, error))
            return false;
        remove_unused(edit->folder, index);
    }
    return !edit->old_folder || remove_model(edit->goldens, edit->old_folder, error);
}

void golden_edit_clear(golden_edit *edit) {
    if (edit->goldens)
        lock_release(edit->lock);
    g_free(edit->goldens);
    g_free(edit->folder);
    g_free(edit->old_folder);
    json_object_put(edit->index);
    *edit = (golden_edit){0};
}
