// Every value of a model's files. While the files have the bytes that they had, nothing is parsed.
#include "check/values.h"

#include "check/check.h"
#include "common/digest.h"
#include "store/art.h"
#include "store/blob.h"

// These are kept once they were read, for recording and for the explanation.
typedef struct values_state {
    inventory *stored, *today;
    peg_cells *cells; // for each drawable
} values_state;

static values_state *state_of(const check *self) {
    return self->state;
}

static void clear(check *self) {
    inventory_free(state_of(self)->stored);
    inventory_free(state_of(self)->today);
    for (size_t i = 0; state_of(self)->cells && i < self->model->info->drawable_count; i++)
        peg_cells_free(&state_of(self)->cells[i]);
    g_free(state_of(self)->cells);
}

const inventory *values_stored(const check *self) {
    return self ? state_of(self)->stored : NULL;
}

const inventory *values_today(const check *self) {
    return self ? state_of(self)->today : NULL;
}

const peg_cells *values_cells(const check *self) {
    return self ? state_of(self)->cells : NULL;
}

values_scope values_file_scope(const peg_file *file) {
    return file->texture != PEG_NONE ? VALUES_OF_TEXTURES
           : file->clip != PEG_NONE  ? VALUES_OF_CLIP
                                     : VALUES_OF_RIG;
}

values_scope values_record_scope(const golden_record *record) {
    return record->art ? VALUES_OF_TEXTURES : record->sources ? VALUES_OF_CLIP : VALUES_OF_RIG;
}

static values_scope scope_of(const check *self) {
    return check_needs(self, NEEDS_TEXTURES) ? VALUES_OF_TEXTURES
           : self->frames->trace             ? VALUES_OF_CLIP
                                             : VALUES_OF_RIG;
}

static bool covers(const check *self, const peg_file *file) {
    return values_file_scope(file) == scope_of(self) &&
           (!self->frames->trace || g_strcmp0(file->path, check_clip(self)->path) == 0);
}

// Goldens must not say where the model lay.
static const char *keep_without_folder(inventory *content, const peg_model *model,
                                       const char *text) {
    const char *path = peg_model_file(model, 0)->path;
    const char *name = strrchr(path, '/');
    g_autofree char *folder = g_strndup(path, name ? (size_t)(name - path) + 1 : 0);
    g_autoptr(GString) kept = g_string_new(text);
    if (*folder)
        g_string_replace(kept, folder, "", 0);
    return inventory_text(content, kept->str);
}

void values_add_warnings(inventory *content, const peg_model *model, const peg_trace *trace) {
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const inventory_file *file = NULL;
    for (size_t i = 0; (file = inventory_file_at(content, i)); i++) {
        if (file->record_count > 0)
            g_hash_table_insert(ids, (char *)file->source->path, (char *)file->id);
    }
    const peg_occurrence *one = NULL;
    for (size_t i = 0;
         (one = trace ? peg_trace_occurrence(trace, i) : peg_model_occurrence(model, i)); i++) {
        const char *id =
            g_hash_table_lookup(ids, one->path ? one->path : peg_model_file(model, 0)->path);
        if (!id)
            continue;
        inventory_warning added = {one->id, keep_without_folder(content, model, one->subject), id,
                                   keep_without_folder(content, model, one->message)};
        g_array_append_val(content->warnings, added);
    }
}

// The art has to be recorded anew when a mesh moves on its texture, too.
static uint64_t digest_layout(const check *self) {
    return scope_of(self) == VALUES_OF_TEXTURES ? art_layout_digest(self->model->model) : 0;
}

static bool digest_bytes(const check *self, uint64_t *digest, peg_error *error) {
    const peg_file *file = NULL;
    *digest = 1;
    for (size_t i = 0; (file = peg_model_file(self->model->model, i)); i++) {
        uint64_t bytes = 0;
        if (covers(self, file) && !peg_model_digest_file(self->model->model, i, &bytes, error))
            return false;
        if (covers(self, file) || scope_of(self) == VALUES_OF_RIG)
            *digest = hash_number(hash_text(*digest, file->id), bytes);
    }
    return true;
}

