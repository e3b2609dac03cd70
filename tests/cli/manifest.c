// Manifests: their cases, settings, mistakes and expected failures.
#include "support/library.h"
#include "support/program.h"

static void write_manifest(const char *project, const char *text) {
    write_text(path_in(project, "pegbar.yaml"), text);
}

static const char *listed(const char *project, const char *cases) {
    g_autofree char *text = g_strdup_printf("suites: [{models: [lib], cases: [%s]}]", cases);
    write_manifest(project, text);
    return expect(0, project,
                  "pegbar list >list && cut -d: -f2- list | sed 's/  / /; s/ frames*//' | paste "
                  "-sd' '")
        .out;
}

static void cases_get_their_names_and_frames(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    assert_string_equal(listed(project,
                               "rest, extremes, {set: {ParamAngleY: 1, ParamAngleX: \"30\"}}, "
                               "{sweep: ParamAngleX, steps: 9}, {random: 7, seed: 3}, "
                               "{grid: {ParamAngleX: 3, ParamAngleY: [-30, 0]}}"),
                        "rest 1 extremes 2 set/ParamAngleX=30,ParamAngleY=1 1 sweep/ParamAngleX 9 "
                        "random/3 7 grid/ParamAngleX,ParamAngleY 6\n");
    assert_string_equal(
        listed(project, "{sweep: 'ParamAngle?', steps: 2}, {name: n, sweep: ParamAngleX}"),
        "sweep/ParamAngleX 2 sweep/ParamAngleY 2 sweep/ParamAngleZ 2 n 5\n");
    assert_string_equal(
        listed(project, "{expression: '*'}, {motion: Idle/0, frames: 3}, "
                        "{motion: 'id*', expression: pout, physics: off}"),
        "expression/happy 1 expression/pout 1 motion/idle 3 motion/idle+expression/pout 1\n");
}

static void mistakes_name_their_line_and_what_to_do(G_GNUC_UNUSED void **state) {
    static const char *const mistakes[][2] = {
        {"suites:\n  - modles: [lib]",
         "line 2, column 5: unknown key \"modles\"; did you mean \"models\"?"},
        {"suites:\n  - models: lib\n    background: #808080", "put it in quotes"},
        {"suites:\n  - models: lib\n    cases: [rset]", "did you mean \"rest\"?"},
        {"suites:\n  - models: [*.json]", "line 2"},
        {"suites:\n\t- models: lib", "indent with spaces"},
        {"suites: []", "has no suites"},
        {"", "has no suites"},
        {"suites: [{cases: [rest]}]", "needs models"},
        {"goldens: a\ngoldens: b", "line 2, column 1: \"goldens\" stands here twice"},
        {"suites: [{models: lib}]\n---\nsuites: []", "second document"},
        {"suites: [{models: lib, size: 0}]", "8192"},
        {"suites: [{models: lib, check: [pixel]}]", "did you mean \"pixels\"?"},
        {"suites: [{models: lib, tolerance: {vertex: -1}}]", "negative"},
        {"suites: [{models: lib, cases: [{set: {Slide: \"0,5\"}}]}]", "a number such as 0.5"},
        {"suites: [{models: lib, cases: [{random: 2, steps: 3}]}]", "goes only with sweep"},
        {"suites: [{models: lib, cases: [{random: 2, sweep: Slide}]}]", "only one of"},
        {"suites: [{models: lib, cases: [{camera: 3}]}]", "YAW,PITCH"},
        {"suites: [{models: lib, cases: [{random: 2}, {random: 3}]}]", "already"},
        {"suites: [{models: lib}]\nexpected: [{match: a, until: soon}]", "a date such as"},
        {"suites: [{models: nowhere/*.model3.json}]", "matches no model"},
    };
    const char *project = library_project(1);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_manifest(project, mistakes[i][0]);
        const char *message = expect(2, project, "pegbar run").err;
        assert_contains(message, "pegbar.yaml");
        assert_contains(message, mistakes[i][1]);
    }
}

static void settings_pass_inward_and_the_command_line_wins(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    write_manifest(project,
                   "\xEF\xBB\xBF"
                   "goldens: kept\r\ndefaults: &small {size: 8, background: \"#010203\"}\r\n"
                   "suites:\r\n  - <<: *small\r\n    models: lib\\m0\r\n    size: 9\r\n"
                   "    cases: [rest, {case: extremes, size: 10x11, fit: content}]\r\n");
    expect(0, project, "pegbar run --update");
    const char *index = expect(0, project, "cat kept/lib/m0/*/index.json").out;
    assert_contains(index, "\"size=9x9 background=#010203\"");
    assert_contains(index, "\"size=10x11 background=#010203 fit=content\"");
    expect(0, project, "pegbar run --update --size 12 --background transparent");
    assert_contains(expect(0, project, "cat kept/lib/m0/*/index.json").out,
                    "\"size=12x12 background=transparent fit=content\"");
}

static const char *keys_listed(const char *folder, const char *targets) {
    return expect(0, folder, "pegbar list --filter '*:interface' %s | cut -d: -f1 | paste -sd' '",
                  targets)
        .out;
}

