#include "store/record.h"

#include "store/blob.h"

static void clear_stored_file(void *file) {
    g_free(((stored_file *)file)->name);
}

static GArray *new_file_list(void) {
    GArray *files = g_array_new(FALSE, TRUE, sizeof(stored_file));
    g_array_set_clear_func(files, clear_stored_file);
    return files;
}

golden_record *golden_record_new(void) {
    golden_record *record = g_atomic_rc_box_new0(golden_record);
    record->chunks = new_file_list();
    record->images = new_file_list();
    return record;
}

golden_record *golden_record_ref(const golden_record *record) {
    return record ? g_atomic_rc_box_acquire((golden_record *)record) : NULL;
}

static void clear_record(void *item) {
    golden_record *record = item;
    char *texts[] = {record->settings,   record->rig,         record->texels,   record->sources,
                     record->poses.name, record->values.name, record->renderer, record->art};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_array_unref(record->chunks);
    g_array_unref(record->images);
}

void golden_record_unref(golden_record *record) {
    if (record)
        g_atomic_rc_box_release_full(record, clear_record);
}

stored_file stored_file_at(const GArray *files, size_t index) {
    stored_file file =
        index < files->len ? g_array_index(files, stored_file, index) : (stored_file){0};
    return (stored_file){file.name ? file.name : (char *)"", file.digest};
}

static void add_name(GHashTable *names, char *name) {
    if (name && blob_is_name(name))
        g_hash_table_add(names, name);
}

void golden_record_list_files(const golden_record *record, GHashTable *names) {
    char *own[] = {record->rig,        record->texels,      record->sources,
                   record->poses.name, record->values.name, record->art};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        add_name(names, own[i]);
    for (guint i = 0; record->chunks && i < record->chunks->len; i++)
        add_name(names, stored_file_at(record->chunks, i).name);
    for (guint i = 0; record->images && i < record->images->len; i++)
        add_name(names, stored_file_at(record->images, i).name);
}

static void clear_staged_check(void *item) {
    staged_check *staged = item;
    g_free(staged->name);
    golden_record_unref(staged->record);
}

void staged_edit_add(staged_edit *edit, const char *check_name, uint64_t base,
                     const golden_record *record) {
    if (!edit->checks) {
        edit->checks = g_array_new(FALSE, FALSE, sizeof(staged_check));
        g_array_set_clear_func(edit->checks, clear_staged_check);
    }
    staged_check added = {g_strdup(check_name), base, golden_record_ref(record)};
    g_array_append_val(edit->checks, added);
}

size_t staged_edit_count(const staged_edit *edit) {
    return edit->checks ? edit->checks->len : 0;
}

const staged_check *staged_edit_at(const staged_edit *edit, size_t index) {
    g_assert(index < staged_edit_count(edit));
    return &g_array_index(edit->checks, staged_check, index);
}

void staged_edit_clear(staged_edit *edit) {
    g_clear_pointer(&edit->checks, g_array_unref);
    *edit = (staged_edit){0};
}

const GArray *staged_edit_images(const staged_edit *edit) {
    for (size_t i = 0; i < staged_edit_count(edit); i++) {
        const golden_record *record = staged_edit_at(edit, i)->record;
        if (record && record->images->len > 0)
            return record->images;
    }
    return NULL;
}
