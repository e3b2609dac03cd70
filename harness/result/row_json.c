// Rows as JSON, with their causes.
#include "result/json.h"
#include "result/json_fields.h"
#include "store/record_json.h"

static const char *const scope_names[] = {"case", "model", "manifest", NULL};

static void write_causes(json_object *value, const char *key, const GPtrArray *causes) {
    for (guint i = 0; i < causes->len; i++)
        json_object_array_add(js_array_in(value, key), cause_to_json(causes->pdata[i]));
}

static void read_causes(const json_object *array, GPtrArray *causes) {
    for (size_t i = 0; i < js_length(array); i++)
        g_ptr_array_add(causes, cause_from_json(js_at(array, i)));
}

json_object *cause_to_json(const result_cause *cause) {
    json_object *value = json_object_new_object();
    js_set_text(value, "kind", cause->kind < CAUSE_UNKNOWN ? cause_kind_names[cause->kind] : "");
    js_set_text(value, "object", cause->object);
    js_set_text(value, "visibility", visibility_names[cause->seen]);
    js_set_text(value, "object_kind", cause->object_kind);
    js_set_text(value, "section", cause->section);
    js_set_text(value, "file", cause->file);
    js_set_text(value, "name", cause->name);
    js_set_text(value, "part", cause->part);
    put_texts(value, "drawables", cause->drawables);
    put_count(value, "drawable_count", cause->drawable_count);
    put_flag(value, "measured", cause->measured);
    put_float(value, "max_px", cause->max_px);
    put_float(value, "max_change", cause->max_change);
    if (cause->pose) {
        js_set(value, "pose", named_pose_to_json(cause->pose));
        js_set_count(value, "frame", cause->frame);
    }
    js_set_text(value, "renamed_to", cause->renamed_to);
    js_set_text(value, "message", cause->message ? cause->message : "");
    js_set_text(value, "parameter", cause->parameter);
    if (cause->has_time)
        js_set_float(value, "time", cause->time);
    put_count(value, "pixels", cause->pixels);
    put_float(value, "effect", cause->effect);
    js_set_text(value, "id", cause->id);
    put_count(value, "member_count", cause->member_count);
    write_causes(value, "members", cause->members);
    return value;
}

result_cause *cause_from_json(const json_object *value) {
    result_cause *cause = cause_new(
        (cause_kind)get_choice(value, "kind", cause_kind_names, CAUSE_UNKNOWN), NULL,
        (visibility)get_choice(value, "visibility", visibility_names, VISIBILITY_VISIBLE));
    cause->object = get_text(value, "object");
    cause->object_kind = get_text(value, "object_kind");
    cause->section = get_text(value, "section");
    cause->file = get_text(value, "file");
    cause->name = get_text(value, "name");
    cause->part = get_text(value, "part");
    get_texts(value, "drawables", cause->drawables);
    cause->drawable_count = js_count(value, "drawable_count");
    cause->measured = js_flag(value, "measured");
    cause->max_px = get_float(value, "max_px");
    cause->max_change = get_float(value, "max_change");
    cause->pose = named_pose_from_json(js_get(value, "pose"));
    cause->frame = js_count(value, "frame");
    cause->renamed_to = get_text(value, "renamed_to");
    cause->message = g_strdup(js_text(value, "message"));
    cause->parameter = get_text(value, "parameter");
    cause->has_time = js_get(value, "time") != NULL;
    cause->time = get_float(value, "time");
    cause->pixels = js_count(value, "pixels");
    cause->effect = get_float(value, "effect");
    cause->id = get_text(value, "id");
    cause->member_count = js_count(value, "member_count");
    read_causes(js_get(value, "members"), cause->members);
    return cause;
}

// A row's other fields nearly always tell its scope. It is written only where they would mislead,
// as for a case that the user named "load" and that ends in an error.
static row_scope implied_scope(const result_row *row) {
    const result_cause *first = cause_list_at(row->causes, 0);
    outcome found = row->outcome == OUTCOME_EXPECTED ? row->expected.outcome : row->outcome;
    if (g_str_has_suffix(row->model, ".yaml") || g_str_has_suffix(row->model, ".yml"))
        return SCOPE_MANIFEST;
    if ((g_str_equal(row->case_name, LOAD_CASE) && found == OUTCOME_ERROR) ||
        (g_str_equal(row->case_name, MOVE_CASE) && first && first->kind == CAUSE_MOVED))
        return SCOPE_MODEL;
    return SCOPE_CASE;
}