static const inventory *take_inventory(const check *self, peg_error *error) {
    if (state_of(self)->today)
        return state_of(self)->today;
    g_autoptr(inventory) today = inventory_new();
    const peg_model *model = self->model->model;
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(model, i)); i++) {
        if ((covers(self, file) || scope_of(self) == VALUES_OF_RIG) &&
            !inventory_add_file(today, model, i, covers(self, file), error))
            return NULL;
    }
    values_add_warnings(today, model, NULL);
    if (self->frames->trace)
        values_add_warnings(today, model, self->frames->trace);
    return state_of(self)->today = g_steal_pointer(&today);
}

static char *warning_key(const inventory *content, guint index) {
    const inventory_warning *one = &g_array_index(content->warnings, inventory_warning, index);
    return g_strjoin("\n", one->id, one->subject, one->file, NULL);
}

// A warning that went is no change. Nor is one about a file with the bytes that it had, since only
// a newer pegbar can give that.
static bool inventories_differ(const inventory *stored, const inventory *today) {
    g_autoptr(GHashTable) old_files = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) resaved = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const inventory_file *file = NULL;
    for (size_t i = 0; (file = inventory_file_at(stored, i)); i++)
        g_hash_table_insert(old_files, (char *)file->id, (void *)file);
    for (size_t i = 0; (file = inventory_file_at(today, i)); i++) {
        const inventory_file *old = g_hash_table_lookup(old_files, file->id);
        if (old && old->bytes == file->bytes)
            continue;
        if (!old || inventory_file_digest(old) != inventory_file_digest(file))
            return true;
        g_hash_table_add(resaved, (char *)file->id);
    }
    for (guint i = 0; i < stored->warnings->len; i++)
        g_hash_table_add(known, warning_key(stored, i));
    for (guint i = 0; i < today->warnings->len; i++) {
        if (g_hash_table_contains(resaved,
                                  g_array_index(today->warnings, inventory_warning, i).file) &&
            g_hash_table_add(known, warning_key(today, i)))
            return true;
    }
    return stored->files->len != today->files->len;
}

static bool compare(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                    peg_error *error) {
    const golden_record *golden = self->golden;
    const char *folder = self->model->golden_folder;
    uint64_t bytes = 0;
    if (!digest_bytes(self, &bytes, error) ||
        (golden->art && !blob_verify(folder, golden->art, error)))
        return false;
    if (golden->layout != digest_layout(self))
        findings_fail(&self->found);
    if (bytes == golden->values.digest)
        return blob_verify(folder, golden->values.name, error);
    g_autoptr(inventory) stored = inventory_new();
    if (!inventory_read(stored, folder, golden->values.name, error))
        return false;
    state_of(self)->stored = g_steal_pointer(&stored);
    const inventory *today = take_inventory(self, error);
    if (today && inventories_differ(state_of(self)->stored, today))
        findings_fail(&self->found);
    return today != NULL;
}

static bool record(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                   peg_error *error) {
    golden_record *made = self->record;
    const char *folder = self->model->staged_folder;
    const inventory *today =
        digest_bytes(self, &made->values.digest, error) ? take_inventory(self, error) : NULL;
    if (!today || !(made->values.name = inventory_save(today, folder, error)))
        return false;
    made->layout = digest_layout(self);
    if (scope_of(self) != VALUES_OF_TEXTURES)
        return true;
    state_of(self)->cells = g_new0(peg_cells, self->model->info->drawable_count + 1);
    made->art = art_save(self->model->model, folder, state_of(self)->cells, error);
    return made->art != NULL;
}

const check_type values_check = {.name = VALUES_CHECK,
                                 .flag = CHECK_VALUES,
                                 .sees = SEES_VALUES,
                                 .state_size = sizeof(values_state),
                                 .clear = clear,
                                 .compare = compare,
                                 .record = record};

const check_type texture_values_check = {.name = VALUES_CHECK,
                                         .flag = CHECK_TEXTURE_VALUES,
                                         .needs = NEEDS_TEXTURES,
                                         .sees = SEES_VALUES,
                                         .state_size = sizeof(values_state),
                                         .clear = clear,
                                         .compare = compare,
                                         .record = record};
