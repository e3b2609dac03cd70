#include "store/record_json.h"

#include "common/digest.h"

enum { VIEW_FIELDS = 5 };

static float *view_field(peg_view *view, size_t index) {
    float *fields[VIEW_FIELDS] = {view->centre, view->centre + 1, view->centre + 2,
                                  &view->half_width, &view->half_height};
    return fields[index];
}

static void write_files(json_object *record, const char *key, const GArray *files) {
    for (guint i = 0; i < files->len; i++) {
        json_object *entry = js_append_object(js_array_in(record, key));
        js_set_text(entry, "file", stored_file_at(files, i).name);
        js_set(entry, "digest", js_new_digest(stored_file_at(files, i).digest));
    }
}

// The order of the fields is part of the format, since golden_record_digest covers it.
json_object *golden_record_to_json(const golden_record *record) {
    if (!record)
        return NULL;
    json_object *value = json_object_new_object();
    js_set_text(value, "settings", record->settings);
    js_set_text(value, "rig", record->rig);
    js_set_text(value, "texels", record->texels);
    js_set_text(value, "sources", record->sources);
    if (record->has_frames)
        js_set_count(value, "frames", record->frames);
    js_set_text(value, "poses", record->poses.name);
    if (record->poses.name)
        js_set(value, "poses_digest", js_new_digest(record->poses.digest));
    if (record->values.digest)
        js_set(value, "digest", js_new_digest(record->values.digest));
    js_set_text(value, "file", record->values.name);
    js_set_text(value, "art", record->art);
    if (record->art)
        js_set(value, "layout", js_new_digest(record->layout));
    if (record->chunk_frames > 0) {
        js_set(value, "layout", js_new_digest(record->layout));
        js_set_count(value, "chunk_frames", record->chunk_frames);
    }
    write_files(value, "chunks", record->chunks);
    peg_view view = record->view;
    for (size_t i = 0; record->has_view && i < VIEW_FIELDS; i++)
        json_object_array_add(js_array_in(value, "view"), js_new_float(*view_field(&view, i)));
    js_set_text(value, "renderer", record->renderer);
    write_files(value, "images", record->images);
    return value;
}

static char *read_text(const json_object *object, const char *key) {
    return js_get(object, key) ? g_strdup(js_text(object, key)) : NULL;
}

static uint64_t read_digest(const json_object *object, const char *key) {
    return g_ascii_strtoull(js_text(object, key), NULL, 16);
}

static void read_files(const json_object *entries, GArray *files) {
    for (size_t i = 0; i < js_length(entries); i++) {
        const json_object *entry = js_at(entries, i);
        stored_file file = {read_text(entry, "file"), read_digest(entry, "digest")};
        g_array_append_val(files, file);
    }
}

golden_record *golden_record_from_json(const json_object *value) {
    if (!value)
        return NULL;
    golden_record *record = golden_record_new();
    record->settings = read_text(value, "settings");
    record->rig = read_text(value, "rig");
    record->texels = read_text(value, "texels");
    record->sources = read_text(value, "sources");
    record->has_frames = js_get(value, "frames") != NULL;
    record->frames = js_count(value, "frames");
    record->poses = (stored_file){read_text(value, "poses"), read_digest(value, "poses_digest")};
    record->values = (stored_file){read_text(value, "file"), read_digest(value, "digest")};
    record->art = read_text(value, "art");
    record->layout = read_digest(value, "layout");
    record->chunk_frames = js_count(value, "chunk_frames");
    read_files(js_get(value, "chunks"), record->chunks);
    record->has_view = js_get(value, "view") != NULL;
    for (size_t i = 0; i < VIEW_FIELDS; i++)
        *view_field(&record->view, i) =
            (float)json_object_get_double(js_at(js_get(value, "view"), i));
    record->renderer = read_text(value, "renderer");
    read_files(js_get(value, "images"), record->images);
    return record;
}

uint64_t golden_record_digest(const golden_record *record) {
    g_autoptr(json_object) value = golden_record_to_json(record);
    return hash_text(0, js_line(value));
}

json_object *staged_edit_to_json(const staged_edit *edit) {
    if (staged_edit_count(edit) == 0)
        return NULL;
    json_object *value = json_object_new_object();
    for (size_t i = 0; i < staged_edit_count(edit); i++) {
        const staged_check *staged = staged_edit_at(edit, i);
        js_set(js_object_in(value, "base"), staged->name, js_new_digest(staged->base));
        js_set(js_object_in(value, "checks"), staged->name, golden_record_to_json(staged->record));
    }
    if (edit->has_identity)
        js_set(value, "identity", js_new_digest(edit->identity));
    if (edit->format > 0)
        js_set_count(value, "format", edit->format);
    return value;
}

staged_edit staged_edit_from_json(const json_object *value) {
    staged_edit edit = {.has_identity = js_get(value, "identity") != NULL,
                        .format = (unsigned)js_count(value, "format"),
                        .identity = read_digest(value, "identity")};
    JS_EACH (member, js_get(value, "checks")) {
        g_autoptr(golden_record) record = golden_record_from_json(js_value(member));
        staged_edit_add(&edit, js_key(member), read_digest(js_get(value, "base"), js_key(member)),
                        record);
    }
    return edit;
}
