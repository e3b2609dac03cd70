#include "report/summary.h"

#include "common/text.h"
#include "result/reader.h"

enum { MAX_GROUPS = 2000 };

// What is needed only while the rows are read.
typedef struct tally {
    run_summary *summary;
    GHashTable *groups;   // by id
    GHashTable *in_model; // the groups that the current model has added to
    GHashTable *met;      // the numbers of the expectations that matched
    char *model;
    bool is_pictured;
    char *old_renderer;
    size_t cut_short; // cases with causes left out
} tally;

static void add_to_group(tally *state, const result_row *row, const result_cause *cause) {
    run_summary *summary = state->summary;
    uint64_t id = cause_group_id(row, cause);
    cause_group *group = g_hash_table_lookup(state->groups, &id);
    if (!group && summary->groups->len >= MAX_GROUPS && row->outcome <= OUTCOME_CHANGED) {
        summary->ungrouped++;
        return;
    }
    if (!group) {
        group = cause_group_new(row, cause);
        g_ptr_array_add(summary->groups, group);
        g_hash_table_insert(state->groups, &group->id, group);
    }
    cause_group_add(group, row, cause);
    group->models += g_hash_table_add(state->in_model, group) ? 1 : 0;
}

static void add_warning(GArray *totals, const result_row *row, const row_warning *warning) {
    guint place = 0;
    while (place < totals->len &&
           !g_str_equal(g_array_index(totals, warning_total, place).id, warning->id))
        place++;
    if (place == totals->len) {
        warning_total first = {
            g_strdup(warning->id),
            g_strdup_printf("%s:%s: %s", row->model, row->case_name, warning->message), 0};
        g_array_append_val(totals, first);
    }
    g_array_index(totals, warning_total, place).cases++;
}

static void add_row(tally *state, const result_row *row) {
    run_summary *summary = state->summary;
    if (g_strcmp0(row->model, state->model) != 0) {
        text_set(&state->model, row->model);
        g_hash_table_remove_all(state->in_model);
        summary->models++;
        state->is_pictured = false;
    }
    if (!state->is_pictured && (row->previews->len > 0 || row->outcome == OUTCOME_NEW)) {
        state->is_pictured = true;
        summary->pictured_models++;
    }
    summary->outcomes[row->outcome]++;
    summary->cases++;
    summary->frames += row->frames;
    summary->failed_frames += row->failed_frames;
    summary->within_tolerance += row->within_tolerance;
    summary->below_fail_on += result_row_passes_with_changes(row);
    for (guint i = 0; i < row->warnings->len; i++)
        add_warning(summary->warnings, row, &g_array_index(row->warnings, row_warning, i));
    if (row->outcome == OUTCOME_EXPECTED)
        g_hash_table_add(state->met, GSIZE_TO_POINTER(row->expected.entry));
    if (!state->old_renderer)
        state->old_renderer = g_strdup(row->golden_renderer);
    if (!outcome_fails(row->outcome))
        return;
    state->cut_short += row->causes_left_out > 0;
    for (size_t i = 0; i < MAX(row->causes->len, 1); i++)
        add_to_group(state, row, cause_list_at(row->causes, i));
}

