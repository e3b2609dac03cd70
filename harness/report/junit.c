// junit.xml: a suite for each model, and a test for each case.
#include "common/junit.h"
#include "common/digest.h"
#include "report/row_report.h"
#include "result/reader.h"

typedef struct junit_suite {
    char *model, *class_name;
    GString *tests;
    size_t count, failures, errors, skipped, milliseconds;
} junit_suite;

typedef struct junit_file {
    FILE *stream;
    GHashTable *times; // time_key to milliseconds
    size_t milliseconds;
    junit_suite suite;
    result_row *of_run; // or NULL
} junit_file;

static void *time_key(const char *model, const char *case_name) {
    return GSIZE_TO_POINTER(hash_text(hash_text(0, model), case_name));
}

static bool read_times(junit_file *file, const char *folder, peg_error *error) {
    g_auto(result_reader) journal = result_reader_open(folder, RESULTS_JOURNAL, error);
    for (const journal_entry *entry; (entry = result_reader_next_entry(&journal));) {
        for (guint i = 0; i < entry->times->len; i++) {
            const case_time *time = &g_array_index(entry->times, case_time, i);
            // Most cases of a large library take none, which is also what a lookup finds.
            if (time->milliseconds > 0)
                g_hash_table_insert(file->times, time_key(entry->model, time->name),
                                    GSIZE_TO_POINTER(time->milliseconds));
            file->milliseconds += time->milliseconds;
        }
    }
    return !journal.failed;
}

static number_text spell_seconds(size_t milliseconds) {
    number_text seconds;
    g_snprintf(seconds.text, sizeof seconds.text, "%zu.%03zu", milliseconds / 1000,
               milliseconds % 1000);
    return seconds;
}

static void end_suite(junit_file *file) {
    junit_suite *suite = &file->suite;
    if (suite->model) {
        g_autoptr(GString) start = g_string_new(NULL);
        junit_append(start, "  <testsuite name=\"", suite->model, "\"");
        fprintf(file->stream,
                "%s tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%s\">\n"
                "%s  </testsuite>\n",
                start->str, suite->count, suite->failures, suite->errors, suite->skipped,
                spell_seconds(suite->milliseconds).text, suite->tests->str);
    }
    g_free(suite->model);
    g_free(suite->class_name);
    *suite = (junit_suite){.tests = g_string_truncate(suite->tests, 0)};
}

// GitLab shows only the body, so that repeats the message.
static void append_body(GString *xml, const result_row *row) {
    if (row->causes->len == 0)
        junit_append(xml, "", row->message, "\n");
    for (guint i = 0; i < row->causes->len; i++)
        junit_append(xml, "", cause_list_at(row->causes, i)->message, "\n");
}

static void add_test(junit_file *file, const result_row *row) {
    junit_suite *suite = &file->suite;
    if (g_strcmp0(row->model, suite->model) != 0) {
        end_suite(file);
        suite->model = g_strdup(row->model);
        suite->class_name = junit_class_name(row->model);
    }
    size_t milliseconds =
        GPOINTER_TO_SIZE(g_hash_table_lookup(file->times, time_key(row->model, row->case_name)));
    suite->count++;
    suite->milliseconds += milliseconds;
    GString *xml = suite->tests;
    junit_append(xml, "    <testcase classname=\"", suite->class_name, "\"");
    junit_append(xml, " name=\"", row->case_name, "\"");
    junit_append(xml, " file=\"", row->model, "\"");
    g_string_append_printf(xml, " time=\"%s\"", spell_seconds(milliseconds).text);
    if (result_row_passes_with_changes(row)) {
        g_string_append(xml, "><system-out>It passed with changes below --fail-on.\n");
        append_body(xml, row);
        g_string_append(xml, "</system-out></testcase>\n");
        return;
    }
    if (row->outcome == OUTCOME_PASS || row->outcome == OUTCOME_UPDATED) {
        g_string_append(xml, "/>\n");
        return;
    }
    bool is_error = row->outcome == OUTCOME_ERROR, fails = outcome_fails(row->outcome);
    const char *element = is_error ? "error" : fails ? "failure" : "skipped";
    ++*(is_error ? &suite->errors : fails ? &suite->failures : &suite->skipped);
    g_string_append_printf(xml, "><%s", element);
    if (fails)
        g_string_append_printf(xml, " type=\"%s\"", outcome_names[row->outcome]);
    junit_append(xml, " message=\"", row->message, "\">");
    append_body(xml, row);
    g_string_append_printf(xml, "</%s></testcase>\n", element);
}

// A test that stands for the run itself, where the rows do not tell its verdict; or NULL. CI
// servers take a file without tests for a fault of its own.
static result_row *test_of_run(const run_summary *summary) {
    if (!summary->header->complete)
        return result_row_new(SCOPE_MANIFEST, "pegbar", "run", OUTCOME_ERROR,
                              "the run is incomplete");
    if (summary->cases > 0)
        return NULL;
    return result_row_new(SCOPE_MANIFEST, "pegbar", "run",
                          summary->status == EXIT_OK ? OUTCOME_PASS : OUTCOME_ERROR,
                          "no case was selected, so nothing was checked");
}

static void free_file(junit_file *file) {
    g_hash_table_unref(file->times);
    g_string_free(file->suite.tests, TRUE);
    result_row_unref(file->of_run);
    g_free(file);
}

static void *begin(FILE *stream, const run_summary *summary, peg_error *error) {
    junit_file *file = g_new(junit_file, 1);
    *file = (junit_file){.stream = stream,
                         .times = g_hash_table_new(NULL, NULL),
                         .suite = {.tests = g_string_new(NULL)},
                         .of_run = test_of_run(summary)};
    if (!read_times(file, summary->folder, error)) {
        free_file(file);
        return NULL;
    }
    const result_row *of_run = file->of_run;
    const size_t *outcomes = summary->outcomes;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites name=\"pegbar\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
            "time=\"%s\">\n",
            summary->cases + (of_run != NULL),
            outcomes[OUTCOME_CHANGED] + outcomes[OUTCOME_NEW] + outcomes[OUTCOME_ORPHAN],
            outcomes[OUTCOME_ERROR] + (of_run && of_run->outcome == OUTCOME_ERROR),
            spell_seconds(file->milliseconds).text);
    return file;
}

static void add_model(void *file, const GPtrArray *rows) {
    for (guint i = 0; i < rows->len; i++)
        add_test(file, rows->pdata[i]);
}

static bool end(void *state, G_GNUC_UNUSED peg_error *error) {
    junit_file *file = state;
    if (file->of_run)
        add_test(file, file->of_run);
    end_suite(file);
    fputs("</testsuites>\n", file->stream);
    free_file(file);
    return true;
}

const row_report junit_report = {"junit.xml", begin, add_model, end};
