#include "run/accept.h"

#include "common/text.h"
#include "report/results.h"
#include "store/store.h"

static bool has_only_causes(const json_object *row, char *const *kinds) {
    const json_object *causes = js_get(row, "causes");
    for (size_t i = 0; i < js_length(causes); i++) {
        if (!g_strv_contains((const char *const *)kinds, js_text(js_at(causes, i), "kind")))
            return false;
    }
    return js_length(causes) > 0;
}

static bool should_take(const accept_options *options, const json_object *row, json_object *tally) {
    if (!case_matches(options->globs, js_text(row, "model"), js_text(row, "case")))
        return false;
    js_add_count(tally, "matched", 1);
    outcome result = row_outcome(row);
    js_add_count(tally, "errors", result == OUTCOME_ERROR);
    js_add_count(tally, "orphans_left", result == OUTCOME_ORPHAN && !options->prune);
    if (result == OUTCOME_ORPHAN)
        return options->prune;
    return (result == OUTCOME_CHANGED || result == OUTCOME_NEW) &&
           (!options->causes || has_only_causes(row, options->causes));
}

static void refuse(json_object *tally, const json_object *row, const char *message) {
    json_object *refusal = js_append_object(js_get(tally, "refused"));
    js_set_text(refusal, "model", js_text(row, "model"));
    js_set_text(refusal, "case", js_text(row, "case"));
    js_set_text(refusal, "message", message);
}

// Only a failure to write stops the other models.
static bool accept_model(const accept_options *options, const GPtrArray *rows, json_object *tally,
                         peg_error *error) {
    const char *key = js_text(rows->pdata[0], "model");
    g_autofree char *staged = results_model_folder(options->out, RESULTS_STAGED, key);
    g_auto(golden_edit) edit = {0};
    bool is_open = golden_edit_begin(&edit, options->goldens, key,
                                     js_text(rows->pdata[0], "moved_from"), error);
    for (guint i = 0; i < rows->len; i++) {
        const json_object *row = rows->pdata[i];
        if (is_open && golden_edit_take(&edit, row, staged, error))
            js_add_count(tally, row_outcome(row) == OUTCOME_ORPHAN ? "pruned" : "accepted", 1);
        else if (error->code == ERROR_OUTPUT)
            return false;
        else
            refuse(tally, row, error->message);
    }
    return !is_open || golden_edit_commit(&edit, error);
}

static void free_row(void *row) {
    json_object_put(row);
}

// The rows of a run that was killed were never sorted, and each model must change at once.
static bool sort_if_killed(const char *folder, results **held, peg_error *error) {
    g_autoptr(json_object) heading = results_read_heading(folder, error);
    if (!heading || js_flag(heading, "complete"))
        return heading != NULL;
    return (*held = results_claim(folder, error)) && results_end(*held, error);
}

json_object *accept_results(const accept_options *options, peg_error *error) {
    g_autoptr(results) held = NULL;
    if (!sort_if_killed(options->out, &held, error))
        return NULL;
    g_autoptr(json_object) tally = json_object_new_object();
    js_set_count(tally, "accepted", 0);
    js_set_count(tally, "pruned", 0);
    js_array_in(tally, "refused");
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_row);
    g_auto(line_reader) reader = line_reader_open(options->out, RESULTS_ROWS, error);
    for (;;) {
        json_object *row = line_reader_next(&reader);
        if (reader.failed)
            return NULL;
        if (rows->len > 0 && (!row || !js_is(row, "model", js_text(rows->pdata[0], "model")))) {
            if (!accept_model(options, rows, tally, error))
                return NULL;
            g_ptr_array_set_size(rows, 0);
        }
        if (!row)
            return g_steal_pointer(&tally);
        if (should_take(options, row, tally))
            g_ptr_array_add(rows, json_object_get(row));
    }
}
