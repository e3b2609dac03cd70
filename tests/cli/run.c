// The main job: outcomes, exit statuses and reports.
#include "support/library.h"
#include "support/program.h"

#include <math.h>

static void new_cases_fail_until_they_are_accepted(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    assert_contains(expect(1, project, "pegbar run").out, "pegbar accept");
    assert_int_equal(last_count(project, "new"), 14);
    expect(1, project, "test -e goldens");
    expect(0, project, "pegbar accept");
    assert_contains(expect(0, project, "pegbar run").out, "14 passed");
    expect(0, project, "pegbar run --update --goldens direct");
    assert_string_equal(tree_digest(path_in(project, "goldens")),
                        tree_digest(path_in(project, "direct")));
}

static void a_change_fails_and_leaves_pictures(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project, "pegbar run --update");
    const char *before = tree_digest(path_in(project, "goldens"));
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.3F);
    program_result result = expect(1, project, "pegbar run");
    assert_true(
        g_str_has_prefix(result.out, "changed   m1 moves 1 drawable by up to 50 px at Slide=1"));
    assert_null(strchr(result.out, '\033'));
    assert_string_equal(cases_with(last_rows(project), "changed"), "extremes keys values");
    const json_object *row = find_row(last_rows(project), "m1", "extremes");
    assert_int_equal(js_count(row, "frames"), 2);
    assert_int_equal(js_count(row, "failed_frames"), 1);
    const json_object *preview = js_at(js_get(row, "previews"), 0);
    expect(0, path_in(project, "pegbar-out"), "test -s %s && test -s %s && test -s %s",
           js_text(preview, "golden"), js_text(preview, "actual"), js_text(preview, "diff"));
    assert_contains(read_text(path_in(project, "pegbar-out/junit.xml")),
                    "tests=\"14\" failures=\"3\" errors=\"0\"");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);
}

static void the_committed_goldens_pass_with_every_instruction_set(G_GNUC_UNUSED void **state) {
    size_t next = 0, refused = 0;
    bool available[PEG_SIMD_NEON + 1] = {0};
    for (peg_simd simd; (simd = peg_simd_available(next++));)
        available[simd] = true;
    for (peg_simd simd = PEG_SIMD_AVX2; peg_simd_name(simd); simd++) {
        const char *said =
            expect(available[simd] ? 0 : 2, scratch_folder(), "pegbar run '%s' --simd %s",
                   source_path("cases"), peg_simd_name(simd))
                .err;
        refused += !available[simd];
        if (!available[simd])
            assert_contains(said, "this CPU cannot run it");
    }
    assert_true(refused > 0);
}

static void the_committed_goldens_pass_with_every_renderer(G_GNUC_UNUSED void **state) {
    static const char *const options[] = {"--simd scalar --jobs 1", "--jobs 3",
                                          "--renderer osmesa"};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const char *project = scratch_folder();
        expect(0, project, "pegbar run '%s' %s", source_path("cases"), options[i]);
        assert_true(last_count(project, "pass") > 60);
        assert_true(i == 2 || js_count(last_summary(project), "within_tolerance") == 0);
    }
}

static void a_broken_model_costs_one_row(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    expect(0, project, "pegbar run --update && truncate -s 100 lib/m1/rig.moc3");
    expect(1, project, "pegbar run");
    assert_int_equal(last_count(project, "pass"), 14);
    assert_int_equal(js_count(last_summary(project), "cases"), 15);
    assert_true(g_str_has_prefix(js_text(find_row(last_rows(project), "m1", "load"), "message"),
                                 "lib/m1/rig.moc3: "));
    const char *before = tree_digest(path_in(project, "goldens"));
    expect(1, project, "pegbar accept --prune");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);
}

static void one_reworked_model_does_not_hide_the_others(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project, "pegbar run --update && cp '%s' lib/m0/rig.moc3",
           source_path("cases/puppet/puppet.moc3"));
    write_small_model(path_in(project, "lib/m1"), "m1", "m1", 0.2001F);
    const char *out = expect(1, project, "pegbar run").out;
    assert_contains(out, "m1 moves 1 drawable");
    assert_in_range(js_length(js_get(last_summary(project), "groups")), 2, 10);
}

static void checking_nothing_is_never_a_pass(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "pegbar run --update && mkdir empty");
    assert_contains(expect(2, project, "pegbar run empty").err, "no models found");
    assert_contains(expect(2, project, "pegbar run absent").err, "absent");
    assert_contains(expect(2, project, "pegbar run --filter '*:nothing'").err, "matches no case");
    expect(2, project, "pegbar run --filter 'other/*'");
    expect(2, scratch_folder(), "pegbar run");
}

static void a_pass_within_tolerance_is_counted_and_rewrites_nothing(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "pegbar run --update");
    const char *before = tree_digest(path_in(project, "goldens"));
    write_small_model(path_in(project, "lib/m0"), "m0", "m0", 0.21F);
    edit_text(path_in(project, "pegbar.yaml"), "32",
              "32, tolerance: {vertex: 5.1, channel: 40, pixels: 40}");
    assert_contains(expect(0, project, "pegbar run --update").out, "3 only within tolerance");
    assert_string_equal(tree_digest(path_in(project, "goldens")), before);
    edit_text(path_in(project, "pegbar.yaml"), "5.1", "4.9");
    expect(1, project, "pegbar run");
    edit_text(path_in(project, "pegbar.yaml"), "4.9, channel: 40, pixels: 40", "5.1");
    expect(1, project, "pegbar run");
    assert_string_equal(cases_with(last_rows(project), "changed"), "extremes values");
}

