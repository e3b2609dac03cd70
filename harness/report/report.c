#include "report/report.h"

#include "report/row_report.h"
#include "report/writers.h"
#include "result/reader.h"
#include "result/sort.h"

// A case of the manifest that applied to no model checks nothing, and is probably misspelt.
static bool add_unused_cases(results *out, const run_header *header, peg_error *error) {
    if (!header->whole || header->shards > 1 || !header->manifest)
        return true;
    g_autoptr(GHashTable) applied = g_hash_table_new(NULL, NULL);
    g_auto(result_reader) journal = result_reader_open(out->folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        for (guint i = 0; i < entry->applied->len; i++)
            g_hash_table_add(applied, GSIZE_TO_POINTER(g_array_index(entry->applied, size_t, i)));
    }
    for (guint i = 0; !journal.failed && i < header->cases->len; i++) {
        const header_case *spec = &g_array_index(header->cases, header_case, i);
        if (g_hash_table_contains(applied, GSIZE_TO_POINTER(spec->number)))
            continue;
        g_autofree char *message = g_strdup_printf(
            "%s: the case \"%s\" applies to no model; check its ids with `pegbar inspect`",
            spec->place, spec->name);
        g_autoptr(result_row) row =
            result_row_new(SCOPE_MANIFEST, header->manifest, spec->name, OUTCOME_ERROR, message);
        if (!results_write_row(out, row, error))
            return false;
    }
    return !journal.failed;
}

// The header goes last, so that a run counts as complete only once all its reports are there.
static run_summary *write_reports(results *out, run_header *header, bool complete,
                                  peg_error *error) {
    if ((complete && !add_unused_cases(out, header, error)) || !results_sort(out, error))
        return NULL;
    header->complete = complete;
    g_autoptr(run_summary) summary = summary_compute(out->folder, header, error);
    bool ok = summary && summary_json_write(summary, error) &&
              row_reports_write((const row_report *[]){&junit_report, &page_report, NULL}, summary,
                                error) &&
              markdown_write(summary, error) && results_write_header(out, header, error);
    return ok ? g_steal_pointer(&summary) : NULL;
}

exit_status report_publish(results *out, run_header *header, bool complete, report_style style) {
    peg_error error;
    g_autoptr(run_summary) summary = write_reports(out, header, complete, &error);
    if (!summary)
        return print_failure(&error);
    if (style == REPORT_AS_JSON)
        summary_json_print(summary);
    else if (style == REPORT_FOR_PEOPLE)
        summary_print(summary);
    return summary->status;
}
