// The two sides of a revision, from the snapshots that every golden has. They serve where there are
// no values: in format 1, in a suite without that case, and for a case that was left behind when
// others were accepted. They hold one digest for each aspect, with ids folded in and no sketches.
#include "common/digest.h"
#include "common/families.h"
#include "explain/revision.h"
#include "store/table.h"

static const char *const ASPECT_NAMES[PEG_ASPECT_COUNT] = {"shape",      "triangles",  "UVs",
                                                           "appearance", "draw order", "keys"};

typedef struct builder {
    const revision *owner;
    inventory *content;
    bool is_today;
    GHashTable *records; // a path, or "" for the rig, to an array of peg_record
    GPtrArray *paths;    // in the order in which they came
} builder;

static peg_record *add_record(builder *self, const char *path, const char *kind, const char *id,
                              size_t field_count, peg_field **fields) {
    path = !path || g_str_equal(path, self->owner->model->info->rig_path) ? "" : path;
    GArray *records = g_hash_table_lookup(self->records, path);
    if (!records) {
        records = g_array_new(FALSE, FALSE, sizeof(peg_record));
        path = inventory_text(self->content, path);
        g_hash_table_insert(self->records, (char *)path, records);
        g_ptr_array_add(self->paths, (char *)path);
        peg_record file = {.kind = "file", .id = path, .object = PEG_NONE, .control = PEG_NONE};
        g_array_append_val(records, file);
    }
    if (kind) {
        peg_record added = {.kind = inventory_text(self->content, kind),
                            .id = inventory_text(self->content, id),
                            .object = PEG_NONE,
                            .control = PEG_NONE};
        g_array_append_val(records, added);
    }
    peg_record *record = &g_array_index(records, peg_record, kind ? records->len - 1 : 0);
    record->fields = *fields = inventory_alloc(self->content, field_count, sizeof **fields);
    record->field_count = field_count;
    return record;
}

static peg_field number_field(builder *self, const char *name, float value) {
    return (peg_field){.name = name,
                       .concern = PEG_CONCERN_INTERFACE,
                       .digest = hash_bytes(0, &value, sizeof value),
                       .text = inventory_text(self->content, format_float(value).text)};
}

static void add_controls(builder *self, const snapshot *rig) {
    const snapshot_control *control = NULL;
    for (size_t i = 0; (control = id_table_at(&rig->controls, i)); i++) {
        if (control_own_id(control->id) != control->id)
            continue;
        peg_field *fields = NULL;
        peg_record *record = add_record(self, NULL, "parameter", control->id, 4, &fields);
        fields[0] = number_field(self, "default", control->rest);
        fields[1] = number_field(self, "minimum", control->minimum);
        fields[2] = number_field(self, "maximum", control->maximum);
        fields[3] = number_field(self, "repeats", control->repeats);
        if (self->is_today) {
            record->control = i;
            record->name = peg_model_control(self->owner->model->model, i)->name;
        }
    }
}

// `today` tells the files of objects; one that is gone is put with the others of its kind.
static void add_objects(builder *self, const snapshot *content, GHashTable *today, bool is_rig) {
    const snapshot_object *entry = NULL;
    for (size_t i = 0; (entry = id_table_at(&content->objects, i)); i++) {
        g_auto(GStrv) parts = g_strsplit(entry->key, ":", 2);
        const peg_object *object = g_hash_table_lookup(today, entry->key);
        const peg_object *placed =
            object ? object : g_hash_table_lookup(today, parts[0] ? parts[0] : "");
        if (!parts[0] || !parts[1] || entry->digests->len == 0)
            continue;
        peg_field *fields = NULL;
        peg_record *record = add_record(self, placed ? placed->file : NULL, parts[0],
                                        control_own_id(parts[1]), PEG_ASPECT_COUNT, &fields);
        for (size_t k = 0; k < PEG_ASPECT_COUNT; k++) {
            fields[k] =
                (peg_field){.name = is_rig ? ASPECT_NAMES[k] : "", .concern = (peg_concern)k};
            for (guint n = 0; n < entry->digests->len; n++)
                fields[k].digest += g_array_index(entry->digests, object_digests, n).aspects[k];
        }
        if (!is_rig)
            *record = (peg_record){.kind = record->kind,
                                   .id = record->id,
                                   .object = PEG_NONE,
                                   .control = PEG_NONE,
                                   .fields = &fields[PEG_ASPECT_ANIMATION],
                                   .field_count = 1};
        if (!self->is_today || !object)
            continue;
        record->name = object->name;
        if (is_rig)
            record->object = (size_t)(object - peg_model_object(self->owner->model->model, 0));
    }
}