static void a_vertex_that_is_not_finite_is_never_stored(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    write_small_model(path_in(project, "lib/m0"), "m0", "m0", INFINITY);
    expect(1, project, "pegbar run --update");
    assert_true(last_count(project, "error") > 0);
    assert_contains(expect(1, project, "pegbar run").out, "finite");
    assert_int_equal(shell(project, "grep -rq '\"extremes\"' goldens").status != 0, true);
}

static void blank_frames_are_a_warning_even_when_they_match(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    write_small_model(path_in(project, "lib/m0"), "m0", "m0", 9);
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: lib, size: 32, cases: [rest, {name: away, set: {Slide: 1}}]}]");
    expect(0, project, "pegbar run --update");
    assert_contains(expect(0, project, "pegbar run").out,
                    "m0.model3.json:away: every frame is blank");
    assert_null(js_get(find_row(last_rows(project), "m0", "rest"), "warnings"));
}

static void other_settings_are_a_cause_of_their_own(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "pegbar run --update");
    assert_contains(expect(1, project, "pegbar run --size 48").out, "size=48x48");
    assert_string_equal(cases_with(last_rows(project), "changed"), "cover extremes rest");
    expect(0, project, "pegbar accept --cause settings && pegbar run --size 48");
}

static void each_renderer_keeps_its_own_pictures(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "pegbar run --update");
    expect(1, project, "pegbar run --renderer osmesa");
    assert_string_equal(cases_with(last_rows(project), "new"), "cover extremes rest");
    expect(0, project, "pegbar accept && pegbar run && pegbar run --renderer osmesa");

    expect(0, project, "sed -i 's/\"Mesa [^\"]*\"/\"Mesa 1.0\"/' goldens/lib/m0/*/index.json");
    assert_null(strstr(expect(0, project, "pegbar run --renderer osmesa").out, "Mesa 1.0"));
    write_small_model(path_in(project, "lib/m0"), "m0", "m0", 0.3F);
    assert_true(g_str_has_prefix(expect(1, project, "pegbar run --renderer osmesa").out,
                                 "note      The goldens were drawn with Mesa 1.0"));
}

static void hostile_names_stay_text(G_GNUC_UNUSED void **state) {
    const char *project = library_project(0);
    const char *folder = path_in(project, "lib/<b>$(touch x)\"'\033[31m");
    write_small_model(folder, "m", "<script>\033[2J&", 0.2F);
    expect(0, project, "pegbar run --update");
    write_small_model(folder, "m", "<script>\033[2J&", 0.3F);
    program_result result =
        expect(1, project, "pegbar run; pegbar list; pegbar inspect lib; false");
    assert_contains(result.out, "<script>\\x1B[2J&");
    assert_null(strchr(result.out, '\033'));
    const char *xml = read_text(path_in(project, "pegbar-out/junit.xml"));
    g_autoptr(GMarkupParseContext) parser =
        g_markup_parse_context_new(&(GMarkupParser){0}, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(parser, xml, -1, NULL) &&
                g_markup_parse_context_end_parse(parser, NULL));
    assert_contains(xml, "&lt;script&gt;");
    expect(0, project, "pegbar accept && pegbar run");
    assert_string_equal(expect(0, project, "find goldens | tr -d 'A-Za-z0-9._/\\n-'").out, "");
}

static void a_terminal_gets_colour_unless_it_is_refused(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    const char *in_terminal = "TERM=xterm script -qec 'pegbar run' /dev/null </dev/null";
    assert_contains(expect(1, project, "NO_COLOR= %s", in_terminal).out, "\033[1;31mFAILED");
    assert_null(strstr(expect(1, project, "NO_COLOR=1 %s", in_terminal).out, "\033[1"));
}

static void the_timeline_has_each_stage(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    json_object *summary =
        parse_json(expect(0, project, "pegbar run --update --trace t.json --json").out);
    assert_int_equal(js_count(js_get(summary, "outcomes"), "updated"), 14);
    const json_object *events =
        js_get(parse_json(read_text(path_in(project, "t.json"))), "traceEvents");
    size_t loads = 0;
    for (size_t i = 0; i < js_length(events); i++)
        loads += js_is(js_at(events, i), "name", "load") && js_is(js_at(events, i), "ph", "X");
    assert_int_equal(loads, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(new_cases_fail_until_they_are_accepted),
        cmocka_unit_test(a_change_fails_and_leaves_pictures),
        cmocka_unit_test(the_committed_goldens_pass_with_every_instruction_set),
        cmocka_unit_test(the_committed_goldens_pass_with_every_renderer),
        cmocka_unit_test(a_broken_model_costs_one_row),
        cmocka_unit_test(one_reworked_model_does_not_hide_the_others),
        cmocka_unit_test(checking_nothing_is_never_a_pass),
        cmocka_unit_test(a_pass_within_tolerance_is_counted_and_rewrites_nothing),
        cmocka_unit_test(a_vertex_that_is_not_finite_is_never_stored),
        cmocka_unit_test(blank_frames_are_a_warning_even_when_they_match),
        cmocka_unit_test(other_settings_are_a_cause_of_their_own),
        cmocka_unit_test(each_renderer_keeps_its_own_pictures),
        cmocka_unit_test(hostile_names_stay_text),
        cmocka_unit_test(a_terminal_gets_colour_unless_it_is_refused),
        cmocka_unit_test(the_timeline_has_each_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