G_GNUC_PRINTF(2, 3) static void add_notice(run_summary *summary, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(summary->notices, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void add_notices(const tally *state) {
    run_summary *summary = state->summary;
    const run_header *header = summary->header;
    if (!header->complete)
        add_notice(summary, "This run is incomplete. Repeat it with --resume to finish it.");
    if (state->cut_short > 0)
        add_notice(summary,
                   "So much changed in %zu case%s that only the likeliest causes are listed.",
                   state->cut_short, plural(state->cut_short));
    if (state->old_renderer)
        add_notice(summary,
                   "The goldens were drawn with %s and this run with %s, which alone can change "
                   "pixels.",
                   state->old_renderer, header->renderer_version ? header->renderer_version : "");
    for (guint i = 0; i < header->notices->len; i++)
        add_notice(summary, "%s", (const char *)header->notices->pdata[i]);
    bool saw_everything = header->complete && header->whole && header->shards <= 1;
    for (guint i = 0; i < header->expected->len; i++) {
        const header_expectation *entry = &g_array_index(header->expected, header_expectation, i);
        if (entry->expired)
            add_notice(summary, "%s: the expected failure \"%s\" expired on %s", entry->place,
                       entry->match, entry->until ? entry->until : "");
        else if (saw_everything && !g_hash_table_contains(state->met, GSIZE_TO_POINTER(i + 1)))
            add_notice(summary, "%s: the expected failure \"%s\" matches no failure; remove it",
                       entry->place, entry->match);
    }
}

static exit_status judge(run_summary *summary) {
    const run_header *header = summary->header;
    if (!header->complete || header->nothing_compared)
        return EXIT_ERROR;
    if (summary->groups->len > 0)
        return EXIT_DIFFERS;
    if (summary->cases > 0 || header->may_be_empty || header->shards > 1)
        return EXIT_OK;
    add_notice(summary,
               "No case was selected, so nothing was checked; `pegbar list` shows the names.");
    return EXIT_ERROR;
}

static bool add_rows(run_summary *summary, peg_error *error) {
    g_autoptr(GHashTable) groups = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) in_model = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    tally state = {.summary = summary, .groups = groups, .in_model = in_model, .met = met};
    g_auto(result_reader) rows = result_reader_open(summary->folder, RESULTS_ROWS, error);
    for (const result_row *row; (row = result_reader_next_row(&rows));)
        add_row(&state, row);
    summary->id = result_reader_run_id(&rows);
    for (guint i = 0; i < summary->groups->len; i++)
        cause_group_finish(summary->groups->pdata[i]);
    g_ptr_array_sort(summary->groups, cause_group_compare);
    add_notices(&state);
    summary->status = judge(summary);
    g_free(state.model);
    g_free(state.old_renderer);
    return !rows.failed;
}

static void add_upgrade_notice(run_summary *summary, size_t models) {
    const char *command = summary->header->command;
    add_notice(summary,
               "The goldens of %zu model%s are of format 1, so an edit that no checked pose shows "
               "would pass. `%s --upgrade` adds the check of every value to each model that "
               "passes, and accepts nothing else.",
               models, plural(models), command ? command : "pegbar run");
}

static bool add_journal(run_summary *summary, peg_error *error) {
    size_t without_values = 0;
    g_auto(result_reader) journal = result_reader_open(summary->folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        coverage_counts own = entry->coverage ? entry->coverage->counts : (coverage_counts){0};
        summary->coverage.keyforms += own.keyforms;
        summary->coverage.keyforms_exercised += own.keyforms_exercised;
        summary->coverage.drawables += own.drawables;
        summary->coverage.drawables_seen += own.drawables_seen;
        without_values += entry->lacks_values;
    }
    if (without_values > 0)
        add_upgrade_notice(summary, without_values);
    return !journal.failed;
}

static void clear_warning_total(void *item) {
    warning_total *total = item;
    g_free(total->id);
    g_free(total->first);
}

run_summary *summary_compute(const char *folder, const run_header *header, peg_error *error) {
    g_autoptr(run_summary) summary = g_new(run_summary, 1);
    *summary = (run_summary){.folder = folder,
                             .header = header,
                             .notices = g_ptr_array_new_with_free_func(g_free),
                             .warnings = g_array_new(FALSE, FALSE, sizeof(warning_total)),
                             .groups = g_ptr_array_new_with_free_func(cause_group_free)};
    g_array_set_clear_func(summary->warnings, clear_warning_total);
    bool ok = add_rows(summary, error) && add_journal(summary, error);
    return ok ? g_steal_pointer(&summary) : NULL;
}

void summary_free(run_summary *summary) {
    g_ptr_array_unref(summary->notices);
    g_array_unref(summary->warnings);
    g_ptr_array_unref(summary->groups);
    g_free(summary);
}
