// `pegbar diff`.
#include "support/library.h"
#include "support/program.h"
#include "support/puppet/puppet.h"

#include <string.h>

static json_object *first_cause(const json_object *row) {
    return js_at(js_get(row, "causes"), 0);
}

static void assert_has_picture(const char *project, const json_object *row, const char *role) {
    const char *link = js_text(js_at(js_get(row, "previews"), 0), role);
    assert_true(g_file_test(path_in(project, "pegbar-out/%s", link), G_FILE_TEST_IS_REGULAR));
}

// The same two models in old/ and new/.
static const char *twin_libraries(void) {
    const char *project = scratch_folder();
    write_library(path_in(project, "old"), 2, 0.2F);
    write_library(path_in(project, "new"), 2, 0.2F);
    return project;
}

static void an_edit_is_explained_and_no_golden_is_left(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    copy_tree(path_in(project, "lib/puppet"), path_in(project, "next"));
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_find_node(rig, MOC_NODE_ROTATION, "Shoulder")->forms[0].angle += 20;
    moc_find_node(rig, MOC_NODE_MESH, "Nose")->forms[0].points[0][0] += 0.01F;
    moc_rig_save(rig, path_in(project, "next/puppet.moc3"));
    const char *printed =
        expect(1, project, "pegbar diff lib/puppet next --size 64 --filter '*:extremes'").out;
    assert_contains(printed, "rotation Shoulder changed its shape, which moves ");
    assert_contains(printed, "DIFFERENT 1 changed");
    assert_null(strstr(printed, "ccept"));
    json_object *row = find_row(last_rows(project), "puppet", "extremes");
    assert_true(js_is(first_cause(row), "object", "Shoulder"));
    json_object *second = js_at(js_get(js_at(js_get(row, "previews"), 0), "outlines"), 0);
    assert_string_equal(js_text(second, "object"), "Nose");
    assert_contains(read_text(path_in(project, "pegbar-out/%s", js_text(second, "outline"))),
                    "<svg");
    assert_null(js_get(row, "staged"));
    assert_has_picture(project, row, "golden");
    assert_has_picture(project, row, "diff");
    assert_string_equal(expect(0, project, "export LC_ALL=C; echo * pegbar-out/*/").out,
                        "lib next pegbar-out pegbar-out/previews/\n");
    assert_null(strstr(read_text(path_in(project, "pegbar-out/summary.md")), "accept"));
    assert_contains(expect(2, project, "pegbar accept").err, "nothing to accept");
}

static void file_names_do_not_count(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_small_model(path_in(project, "a"), "first", "Square", 0.2F);
    write_small_model(path_in(project, "b"), "second", "Square", 0.2F);
    expect(0, project, "cd b && mv rig.moc3 other.moc3 && mv texture.png other.png");
    edit_text(path_in(project, "b/second.model3.json"), "rig.moc3", "other.moc3");
    edit_text(path_in(project, "b/second.model3.json"), "texture.png", "other.png");
    static const char *const pairs[] = {"a/first.model3.json b/second.model3.json", "a b",
                                        "a b/second.model3.json", "a/rig.moc3 b/other.moc3"};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        assert_contains(expect(0, project, "pegbar diff %s --size 16", pairs[i]).out, "SAME");
}

static void what_one_side_lacks_is_added_or_removed(G_GNUC_UNUSED void **state) {
    const char *project = twin_libraries();
    write_small_model(path_in(project, "old/gone"), "gone", "Gone", 0);
    write_small_model(path_in(project, "new/come"), "come", "Come", 0);
    write_text(path_in(project, "old/m0/was.exp3.json"), "{\"Parameters\": []}");
    write_text(path_in(project, "new/m0/is.exp3.json"), "{\"Parameters\": []}");
    json_object *summary =
        parse_json(expect(1, project, "pegbar diff old new --size 16 --json").out);
    assert_true(js_is(js_get(summary, "diff"), "old", "old"));
    json_object *rows = last_rows(project);
    assert_string_equal(cases_with(rows, "new"), "");
    assert_string_equal(cases_with(rows, "orphan"), "");
    static const char *const told[][4] = {
        {"gone", "rest", "gone/gone.model3.json (model) was removed", "golden"},
        {"come", "rest", "come/come.model3.json (model) was added", "actual"},
        {"m0", "expression/was", "expression was.exp3.json was renamed to is.exp3.json", "golden"},
        {"m0", "expression/is", "expression was.exp3.json was renamed to is.exp3.json", "actual"}};
    for (size_t i = 0; i < G_N_ELEMENTS(told); i++) {
        json_object *row = find_row(rows, told[i][0], told[i][1]);
        assert_string_equal(js_text(first_cause(row), "message"), told[i][2]);
        assert_has_picture(project, row, told[i][3]);
    }
    assert_true(js_is(find_row(rows, "m1", "rest"), "outcome", "pass"));
}

