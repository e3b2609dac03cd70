#include "run/orphan_rows.h"

#include "platform/stop.h"

result_row *orphan_row(const char *key, const char *case_name, const golden_index *index,
                       const char *message) {
    result_row *row = result_row_new(SCOPE_CASE, key, case_name, OUTCOME_ORPHAN, message);
    row->staged = golden_index_stage_removal(index, case_name);
    return row;
}

static void add_row(run_state *run, result_row *row) {
    run_apply_expectations(run, row);
    run_write_row(run, row);
    result_row_unref(row);
}

static char *word_doubt(const orphan *found) {
    if (found->kind == ORPHAN_MAY_HAVE_MOVED)
        return g_strdup_printf("the model is gone, but may have moved to %s, which does not load; "
                               "mend that, or delete these goldens",
                               found->other);
    if (found->kind == ORPHAN_MAY_BE_ANOTHERS)
        return g_strdup_printf(
            "the model is gone, unless these goldens are of a run of \"%s\"; delete "
            "them, or give each run --goldens of its own",
            found->other);
    return g_strdup_printf(
        "%s: was renamed by hand; give it its name back, and let `accept` move goldens",
        found->folder);
}

static void report_orphan(run_state *run, const orphan *found) {
    peg_error error;
    g_autoptr(golden_index) index = golden_index_read(found->folder, &error);
    // An error fails the run as an orphan does, but is never pruned.
    if (!index || found->kind != ORPHAN_GONE) {
        g_autofree char *message = index ? word_doubt(found) : g_strdup(error.message);
        add_row(run, result_row_new(SCOPE_MODEL, found->key, LOAD_CASE, OUTCOME_ERROR, message));
        return;
    }
    g_autoptr(GPtrArray) cases = golden_index_cases(index);
    for (guint i = 0; i < cases->len; i++) {
        if (selection_wants(run->selection, found->key, cases->pdata[i]))
            add_row(run, orphan_row(found->key, cases->pdata[i], index,
                                    "the model is gone, but it has goldens"));
    }
}

void run_report_orphans(run_state *run) {
    const GPtrArray *orphans = selection_orphans(run->selection)->orphans;
    for (guint i = 0; i < orphans->len && !run_is_stopping(); i++) {
        const orphan *found = orphans->pdata[i];
        if (selection_covers_orphan(run->selection, found->key))
            report_orphan(run, found);
    }
}
