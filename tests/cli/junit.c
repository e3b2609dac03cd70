// junit.xml, as CI servers read it.
#include "report/row_report.h"
#include "result/folder.h"
#include "support/program.h"

// Prints a Python expression for each test case `t` of the last run.
static const char *each_test(const char *project, const char *expression) {
    return expect(0, project,
                  "python3 -c 'import xml.etree.ElementTree as X\n"
                  "for t in X.parse(\"pegbar-out/junit.xml\").iter(\"testcase\"): print(%s)' | "
                  "sort -u",
                  expression)
        .out;
}

// Jenkins takes all before the last dot for a package.
static void a_class_name_splits_between_folder_and_file(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "mv lib/m0 lib/v1.5 && pegbar run --update");
    assert_string_equal(each_test(project, "t.get(\"file\")"), "lib/v1.5/m0.model3.json\n");
    assert_true(
        g_str_has_prefix(each_test(project, "t.get(\"classname\").split(\".\")[-1]"), "m0"));
    assert_string_equal(each_test(project, "float(t.get(\"time\")) >= 0"), "True\n");
}

// GitLab ignores the attribute `message`.
static void an_error_has_its_text_in_its_body(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(1, project, "echo broken >lib/m0/rig.moc3 && pegbar run");
    assert_contains(each_test(project, "t.find(\"error\").text"), "rig.moc3");
}

static void an_empty_run_has_one_test(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "pegbar run --update && echo notes.txt | pegbar run --changed-from -");
    assert_string_equal(each_test(project, "t.get(\"name\"), len(t)"), "run 0\n");
}

static void a_file_without_its_tests_is_never_left(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1), *out = path_in(project, "pegbar-out");
    expect(0, project, "pegbar run --update && cd pegbar-out && rm index.html && mkdir index.html");
    g_autoptr(run_header) header = results_read_header(out, NULL);
    g_autoptr(run_summary) summary = summary_compute(out, header, NULL);
    peg_error error;
    assert_false(row_reports_write((const row_report *[]){&junit_report, &page_report, NULL},
                                   summary, &error));
    assert_contains(error.message, "index.html: cannot be written");
    expect(1, out, "test -e junit.xml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_name_splits_between_folder_and_file),
        cmocka_unit_test(an_error_has_its_text_in_its_body),
        cmocka_unit_test(an_empty_run_has_one_test),
        cmocka_unit_test(a_file_without_its_tests_is_never_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
