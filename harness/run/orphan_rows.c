// The rows of goldens whose model or case is gone.
#include "run/state.h"
#include "store/store.h"

json_object *orphan_row(const char *key, const char *case_name, const json_object *checks) {
    json_object *row =
        row_new(key, case_name, OUTCOME_ORPHAN, "the case is gone, but it has a golden");
    JS_EACH (member, checks)
        golden_stage(row, js_key(member), js_value(member), NULL);
    return row;
}

static void add_row(run_state *run, json_object *row) {
    run_apply_expectations(run, row);
    run_add_row(run, row);
    json_object_put(row);
}

static void report_folder(run_state *run, const char *name, const char *key) {
    peg_error error;
    g_autofree char *folder = g_build_filename(run->goldens, name, NULL);
    g_autoptr(json_object) index = golden_read(folder, &error);
    if (!key) {
        if (index)
            failure_set(
                &error, PEG_ERROR_FORMAT,
                "%s: was renamed by hand; give it its name back, and let `accept` move goldens",
                folder);
        if (selection_wants(run->selection, name, LOAD_CASE))
            add_row(run, row_new(name, LOAD_CASE, OUTCOME_ERROR, error.message));
        return;
    }
    // An error fails the run as an orphan does, but is never pruned.
    const char *doubt = g_hash_table_lookup(selection_strays(run->selection)->doubts, name);
    if (doubt) {
        if (selection_wants(run->selection, key, LOAD_CASE))
            add_row(run, row_new(key, LOAD_CASE, OUTCOME_ERROR, doubt));
        return;
    }
    JS_EACH (member, js_get(index, "cases")) {
        if (!selection_wants(run->selection, key, js_key(member)))
            continue;
        json_object *row = orphan_row(key, js_key(member), js_value(member));
        js_set_text(row, "message", "the model is gone, but it has goldens");
        add_row(run, row);
    }
}

void run_report_orphans(run_state *run) {
    GHashTableIter orphans;
    g_hash_table_iter_init(&orphans, selection_strays(run->selection)->orphans);
    for (void *name, *key; !run_is_stopping() && g_hash_table_iter_next(&orphans, &name, &key);) {
        if (selection_covers_orphan(run->selection, key ? key : name))
            report_folder(run, name, key);
    }
}
