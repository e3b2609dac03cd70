// The two sides of a revision, from the values that the goldens keep. Only the files of cases that
// differ are read, and those that came or went; the others are just listed.
#include "check/values.h"
#include "explain/revision.h"

typedef struct old_files {
    inventory *content;
    GHashTable *by_id; // to an index in `content`, plus one
} old_files;

static const check *values_check_of(const revised_case *failed) {
    return failed ? checked_case_find(failed->checked, SEES_VALUES) : NULL;
}

static bool add_stored(const revision *self, inventory *content, const char *case_name) {
    const inventory *known = values_stored(values_check_of(revision_find_case(self, case_name)));
    if (known) {
        g_array_append_vals(content->files, known->files->data, known->files->len);
        g_array_append_vals(content->warnings, known->warnings->data, known->warnings->len);
        return true;
    }
    const golden_record *golden = golden_index_find(self->model->goldens, case_name, VALUES_CHECK);
    return golden && inventory_read(content, self->model->golden_folder, golden->values.name, NULL);
}

// A file with values takes the place of its mere listing.
static bool read_case(revision *self, old_files *old, const char *case_name) {
    GArray *files = old->content->files;
    guint first = files->len;
    if (!add_stored(self, old->content, case_name))
        return false;
    guint kept = first;
    for (guint i = first; i < files->len; i++) {
        inventory_file file = *inventory_file_at(old->content, i);
        file.case_name = inventory_text(old->content, case_name);
        size_t known = GPOINTER_TO_SIZE(g_hash_table_lookup(old->by_id, file.id));
        if (known == 0)
            g_hash_table_insert(old->by_id, (char *)file.id, GSIZE_TO_POINTER(known = ++kept));
        else if (inventory_file_at(old->content, known - 1)->record_count > 0)
            continue;
        *inventory_file_at(old->content, known - 1) = file;
    }
    g_array_set_size(files, kept);
    return true;
}

static const char *find_rig_case(const revision *self, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++) {
        const golden_record *golden =
            golden_index_find(self->model->goldens, names->pdata[i], VALUES_CHECK);
        if (golden && values_record_scope(golden) == VALUES_OF_RIG)
            return names->pdata[i];
    }
    return NULL;
}

static void read_art(revision *self, old_files *old, const GPtrArray *names) {
    for (guint i = 0; i < names->len && !self->art; i++) {
        const golden_record *golden =
            golden_index_find(self->model->goldens, names->pdata[i], VALUES_CHECK);
        const revised_case *failed = revision_find_case(self, names->pdata[i]);
        if (golden && golden->art && failed && read_case(self, old, names->pdata[i])) {
            self->art = art_read(self->model->golden_folder, golden->art, NULL);
            self->cells = values_cells(values_check_of(failed));
        }
    }
}

// A clip whose file was renamed has left its golden behind, under the name of its old case.
static void read_clips(revision *self, old_files *old, const GPtrArray *names) {
    g_autoptr(GHashTable) today = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->model->cases->len; i++)
        g_hash_table_add(today, ((const test_case *)self->model->cases->pdata[i])->name);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        const golden_record *golden = golden_index_find(self->model->goldens, name, VALUES_CHECK);
        const revised_case *failed = revision_find_case(self, name);
        if (golden && values_record_scope(golden) == VALUES_OF_CLIP &&
            (failed ? revised_check(failed, SEES_VALUES) != NULL
                    : !g_hash_table_contains(today, name)))
            read_case(self, old, name);
    }
}

// From each of today's files whose values a check has read, to its inventory_file.
static GHashTable *list_read_files(const revision *self) {
    GHashTable *read = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < self->case_count; i++) {
        const inventory *known = values_today(values_check_of(&self->cases[i]));
        inventory_file *file = NULL;
        for (size_t k = 0; known && (file = inventory_file_at(known, k)); k++) {
            if (file->record_count > 0)
                g_hash_table_insert(read, (peg_file *)file->source, file);
        }
    }
    return read;
}

static inventory *read_today(const revision *self, const old_files *old) {
    const peg_model *model = self->model->model;
    inventory *today = inventory_new();
    g_autoptr(GHashTable) read = list_read_files(self);
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(model, i)); i++) {
        size_t known = GPOINTER_TO_SIZE(g_hash_table_lookup(old->by_id, file->id));
        bool is_wanted = known ? inventory_file_at(old->content, known - 1)->record_count > 0
                               : self->art || values_file_scope(file) != VALUES_OF_TEXTURES;
        // Its own case tells why a file cannot be read.
        if (is_wanted && g_hash_table_contains(read, file))
            g_array_append_vals(today->files, g_hash_table_lookup(read, file), 1);
        else if (!is_wanted || !inventory_add_file(today, model, i, true, NULL))
            inventory_add_file(today, model, i, false, NULL);
    }
    values_add_warnings(today, model, NULL);
    for (size_t i = 0; i < self->case_count; i++) {
        const check *values = revised_check(&self->cases[i], SEES_VALUES);
        if (values && values->frames->trace)
            values_add_warnings(today, model, values->frames->trace);
    }
    return today;
}

bool revision_read_values(revision *self) {
    const golden_index *goldens = self->model->goldens;
    g_autoptr(GPtrArray) names = golden_index_cases(goldens);
    g_autoptr(inventory) content = inventory_new();
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    old_files old = {content, by_id};
    const char *rig_case = find_rig_case(self, names);
    if (!rig_case || !read_case(self, &old, rig_case))
        return false;
    self->old_rig = snapshot_cache_stored(
        self->model->snapshots, golden_index_find(goldens, rig_case, VALUES_CHECK)->rig, NULL);
    if (!self->old_rig)
        return false;
    read_art(self, &old, names);
    read_clips(self, &old, names);
    side_init(&self->after, read_today(self, &old));
    side_init(&self->before, g_steal_pointer(&content));
    self->is_complete = true;
    return true;
}
