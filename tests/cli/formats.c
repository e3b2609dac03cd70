// What earlier releases stored. tests/data/format-* are never regenerated: they stand for what
// users have in their repositories.
#include "support/program.h"

// Every format's sample is of the same models: a puppet whose expression was edited after its
// goldens were written, and some of tests/data/jmx/loose.
static const char *sample(int format) {
    const char *project = path_in(scratch_folder(), "project");
    copy_tree(path_in(source_path("tests/data"), "format-%d", format), project);
    if (format > 1)
        copy_tree(source_path("tests/data/format-1/lib"), path_in(project, "lib"));
    copy_tree(source_path("tests/data/jmx/loose"), path_in(project, "jmx/game"));
    return project;
}

static void goldens_and_results_still_open(G_GNUC_UNUSED void **state) {
    for (int format = 1; format <= 2; format++) {
        const char *project = sample(format);
        expect(0, project, "pegbar merge results --out merged; test -s merged/junit.xml");
        expect(1, project, "pegbar run");
        assert_string_equal(cases_with(last_rows(project), "changed"),
                            cases_with(read_rows(path_in(project, "results")), "changed"));
        assert_true(last_count(project, "pass") > 0);
        expect(0, project, "pegbar accept --out results && pegbar run");
    }
}

static void jmx_goldens_still_pass_untouched(G_GNUC_UNUSED void **state) {
    static const size_t cases[] = {[1] = 17, [2] = 21};
    for (int format = 1; format <= 2; format++) {
        const char *project = path_in(sample(format), "jmx");
        const char *before = tree_digest(path_in(project, "goldens"));
        const char *out = expect(0, project, "pegbar run").out;
        assert_int_equal(last_count(project, "pass"), cases[format]);
        assert_int_equal(strstr(out, "pegbar run --upgrade") != NULL, format == 1);
        assert_string_equal(tree_digest(path_in(project, "goldens")), before);
    }
}

// Files whose bytes changed are read again and compared, which the stored digest otherwise spares.
static void stored_values_still_name_an_edit(G_GNUC_UNUSED void **state) {
    const char *project = sample(2);
    expect(0, project,
           "pegbar accept --out results && find lib -name '*.json' | xargs sed -i 's/^/ /' && "
           "pegbar run");
    edit_text(path_in(project, "lib/puppet/puppet.cdi3.json"), "Left eye open", "Left eye");
    assert_contains(expect(1, project, "pegbar run").out, "ParamEyeLOpen");
    assert_int_equal(js_length(js_get(last_summary(project), "groups")), 1);
}

static void an_upgrade_adds_the_values_and_accepts_nothing(G_GNUC_UNUSED void **state) {
    const char *project = sample(1);
    const char *names = path_in(project, "lib/puppet/puppet.cdi3.json");
    edit_text(path_in(project, "pegbar.yaml"), "[interface,", "[interface, values,");
    const char *before = tree_digest(path_in(project, "goldens"));
    expect(1, project, "pegbar run --upgrade");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);

    edit_text(names, "\"Version\"", "\"Note\": 1, \"Version\"");
    expect(0, project, "pegbar accept --out results && pegbar run && pegbar run --upgrade");
    assert_null(strstr(expect(0, project, "pegbar run").out, "--upgrade"));

    edit_text(names, "\"Note\": 1", "\"Note\": 2");
    before = tree_digest(path_in(project, "goldens"));
    assert_contains(expect(1, project, "pegbar run --upgrade").out, "Note from 1 to 2");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goldens_and_results_still_open),
        cmocka_unit_test(jmx_goldens_still_pass_untouched),
        cmocka_unit_test(stored_values_still_name_an_edit),
        cmocka_unit_test(an_upgrade_adds_the_values_and_accepts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
