// junit.xml: a suite for each model, and a test for each case.
#include "common/files.h"
#include "common/text.h"
#include "report/report.h"
#include "report/summary.h"

typedef struct junit_suite {
    char *model;
    GString *tests;
    size_t count, failures, errors, skipped;
} junit_suite;

// XML cannot hold control characters even as references.
static void append_escaped(GString *xml, const char *before, const char *raw, const char *after) {
    g_autofree char *printable = text_printable(raw);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append_printf(xml, "%s%s%s", before, escaped, after);
}

static void end_suite(junit_suite *suite, FILE *stream) {
    if (suite->model) {
        g_autoptr(GString) start = g_string_new(NULL);
        append_escaped(start, "  <testsuite name=\"", suite->model, "\"");
        fprintf(
            stream,
            "%s tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n%s  </testsuite>\n",
            start->str, suite->count, suite->failures, suite->errors, suite->skipped,
            suite->tests->str);
    }
    g_free(suite->model);
    *suite = (junit_suite){.tests = g_string_truncate(suite->tests, 0)};
}

static void add_test(junit_suite *suite, const json_object *row, FILE *stream) {
    if (!suite->model || !js_is(row, "model", suite->model)) {
        end_suite(suite, stream);
        suite->model = g_strdup(js_text(row, "model"));
    }
    GString *xml = suite->tests;
    outcome result = row_outcome(row);
    suite->count++;
    append_escaped(xml, "    <testcase classname=\"", suite->model, "\"");
    append_escaped(xml, " name=\"", js_text(row, "case"), "\"");
    if (result == OUTCOME_PASS || result == OUTCOME_UPDATED) {
        g_string_append(xml, "/>\n");
        return;
    }
    const char *element = result == OUTCOME_ERROR ? "error"
                          : outcome_fails(result) ? "failure"
                                                  : "skipped";
    ++*(result == OUTCOME_ERROR ? &suite->errors
        : outcome_fails(result) ? &suite->failures
                                : &suite->skipped);
    g_string_append_printf(xml, "><%s", element);
    if (outcome_fails(result))
        g_string_append_printf(xml, " type=\"%s\"", outcome_names[result]);
    append_escaped(xml, " message=\"", js_text(row, "message"), "\">");
    for (size_t i = 0; i < js_length(js_get(row, "causes")); i++)
        append_escaped(xml, "", js_text(js_at(js_get(row, "causes"), i), "message"), "\n");
    g_string_append_printf(xml, "</%s></testcase>\n", element);
}

bool junit_write(const char *folder, const json_object *summary, peg_error *error) {
    g_autofree char *path = results_path(folder, "junit.xml");
    FILE *stream = stream_open(path, error);
    if (!stream)
        return false;
    size_t unfinished = !js_flag(summary, "complete");
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites name=\"pegbar\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            js_count(summary, "cases") + unfinished,
            summary_count(summary, OUTCOME_CHANGED) + summary_count(summary, OUTCOME_NEW) +
                summary_count(summary, OUTCOME_ORPHAN),
            summary_count(summary, OUTCOME_ERROR) + unfinished);
    g_autoptr(GString) tests = g_string_new(NULL);
    junit_suite suite = {.tests = tests};
    g_auto(line_reader) rows = line_reader_open(folder, RESULTS_ROWS, error);
    for (const json_object *row; (row = line_reader_next(&rows));)
        add_test(&suite, row, stream);
    if (unfinished) {
        g_autoptr(json_object) row =
            row_new("pegbar", "run", OUTCOME_ERROR, "the run is incomplete");
        add_test(&suite, row, stream);
    }
    end_suite(&suite, stream);
    fputs("</testsuites>\n", stream);
    return stream_close(stream, path, error) && !rows.failed;
}
