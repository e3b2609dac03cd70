#include "run/run_state.h"

void run_apply_expectations(const run_state *run, result_row *row) {
    const GArray *entries = run->plan->manifest->expectations;
    // Whatever --fail-on says, the golden of an expected failure stays as it is.
    outcome found = result_row_passes_with_changes(row) ? OUTCOME_CHANGED : row->outcome;
    for (guint i = 0; i < entries->len && outcome_fails(found); i++) {
        const expectation *entry = &g_array_index(entries, expectation, i);
        if (entry->expired ||
            (entry->outcome && !g_str_equal(entry->outcome, outcome_names[found])) ||
            !case_matches((char *[]){(char *)entry->match, NULL}, row->model, row->case_name))
            continue;
        row->expected = (expected_failure){found, g_strdup(entry->reason), i + 1};
        row->outcome = OUTCOME_EXPECTED;
        staged_edit_clear(&row->staged);
        return;
    }
}

void run_write_row(run_state *run, const result_row *row) {
    peg_error error;
    if (!results_write_row(run->out, row, &error))
        team_abort(run->team, &error);
}

void run_write_entry(run_state *run, const journal_entry *entry) {
    peg_error error;
    if (!results_write_entry(run->out, entry, &error))
        team_abort(run->team, &error);
}
