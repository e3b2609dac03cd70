// A suite for each model, and a test for each id. A model without findings has one that passes.
#include "common/junit.h"
#include "common/output.h"
#include "lint/output.h"

static void append_test_start(GString *xml, const char *key, const char *name) {
    g_autofree char *class_name = junit_class_name(key);
    junit_append(xml, "    <testcase classname=\"", class_name, "\"");
    junit_append(xml, " name=\"", name, "\"");
    junit_append(xml, " file=\"", key, "\">");
}

static void append_finding(GString *xml, const lint_finding *finding, bool fails) {
    if (fails) {
        junit_append(xml, "<failure type=\"", severity_names[finding->severity], "\"");
        junit_append(xml, " message=\"", finding->messages->pdata[0], "\">");
    } else {
        g_string_append(xml, "<system-out>");
    }
    for (guint i = 0; i < finding->messages->len; i++)
        junit_append(xml, "", finding->messages->pdata[i], "\n");
    if (finding->unlisted > 0)
        g_string_append_printf(xml, "and %zu more\n", finding->unlisted);
    junit_append(xml, "fix: ", finding->fix, fails ? "</failure>" : "</system-out>");
}

void lint_junit_add(lint_junit *file, const lint_result *result, int fail_on) {
    g_autoptr(GString) xml = g_string_new(NULL);
    size_t tests = MAX(result->findings->len, 1);
    size_t failures = 0;
    for (guint i = 0; i < tests; i++) {
        const lint_finding *finding =
            i < result->findings->len ? &g_array_index(result->findings, lint_finding, i) : NULL;
        bool fails = finding && (int)finding->severity >= fail_on;
        append_test_start(xml, result->key, finding ? finding->id : "lint");
        if (finding)
            append_finding(xml, finding, fails);
        g_string_append(xml, "</testcase>\n");
        failures += fails;
    }
    junit_append(file->suites, "  <testsuite name=\"", result->key, "\"");
    g_string_append_printf(file->suites, " tests=\"%zu\" failures=\"%zu\">\n%s  </testsuite>\n",
                           tests, failures, xml->str);
    file->tests += tests;
    file->failures += failures;
}

bool lint_junit_write(const lint_junit *file, const char *path, peg_error *error) {
    // CI servers take a file without tests for a fault of its own.
    const char *suites =
        file->tests > 0 ? file->suites->str
                        : "  <testsuite name=\"pegbar\" tests=\"1\" failures=\"0\"><testcase "
                          "classname=\"pegbar\" name=\"no model was selected\"/></testsuite>\n";
    g_autofree char *text = g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<testsuites name=\"pegbar lint\" tests=\"%zu\" failures=\"%zu\">\n%s</testsuites>\n",
        MAX(file->tests, 1), file->failures, suites);
    return output_write(path, text, strlen(text), error);
}