static void index_object(GHashTable *today, const peg_object *object) {
    g_hash_table_insert(today, snapshot_object_key(object), (void *)object);
    if (!g_hash_table_contains(today, object->kind))
        g_hash_table_insert(today, g_strdup(object->kind), (void *)object);
}

static void add_rig(builder *self, const snapshot *rig) {
    g_autoptr(GHashTable) today = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(self->owner->model->model, i)); i++)
        index_object(today, object);
    add_controls(self, rig);
    add_objects(self, rig, today, true);
}

static void add_textures(builder *self, const snapshot *texels) {
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(self->owner->model->model, i)); i++) {
        const snapshot_texture *entry = id_table_find(&texels->textures, texture->id);
        peg_field *fields = NULL;
        add_record(self, texture->path, NULL, NULL, 1, &fields);
        fields[0] = (peg_field){
            .name = "texels", .concern = PEG_CONCERN_TEXTURE, .digest = entry ? entry->texels : 0};
    }
}

// Several playbacks share a file of physics, and the first that differs speaks for it.
static void add_sources(builder *both, const check *traced) {
    const peg_trace *trace = traced->frames->trace;
    g_autoptr(snapshot) old =
        table_read_snapshot(traced->model->golden_folder, traced->golden->sources, NULL);
    g_autoptr(snapshot) now = snapshot_sources(trace);
    g_autoptr(GHashTable) today = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < trace->source_count; i++) {
        const peg_object *source = peg_trace_source(trace, i);
        index_object(today, source);
        if (source->file && g_hash_table_contains(both[0].records, source->file))
            g_hash_table_add(known, (char *)source->file);
    }
    for (size_t side_index = 0; old && side_index < 2; side_index++) {
        builder *own = &both[side_index];
        GHashTableIter files;
        void *path = NULL;
        g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
        for (g_hash_table_iter_init(&files, known); g_hash_table_iter_next(&files, &path, NULL);) {
            GArray *records = g_hash_table_lookup(own->records, path);
            if (records)
                g_hash_table_insert(lengths, records, GUINT_TO_POINTER(records->len));
        }
        add_objects(own, own->is_today ? now : old, today, false);
        void *length = NULL;
        for (g_hash_table_iter_init(&files, lengths);
             g_hash_table_iter_next(&files, &path, &length);)
            g_array_set_size(path, GPOINTER_TO_UINT(length));
    }
}

static const peg_file *source_of(builder *self, const char *path) {
    const peg_model *model = self->owner->model->model;
    const char *whole = *path ? path : self->owner->model->info->rig_path;
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(model, i)); i++) {
        if (g_str_equal(file->path, whole))
            return file;
    }
    peg_file *made = inventory_alloc(self->content, 1, sizeof *made);
    *made = (peg_file){path, "", whole, PEG_NONE, PEG_NONE};
    return made;
}

static void finish(builder *self, side *result) {
    for (guint i = 0; i < self->paths->len; i++) {
        GArray *records = g_hash_table_lookup(self->records, self->paths->pdata[i]);
        const peg_file *source = source_of(self, self->paths->pdata[i]);
        g_array_index(records, peg_record, 0).id = source->id;
        inventory_file file = {.id = source->id,
                               .format = source->format,
                               .record_count = records->len,
                               .source = source};
        void *block = g_array_free(records, FALSE);
        file.records = block;
        g_ptr_array_add(self->content->blocks, block);
        g_array_append_val(self->content->files, file);
    }
    g_hash_table_unref(self->records);
    g_ptr_array_unref(self->paths);
    side_init(result, self->content);
}

bool revision_read_snapshots(revision *self, const char *rig, const char *texels) {
    snapshot_cache *cache = self->model->snapshots;
    if (!rig || !(self->old_rig = snapshot_cache_stored(cache, rig, NULL)))
        return false;
    self->old_art = texels ? snapshot_cache_stored(cache, texels, NULL) : NULL;
    builder both[2];
    for (size_t i = 0; i < 2; i++) {
        both[i] = (builder){self, inventory_new(), i == 1,
                            g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new()};
        add_rig(&both[i], i == 0 ? self->old_rig : snapshot_cache_current(cache, SNAPSHOT_RIG));
        if (self->old_art)
            add_textures(&both[i],
                         i == 0 ? self->old_art : snapshot_cache_current(cache, SNAPSHOT_TEXELS));
    }
    for (size_t i = 0; i < self->case_count; i++) {
        const check *traced = revised_check(&self->cases[i], SEES_TRACE);
        if (traced && traced->golden->sources)
            add_sources(both, traced);
    }
    finish(&both[0], &self->before);
    finish(&both[1], &self->after);
    return true;
}
