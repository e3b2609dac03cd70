// A comparison has no goldens to be missing or left over. What a run calls new or an orphan was
// added or removed, and an error says which side it is on.
#include "common/files.h"
#include "diff/diff.h"
#include "explain/cause.h"
#include "store/store.h"

typedef struct retelling {
    const diff_sides *sides;
    const diff_folders *folders;
    results *out;
    json_object *old_errors; // {key: {case: message}}, each until it has been told
    bool unreadable;
} retelling;

static bool note_old_errors(retelling *self, peg_error *error) {
    g_auto(line_reader) rows = line_reader_open(self->folders->old_out, RESULTS_ROWS, error);
    for (const json_object *row; (row = line_reader_next(&rows));) {
        if (row_outcome(row) == OUTCOME_ERROR)
            js_set_text(js_object_in(self->old_errors, js_text(row, "model")), js_text(row, "case"),
                        js_text(row, "message"));
    }
    return !rows.failed;
}

// Either message may be NULL.
static bool add_error(retelling *self, const char *key, const char *case_name, const char *in_old,
                      const char *in_new, peg_error *error) {
    g_autoptr(json_object) row = row_new(key, case_name, OUTCOME_ERROR, NULL);
    if (!in_old || !in_new)
        js_set_printf(row, "message", "%s: %s", in_old ? "old" : "new", in_old ? in_old : in_new);
    else if (g_str_equal(in_old, in_new))
        js_set_printf(row, "message", "old and new: %s", in_old);
    else
        js_set_printf(row, "message", "old: %s. new: %s", in_old, in_new);
    self->unreadable |= g_str_equal(case_name, LOAD_CASE);
    return results_add_row(self->out, row, error);
}

// Copies the pictures of a case that only one side has to the previews.
static bool keep_pictures(const retelling *self, json_object *row, const json_object *checks,
                          const char *folder, const char *role, peg_error *error) {
    g_autofree char *link = results_model_folder("", RESULTS_PREVIEWS, js_text(row, "model"));
    json_object *previews = results_pictures(checks, link, role);
    if (previews)
        js_set(row, "previews", previews);
    for (size_t i = 0; i < js_length(previews); i++) {
        g_autofree char *name = g_path_get_basename(js_text(js_at(previews, i), role));
        g_autofree char *from = g_build_filename(folder, name, NULL);
        g_autofree char *to = g_build_filename(self->out->folder, link, name, NULL);
        g_auto(peg_bytes) file = {0};
        if (!peg_read_file(from, PEG_MAX_FILE_BYTES, &file, error) ||
            !write_file(to, file.data, file.size, error))
            return false;
    }
    return true;
}

static void tell_one_sided(json_object *row, const plan *other_side, const char *kind) {
    const char *key = js_text(row, "model");
    bool is_model = !g_hash_table_contains(other_side->library, key) && !js_get(row, "moved_from");
    const char *object = is_model ? key : js_text(row, "case");
    json_object *cause = cause_add(js_array_in(row, "causes"), kind, object, SEEN_PLAINLY);
    js_set_text(cause, "object_kind", is_model ? "model" : "case");
    js_set_text(cause, "file", key);
    js_set_printf(cause, "message", "%s (%s) was %s", object, js_text(cause, "object_kind"), kind);
    js_set_text(row, "message", js_text(cause, "message"));
    row_set_outcome(row, OUTCOME_CHANGED);
}

// The checks that the old side recorded for a row's case, or NULL.
static json_object *read_old_checks(const retelling *self, const json_object *row, char **folder) {
    g_autofree char *name =
        golden_folder_name(js_text(row, js_get(row, "moved_from") ? "moved_from" : "model"));
    *folder = g_build_filename(self->folders->goldens, name, NULL);
    g_autoptr(json_object) index = golden_read(*folder, NULL);
    return json_object_get(js_get(js_get(index, "cases"), js_text(row, "case")));
}

static bool tell_added_or_removed(const retelling *self, json_object *row, peg_error *error) {
    g_autofree char *old_folder = NULL;
    g_autoptr(json_object) old_checks = read_old_checks(self, row, &old_folder);
    if (row_outcome(row) == OUTCOME_ORPHAN) {
        tell_one_sided(row, self->sides->new_plan, "removed");
        return keep_pictures(self, row, old_checks, old_folder, "golden", error);
    }
    tell_one_sided(row, self->sides->old_plan, "added");
    if (old_checks) {
        json_object *cause = js_at(js_get(row, "causes"), 0);
        js_set_printf(cause, "message", "%s (case) has pictures only on the new side",
                      js_text(row, "case"));
        js_set_text(row, "message", js_text(cause, "message"));
    }
    g_autofree char *staged =
        results_model_folder(self->folders->new_out, RESULTS_STAGED, js_text(row, "model"));
    return keep_pictures(self, row, js_get(js_get(row, "staged"), "checks"), staged, "actual",
                         error);
}

static bool retell_row(retelling *self, json_object *row, peg_error *error) {
    const char *key = js_text(row, "model");
    const char *case_name = js_text(row, "case");
    json_object *old_errors = js_get(self->old_errors, key);
    const json_object *old_error = js_get(old_errors, case_name);
    outcome result = row_outcome(row);
    if (result == OUTCOME_ERROR) {
        bool ok = add_error(self, key, case_name, old_error ? js_string(old_error) : NULL,
                            js_text(row, "message"), error);
        if (old_error)
            json_object_object_del(old_errors, case_name);
        return ok;
    }
    // It only looks added, because the old side failed.
    if (old_error || js_get(old_errors, LOAD_CASE))
        return true;
    if ((result == OUTCOME_NEW || result == OUTCOME_ORPHAN) &&
        !tell_added_or_removed(self, row, error))
        return false;
    json_object_object_del(row, "staged");
    return results_add_row(self->out, row, error);
}

static bool retell_all(retelling *self, peg_error *error) {
    if (!note_old_errors(self, error))
        return false;
    g_auto(line_reader) rows = line_reader_open(self->folders->new_out, RESULTS_ROWS, error);
    for (json_object *row; (row = line_reader_next(&rows));) {
        if (!retell_row(self, row, error))
            return false;
    }
    JS_EACH (model, self->old_errors) {
        JS_EACH (failed, js_value(model)) {
            if (!add_error(self, js_key(model), js_key(failed), js_string(js_value(failed)), NULL,
                           error))
                return false;
        }
    }
    return !rows.failed;
}

bool diff_retell_rows(const diff_sides *sides, const diff_folders *folders, results *out,
                      bool *unreadable, peg_error *error) {
    g_autoptr(json_object) old_errors = json_object_new_object();
    retelling self = {sides, folders, out, old_errors, false};
    bool ok = retell_all(&self, error);
    *unreadable = self.unreadable;
    return ok;
}
