// Which models lint takes, how grave it calls what it finds, and the files that it writes.
#include "support/program.h"

#include <string.h>
#include <unistd.h>

// m0 is clean, m1 has a warning twice, and m2 has a note 25 times.
static const char *faulty_project(void) {
    const char *project = library_project(3);
    edit_text(path_in(project, "lib/m1/m1.model3.json"), "{",
              "{\"HitAreas\": [{\"Id\": \"</script><b>&\"}, {\"Id\": \"Second\"}], ");
    expect(0, project, "for i in $(seq 10 34); do cp lib/m2/texture.png lib/m2/spare$i.png; done");
    return project;
}

static size_t count_models(int status, const char *project, const char *command) {
    return js_count(parse_json(expect(status, project, "%s --json", command).out), "models");
}

static void every_occurrence_is_listed(G_GNUC_UNUSED void **state) {
    const char *project = faulty_project();
    const char *printed = expect(1, project, "pegbar lint").out;
    assert_contains(printed, "names Second");
    assert_contains(printed, "spare29.png\n           and 5 more");
    assert_contains(expect(0, project, "pegbar lint lib/m2").out, "spare34.png");
    assert_contains(expect(1, project, "pegbar lint --json").out, "spare34.png");
}

static void the_manifest_sets_severities(G_GNUC_UNUSED void **state) {
    const char *project = faulty_project();
    const char *manifest = path_in(project, "pegbar.yaml");
    write_text(manifest,
               "defaults: {severity: {\"*\": severe, hit-area-*: note}}\n"
               "suites: [{models: lib}, {models: lib/m1, severity: {unused-file: note}}]");
    expect(0, project, "pegbar lint lib/m1");
    expect(1, project, "pegbar lint lib/m2 --fail-on severe");
    edit_text(manifest, "lib/m1", "lib/m2");
    expect(0, project, "pegbar lint");
    edit_text(manifest, "unused-file", "unused-fiel");
    assert_contains(expect(2, project, "pegbar lint").err, "did you mean \"unused-file\"");
    edit_text(manifest, "severe", "fatal");
    assert_contains(expect(2, project, "pegbar lint").err, "line 1");
}

static void models_are_chosen_as_for_a_run(G_GNUC_UNUSED void **state) {
    const char *project = faulty_project();
    assert_int_equal(count_models(0, project, "pegbar lint --filter '*m0*' --filter '*m2*:rest'"),
                     2);
    assert_contains(expect(2, project, "pegbar lint --filter nothing").err, "matches no");
    assert_int_equal(
        count_models(1, project, "echo lib/m1/rig.moc3 | pegbar lint --changed-from -"), 1);
    assert_int_equal(count_models(0, project, "pegbar lint --fail-on never --shard 0/2") +
                         count_models(0, project, "pegbar lint --fail-on never --shard 1/2"),
                     3);
    expect(
        0, project,
        "git init -q && git add . && git -c user.name=Test -c user.email=test@example.org commit "
        "-qm all");
    assert_int_equal(count_models(0, project, "pegbar lint --changed-since HEAD --junit j.xml"), 0);
    assert_contains(read_text(path_in(project, "j.xml")), "no model was selected");
    write_text(path_in(project, "lib/m0/m0.vtube.json"), "{");
    assert_int_equal(count_models(1, project, "pegbar lint --changed-since HEAD"), 1);
}

static void junit_fails_what_the_command_does(G_GNUC_UNUSED void **state) {
    const char *project = faulty_project();
    expect(1, project, "pegbar lint --junit out/lint.xml");
    const char *xml = read_text(path_in(project, "out/lint.xml"));
    static const GMarkupParser only_checks = {0};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&only_checks, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
                g_markup_parse_context_end_parse(parser, NULL));
    assert_contains(xml, "name=\"pegbar lint\" tests=\"3\" failures=\"1\"");
    assert_contains(xml, "names &lt;/script&gt;");
    expect(1, project, "pegbar lint --junit out/lint.xml --fail-on note");
    assert_contains(read_text(path_in(project, "out/lint.xml")), "tests=\"3\" failures=\"2\"");
    expect(2, project, "pegbar lint --junit lib/m0/rig.moc3");
}

static void the_page_stands_alone(G_GNUC_UNUSED void **state) {
    const char *project = faulty_project();
    expect(1, project, "pegbar lint --html page.html");
    const char *page = read_text(path_in(project, "page.html"));
    assert_null(strstr(page, project));
    g_autofree char *chromium = g_find_program_in_path("chromium");
    if (!chromium && g_getenv("CI"))
        fail_msg("CI needs chromium");
    if (!chromium)
        skip();
    g_autofree char *driven = g_strconcat(
        page,
        "<script>const shown = () => [...document.querySelectorAll('h2')].map((one) => "
        "one.textContent.split('/')[1]).join();"
        "const steps = [shown(), document.images.length];"
        "document.querySelector('.filters .note').click(); steps.push(shown());"
        "document.querySelector('.filters .note').click();"
        "part('search').value = 'second'; part('search').oninput(); steps.push(shown());"
        "document.title = steps.join(' ')</script>",
        NULL);
    const char *elsewhere = scratch_folder();
    write_text(path_in(elsewhere, "page.html"), driven);
    const char *dom =
        expect(0, elsewhere,
               "chromium --headless --disable-gpu --no-first-run --disable-background-networking "
               "--disable-component-update %s --user-data-dir=data --dump-dom "
               "\"file://$PWD/page.html\"",
               geteuid() == 0 ? "--no-sandbox" : "")
            .out;
    assert_contains(dom, "<title>m1,m2,m0 2 m2 m1</title>");
    assert_contains(dom, "1 of 3 models needs attention");
    assert_contains(dom, "names &lt;/script&gt;&lt;b&gt;&amp;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_occurrence_is_listed),
        cmocka_unit_test(the_manifest_sets_severities),
        cmocka_unit_test(models_are_chosen_as_for_a_run),
        cmocka_unit_test(junit_fails_what_the_command_does),
        cmocka_unit_test(the_page_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
