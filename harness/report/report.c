#include "report/report.h"

#include "common/text.h"
#include "report/summary.h"

// A case of the manifest that applied to no model checks nothing, and is probably misspelt.
static bool add_unused_cases(results *out, const json_object *heading, peg_error *error) {
    if (!js_flag(heading, "whole") || js_count(heading, "shards") > 1)
        return true;
    g_autoptr(GHashTable) applied = g_hash_table_new(NULL, NULL);
    g_auto(line_reader) journal = line_reader_open(out->folder, RESULTS_JOURNAL, error);
    for (const json_object *note; (note = line_reader_next(&journal));) {
        for (size_t i = 0; i < js_length(js_get(note, "applied")); i++)
            g_hash_table_add(
                applied, GINT_TO_POINTER(json_object_get_int(js_at(js_get(note, "applied"), i))));
    }
    for (size_t i = 0; !journal.failed && i < js_length(js_get(heading, "cases")); i++) {
        const json_object *spec = js_at(js_get(heading, "cases"), i);
        if (g_hash_table_contains(applied, GSIZE_TO_POINTER(js_count(spec, "number"))))
            continue;
        g_autoptr(json_object) row =
            row_new(js_text(heading, "manifest"), js_text(spec, "name"), OUTCOME_ERROR, NULL);
        js_set_printf(
            row, "message",
            "%s: the case \"%s\" applies to no model; check its ids with `pegbar inspect`",
            js_text(spec, "place"), js_text(spec, "name"));
        if (!results_add_row(out, row, error))
            return false;
    }
    return !journal.failed;
}

static json_object *write_reports(results *out, json_object *heading, bool complete,
                                  peg_error *error) {
    if ((complete && !add_unused_cases(out, heading, error)) || !results_end(out, error))
        return NULL;
    js_set_flag(heading, "complete", complete);
    g_autofree char *path = results_path(out->folder, RESULTS_HEADING);
    g_autoptr(json_object) summary = summary_compute(out->folder, heading, error);
    bool ok = summary && summary_write(out->folder, summary, error) &&
              junit_write(out->folder, summary, error) &&
              html_write(out->folder, heading, summary, error) &&
              markdown_write(out->folder, heading, summary, error) &&
              js_write(path, heading, error);
    return ok ? g_steal_pointer(&summary) : NULL;
}

exit_status report_finish(results *out, json_object *heading, bool complete, report_style style) {
    peg_error error;
    g_autoptr(json_object) summary = write_reports(out, heading, complete, &error);
    if (!summary)
        return trouble(&error);
    if (style == REPORT_AS_JSON)
        puts(js_pretty(summary));
    else if (style == REPORT_FOR_PEOPLE)
        report_print(out->folder, heading, summary);
    return (exit_status)js_count(summary, "status");
}

char *report_accept_command(const char *folder, const json_object *heading) {
    GString *command = g_string_new("pegbar accept");
    const char *options[][2] = {
        {"--out", g_str_equal(folder, RESULTS_DEFAULT_FOLDER) ? "" : folder},
        {"--goldens", js_flag(heading, "goldens_named") ? js_text(heading, "goldens") : ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *word = text_shell_word(options[i][1]);
        if (*options[i][1])
            g_string_append_printf(command, " %s %s", options[i][0], word);
    }
    return g_string_free(command, FALSE);
}