json_object *result_row_to_json(const result_row *row) {
    json_object *value = json_object_new_object();
    js_set_text(value, "model", row->model);
    js_set_text(value, "case", row->case_name);
    js_set_text(value, "outcome", outcome_names[row->outcome]);
    js_set_count(value, "frames", row->frames);
    js_set_count(value, "failed_frames", row->failed_frames);
    js_set_text(value, "message", row->message);
    js_array_in(value, "causes");
    write_causes(value, "causes", row->causes);
    for (guint i = 0; i < row->warnings->len; i++) {
        json_object *warning = js_append_object(js_array_in(value, "warnings"));
        js_set_text(warning, "id", g_array_index(row->warnings, row_warning, i).id);
        js_set_text(warning, "message", g_array_index(row->warnings, row_warning, i).message);
    }
    js_set_text(value, "golden_renderer", row->golden_renderer);
    put_count(value, "causes_left_out", row->causes_left_out);
    for (guint i = 0; i < row->previews->len; i++)
        json_object_array_add(js_array_in(value, "previews"),
                              preview_to_json(row->previews->pdata[i], row->causes));
    js_set_text(value, "thumbnail", row->thumbnail);
    if (staged_edit_count(&row->staged) > 0)
        js_set(value, "staged", staged_edit_to_json(&row->staged));
    put_flag(value, "within_tolerance", row->within_tolerance);
    if (row->outcome == OUTCOME_EXPECTED) {
        json_object *expected = js_object_in(value, "expected");
        js_set_text(expected, "outcome", outcome_names[row->expected.outcome]);
        js_set_text(expected, "reason", row->expected.reason);
        js_set_count(expected, "entry", row->expected.entry);
    }
    js_set_text(value, "moved_from", row->moved_from);
    if (row->scope != implied_scope(row))
        js_set_text(value, "scope", scope_names[row->scope]);
    return value;
}

static outcome read_outcome(const json_object *value) {
    return (outcome)get_choice(value, "outcome", outcome_names, OUTCOME_ERROR);
}

result_row *result_row_from_json(const json_object *value) {
    result_row *row = result_row_new(SCOPE_CASE, js_text(value, "model"), js_text(value, "case"),
                                     read_outcome(value), js_text(value, "message"));
    row->frames = js_count(value, "frames");
    row->failed_frames = js_count(value, "failed_frames");
    read_causes(js_get(value, "causes"), row->causes);
    for (size_t i = 0; i < js_length(js_get(value, "warnings")); i++) {
        const json_object *warning = js_at(js_get(value, "warnings"), i);
        result_row_warn(row, js_text(warning, "id"), js_text(warning, "message"));
    }
    row->golden_renderer = get_text(value, "golden_renderer");
    row->causes_left_out = js_count(value, "causes_left_out");
    for (size_t i = 0; i < js_length(js_get(value, "previews")); i++)
        preview_list_add_json(row->previews, js_at(js_get(value, "previews"), i), row->causes);
    row->thumbnail = get_text(value, "thumbnail");
    row->staged = staged_edit_from_json(js_get(value, "staged"));
    row->within_tolerance = js_flag(value, "within_tolerance");
    const json_object *expected = js_get(value, "expected");
    row->expected = (expected_failure){read_outcome(expected), get_text(expected, "reason"),
                                       js_count(expected, "entry")};
    row->moved_from = get_text(value, "moved_from");
    row->scope = (row_scope)get_choice(value, "scope", scope_names, (int)implied_scope(row));
    return row;
}

// The names come first in a line, and a bare quote cannot stand within a text.
result_row *result_row_head_from_line(const char *line) {
    const char *end = strstr(line, ",\"outcome\":");
    if (!end || strstr(end, "\"scope\":"))
        return NULL;
    g_autofree char *head = g_strdup_printf("%.*s}", (int)(end - line), line);
    g_autoptr(json_object) value = js_parse(head, "", NULL);
    bool tells_scope = js_get(value, "model") && js_get(value, "case") &&
                       !js_is(value, "case", LOAD_CASE) && !js_is(value, "case", MOVE_CASE);
    return tells_scope ? result_row_from_json(value) : NULL;
}