static void a_failure_on_either_side_is_an_error(G_GNUC_UNUSED void **state) {
    const char *project = twin_libraries();
    write_text(path_in(project, "old/m0/rig.moc3"), "");
    write_text(path_in(project, "new/m1/rig.moc3"), "");
    write_text(path_in(project, "old/only/only.model3.json"), "{");
    expect(1, project, "pegbar diff old new --size 16");
    json_object *rows = last_rows(project);
    assert_int_equal(js_length(rows), 3);
    assert_string_equal(cases_with(rows, "error"), "load load load");
    assert_contains(js_text(find_row(rows, "m0", "load"), "message"), "old: m0/rig.moc3");
    assert_contains(js_text(find_row(rows, "m1", "load"), "message"), "new: m1/rig.moc3");
    assert_contains(expect(2, project, "pegbar diff old/m0 new/m0 --size 16").out, "old: rig.moc3");
    assert_contains(expect(2, project, "pegbar diff old/m0 new/m1").out, "old and new: rig.moc3");
    assert_int_equal(js_count(last_summary(project), "status"), 2);

    expect(0, project, "cp -r new/m0 bare && rm bare/texture.png");
    expect(1, project, "pegbar diff bare new/m0 --size 16");
    assert_contains(js_text(find_row(last_rows(project), "m0", "rest"), "message"), "old: ");
    assert_true(js_is(find_row(last_rows(project), "m0", "keys"), "outcome", "pass"));
}

static void manifests_above_change_nothing(G_GNUC_UNUSED void **state) {
    const char *project = twin_libraries();
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: [old], cases: [rest]}]\n");
    write_text(path_in(project, "new/pegbar.yaml"), "not: [valid\n");
    expect(0, project, "pegbar diff old new --size 16");
    assert_int_equal(last_count(project, "pass"), 14);
}

static void jmx_models_compare_loose_or_packed(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    const char *game = source_path("tests/data/jmx");
    expect(0, project, "pegbar diff '%s/loose' '%s/packed' --size 16 --filter '*/static_box*'",
           game, game);
    assert_true(last_count(project, "pass") >= 3);
    expect(1, project,
           "pegbar diff '%s/loose/Data/res/made/multitex.bsr' "
           "'%s/packed/Data.pk2/res/made/multitexrev.bsr' --size 16",
           game, game);
    assert_true(js_is(find_row(last_rows(project), "multitexrev", "rest"), "outcome", "changed"));
}

static void an_error_is_status_2(G_GNUC_UNUSED void **state) {
    const char *project = twin_libraries();
    expect(0, project, "mkdir empty");
    assert_contains(expect(2, project, "pegbar diff old").err, "usage: pegbar diff OLD NEW");
    assert_contains(expect(2, project, "pegbar diff old nowhere").err, "nowhere");
    assert_contains(expect(2, project, "pegbar diff old empty").err, "empty: no models found");
    assert_contains(expect(2, project, "pegbar diff old new/m0/m0.model3.json").err,
                    "old: holds 2 models");
    assert_contains(expect(2, project, "pegbar diff old new --out old").err, "did not write");
    assert_contains(expect(2, project, "pegbar diff old new --filter nothing").err,
                    "matches no case");
}

static void models_of_two_families_are_refused(G_GNUC_UNUSED void **state) {
    assert_contains(expect(2, puppet_project(), "pegbar diff lib '%s'",
                           source_path("cases/jmx/Data/res/made/belt.bsr"))
                        .err,
                    "one is Live2D and the other JMX");
}

static void a_real_new_export_has_every_removed_id_named(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    const char *corpus = shared_path("corpus/live2d");
    expect(1, project, "pegbar diff '%s/Mao42' '%s/Mao' --size 32", corpus, corpus);
    assert_in_range(js_length(js_get(last_summary(project), "groups")), 1, 20);
    const char *groups = js_line(js_get(last_summary(project), "groups"));
    static const char *const ids[] = {"PartArmAL", "PartArmAR", "PartArmBL", "PartArmBR",
                                      "Warp117"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        assert_contains(groups, ids[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_is_explained_and_no_golden_is_left),
        cmocka_unit_test(file_names_do_not_count),
        cmocka_unit_test(what_one_side_lacks_is_added_or_removed),
        cmocka_unit_test(a_failure_on_either_side_is_an_error),
        cmocka_unit_test(manifests_above_change_nothing),
        cmocka_unit_test(jmx_models_compare_loose_or_packed),
        cmocka_unit_test(an_error_is_status_2),
        cmocka_unit_test(models_of_two_families_are_refused),
        cmocka_unit_test(a_real_new_export_has_every_removed_id_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