static void keys_never_depend_on_how_a_model_was_named(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    write_manifest(project, "suites: [{models: ['lib/**/*.model3.json'], exclude: ['**/m2/**']}]");
    const char *inside = path_in(project, "lib/m1");
    assert_string_equal(keys_listed(inside, ""), "lib/m0/m0.model3.json lib/m1/m1.model3.json\n");
    assert_string_equal(keys_listed(inside, "."), "lib/m1/m1.model3.json\n");
    assert_string_equal(keys_listed(inside, "../m0/m0.model3.json"), "lib/m0/m0.model3.json\n");
    assert_string_equal(keys_listed(inside, "../m2"), "m2.model3.json\n");
    assert_contains(expect(2, inside, "pegbar list . ../m2").err, "separate commands");
    expect(0, project, "rm pegbar.yaml; cp -r lib/m1 copy");
    assert_string_equal(keys_listed(project, "lib/m1 copy"),
                        "copy/m1.model3.json lib/m1/m1.model3.json\n");
}

static void
models_in_a_crowded_folder_each_get_their_own_unlisted_clips(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, path_in(project, "lib/m0"),
           "for i in $(seq 40); do cp m0.model3.json m$i.model3.json; done; "
           "for f in m7_wink m17_smile shared; do cp '%s' $f.exp3.json; done",
           source_path("cases/puppet/expressions/happy.exp3.json"));
    assert_string_equal(
        expect(0, project, "pegbar list --filter '*:expression/*' | cut -d' ' -f1").out,
        "lib/m0/m17.model3.json:expression/m17_smile\nlib/m0/m7.model3.json:expression/m7_wink\n");
}

static void a_game_has_the_same_keys_and_goldens_loose_or_packed(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_manifest(project,
                   "suites: [{models: ['game/Data/res/**/WAL*.bsr'], size: 32, "
                   "cases: [rest, {action: 1, time: [0, 270]}, {turntable: 3, skin: 1}]}]");
    expect(0, project, "cp -r '%s' game && pegbar run --update && rm -r game",
           source_path("tests/data/jmx/loose"));
    expect(0, project, "cp -r '%s' game && pegbar run", source_path("tests/data/jmx/packed"));
    assert_string_equal(js_text(find_row(last_rows(project), "walker.bsr", "time"), "model"),
                        "game/data/res/made/walker.bsr");
}

static void a_case_that_a_model_lacks_is_skipped_until_it_had_a_golden(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    write_small_model(path_in(project, "lib/small"), "m", "m", 0.2F);
    write_manifest(project,
                   "suites: [{models: lib, size: 16, cases: [{sweep: Slide}, {motion: idle}]}]");
    expect(0, project, "pegbar run --update");
    assert_string_equal(cases_with(last_rows(project), "skipped"), "sweep/Slide motion/idle");

    expect(1, project, "cp lib/puppet/puppet.moc3 lib/small/rig.moc3 && pegbar run");
    const json_object *row = find_row(last_rows(project), "small", "sweep/Slide");
    assert_true(js_is(row, "outcome", "changed"));
    assert_true(js_is(js_at(js_get(row, "causes"), 0), "kind", "removed"));
    assert_contains(js_text(find_row(last_rows(project), "pegbar.yaml", "sweep/Slide"), "message"),
                    "applies to no model");
    expect(0, project, "pegbar accept; pegbar run lib/small");
}

static void expected_failures_pass_until_they_expire(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    write_manifest(project,
                   "suites: [{models: lib, size: 16}]\nexpected:\n"
                   "- {match: 'lib/m1/*:*', outcome: error, until: 2999-01-01, reason: waiting}\n"
                   "- {match: 'lib/m0/*:*', outcome: changed}\n");
    assert_contains(expect(0, project, ": >lib/m1/rig.moc3; pegbar run --update").out,
                    "line 4: the expected failure \"lib/m0/*:*\" matches no failure");
    assert_string_equal(cases_with(last_rows(project), "expected"), "load");
    edit_text(path_in(project, "pegbar.yaml"), "2999", "1999");
    assert_contains(expect(1, project, "pegbar run").out, "expired on 1999-01-01");
}

static void init_writes_a_manifest_that_works_with_its_comments_too(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    assert_contains(expect(0, project, "pegbar init lib").err, "covers 1 model");
    expect(2, project, "pegbar init lib");
    expect(2, project, "pegbar init absent");
    expect(
        0, project,
        "sed -i -E 's/^( *)# (exclude:|- |  )/\\1\\2/; s/^# expected/expected/' lib/pegbar.yaml");
    assert_contains(expect(0, project, "pegbar list lib").out, "puppet/puppet.model3.json:smile");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_get_their_names_and_frames),
        cmocka_unit_test(mistakes_name_their_line_and_what_to_do),
        cmocka_unit_test(settings_pass_inward_and_the_command_line_wins),
        cmocka_unit_test(keys_never_depend_on_how_a_model_was_named),
        cmocka_unit_test(models_in_a_crowded_folder_each_get_their_own_unlisted_clips),
        cmocka_unit_test(a_game_has_the_same_keys_and_goldens_loose_or_packed),
        cmocka_unit_test(a_case_that_a_model_lacks_is_skipped_until_it_had_a_golden),
        cmocka_unit_test(expected_failures_pass_until_they_expire),
        cmocka_unit_test(init_writes_a_manifest_that_works_with_its_comments_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
