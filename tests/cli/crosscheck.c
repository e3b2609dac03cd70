// `pegbar crosscheck`, against a stand-in for Cubism Core.
#include "support/moc_writer.h"
#include "support/program.h"

#define CROSSCHECK "pegbar crosscheck --core " STAND_IN_CORE

// 500 pixels to the unit. "Late" is disabled in the upper half of Turn's range.
static const char *small_project(void) {
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Turn", -30, 30, .rest = 0});
    moc_add_mesh(rig, &(moc_mesh){"Late", .axes = {{"Turn", MOC_FLOATS(-30, 0)}}});
    moc_add_mesh(rig, &(moc_mesh){"Face", .axes = {{"Turn", MOC_FLOATS(-30, 0, 30)}}});
    const char *folder = scratch_folder();
    moc_rig_save(rig, path_in(folder, "small.moc3"));
    return folder;
}

static const json_object *first_model(program_result result) {
    return js_at(js_get(parse_json(result.out), "models"), 0);
}

static void samples_pass_and_jmx_is_skipped(G_GNUC_UNUSED void **state) {
    const json_object *report =
        parse_json(expect(0, source_path("cases"), CROSSCHECK " --json -j 2").out);
    assert_string_equal(js_text(report, "core"), "6.1.2");
    const json_object *models = js_get(report, "models");
    for (size_t i = 0; i < js_length(models); i++) {
        const json_object *row = js_at(models, i);
        bool is_jmx = g_str_has_prefix(js_text(row, "model"), "jmx/");
        assert_string_equal(js_text(row, "outcome"), is_jmx ? "skipped" : "pass");
        assert_contains(js_text(row, "message"), is_jmx ? "JMX" : "identical");
        assert_true(is_jmx || js_count(row, "poses") > 256);
    }
    assert_int_equal(js_count(js_get(report, "counts"), "pass"), 1);
    assert_true(js_count(js_get(report, "counts"), "skipped") > 0);
    assert_contains(expect(2, source_path("cases"), CROSSCHECK " jmx").err, "nothing was compared");
}

static void a_mesh_glued_to_a_disabled_one_is_left_out(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Turn", -30, 30, .rest = 0});
    moc_add_mesh(rig, &(moc_mesh){"Late", .axes = {{"Turn", MOC_FLOATS(-30, 0)}}});
    moc_add_mesh(rig, &(moc_mesh){"Face", .axes = {{"Turn", MOC_FLOATS(-30, 0, 30)}}});
    moc_add_mesh(rig, &(moc_mesh){.id = "Hair"});
    moc_add_mesh(rig, &(moc_mesh){.id = "Free"});
    moc_add_glue(rig, &(moc_glue){"Seam", "Late", "Face", .pairs = MOC_FLOATS(0, 0.5F, 0, 0.5F)});
    moc_add_glue(rig, &(moc_glue){"Next", "Face", "Hair", .pairs = MOC_FLOATS(0, 0.5F, 0, 0.5F)});
    const char *folder = scratch_folder();
    moc_rig_save(rig, path_in(folder, "small.moc3"));
    const char *command = "STAND_IN_SHIFT=1 " CROSSCHECK " small.moc3 --json";
    const json_object *row = first_model(expect(0, folder, "STAND_IN_MESH=Hair %s", command));
    assert_contains(js_text(row, "message"), "2 meshes left out where the glue Seam");
    expect(1, folder, "STAND_IN_MESH=Free %s", command);
}

static void a_difference_is_measured_and_placed(G_GNUC_UNUSED void **state) {
    const char *folder = small_project();
    const char *shifted = "STAND_IN_MESH=Face STAND_IN_SHIFT=0.004 " CROSSCHECK " small.moc3";
    const json_object *row = first_model(expect(1, folder, "%s --json", shifted));
    assert_string_equal(js_text(row, "outcome"), "differs");
    assert_float_equal(js_number(row, "max_px"), 2, 0.001);
    assert_string_equal(js_text(row, "drawable"), "Face");
    assert_int_equal(js_count(row, "vertex"), 3);
    assert_float_equal(js_number(js_get(row, "pose"), "Turn"), 30, 0);
    assert_contains(expect(1, folder, "%s --tolerance 1.9", shifted).out,
                    "vertex 3 of Face, at Turn=30");
    assert_contains(expect(0, folder, "%s --tolerance 2.1", shifted).out, "1 passed");
    expect(0, folder, "STAND_IN_MESH=Face STAND_IN_SHIFT=0.0018 " CROSSCHECK " small.moc3");
    expect(1, folder, "STAND_IN_MESH=Face STAND_IN_SHIFT=nan " CROSSCHECK " small.moc3");
}

static void disabled_meshes_are_ignored_unless_core_shows_them(G_GNUC_UNUSED void **state) {
    const char *folder = small_project();
    expect(0, folder, "STAND_IN_MAJOR=5 " CROSSCHECK " small.moc3 --tolerance 0");
    assert_contains(expect(1, folder, "STAND_IN_SHOWS_ALL=1 " CROSSCHECK " small.moc3").out,
                    "Core shows Late, which pegbar disables");
}

static void a_model_that_either_side_refuses_is_an_error(G_GNUC_UNUSED void **state) {
    const char *folder = small_project();
    const char *const cases[][2] = {
        {"STAND_IN_NEWEST_MOC=4", "is moc3 version 5, and Cubism Core 6.1.2 reads only up to"},
        {"STAND_IN_REFUSES=1", "refuses this file"},
        {"STAND_IN_EXTRA_PART=1", "finds other parameters, parts or meshes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const json_object *row =
            first_model(expect(1, folder, "%s " CROSSCHECK " small.moc3 --json", cases[i][0]));
        assert_string_equal(js_text(row, "outcome"), "error");
        assert_contains(js_text(row, "message"), cases[i][1]);
    }
    write_text(path_in(folder, "broken.model3.json"), "{");
    assert_contains(expect(1, folder, CROSSCHECK " broken.model3.json small.moc3").out,
                    "1 passed, 0 differed, 1 could not be compared");
}

static void a_crash_of_core_costs_only_its_model(G_GNUC_UNUSED void **state) {
    const char *folder = small_project();
    const char *targets = "small.moc3 puppet/puppet.model3.json --core " STAND_IN_CORE " --json";
    expect(0, folder, "cp -r '%s' puppet", source_path("cases/puppet"));
    const json_object *checked =
        parse_json(expect(1, folder, "STAND_IN_CRASH=Late pegbar crosscheck %s", targets).out);
    assert_string_equal(js_text(js_at(js_get(checked, "models"), 0), "outcome"), "pass");
    assert_contains(js_text(js_at(js_get(checked, "models"), 1), "message"),
                    "small.moc3: Cubism Core 6.1.2 crashed");

    // The crash comes first, so the next child starts from a process that has run threads.
    expect(0, folder, "mv small.moc3 a.moc3");
    program_result timed = expect(1, folder,
                                  "STAND_IN_CRASH=Late timeout 200 pegbar profile a.moc3 %s -j 2 "
                                  "--seconds 0 --repeats 1 --workload sweep",
                                  strchr(targets, ' '));
    assert_contains(timed.err, "a.moc3: Cubism Core 6.1.2 crashed");
    g_autoptr(GString) measured = g_string_new(NULL);
    const json_object *rows = js_get(parse_json(timed.out), "measurements");
    for (size_t i = 0; i < js_length(rows); i++)
        g_string_append_printf(measured, "%c:%s ", *js_text(js_at(rows, i), "model"),
                               js_text(js_at(rows, i), "engine"));
    assert_string_equal(measured->str, "a:pegbar a:pegbar p:pegbar p:pegbar p:core ");
}

static void a_wrong_library_or_option_is_named(G_GNUC_UNUSED void **state) {
    const char *folder = small_project();
    const char *const cases[][2] = {
        {"pegbar crosscheck", "needs --core LIB"},
        {"pegbar crosscheck --core absent.so", "absent.so: no such file"},
        {"pegbar crosscheck --core small.moc3", "is not a shared library for this machine"},
        {"pegbar crosscheck --core '" BINARY_DIR "/tests/libstand_in_other_library.so'",
         "is not Cubism Core, as it has no csmGetVersion"},
        {"STAND_IN_MAJOR=4 " CROSSCHECK, "is Cubism Core 4.1.2, which is too old"},
        {CROSSCHECK " --tolerance nan", "--tolerance takes"},
        {CROSSCHECK " --random -1", "--random takes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(expect(2, folder, "%s small.moc3", cases[i][0]).err, cases[i][1]);
}

static void a_bare_name_means_the_current_folder(G_GNUC_UNUSED void **state) {
    expect(0, small_project(),
           "ln -s " STAND_IN_CORE " core.so && pegbar crosscheck --core core.so small.moc3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_pass_and_jmx_is_skipped),
        cmocka_unit_test(a_mesh_glued_to_a_disabled_one_is_left_out),
        cmocka_unit_test(a_difference_is_measured_and_placed),
        cmocka_unit_test(disabled_meshes_are_ignored_unless_core_shows_them),
        cmocka_unit_test(a_model_that_either_side_refuses_is_an_error),
        cmocka_unit_test(a_crash_of_core_costs_only_its_model),
        cmocka_unit_test(a_wrong_library_or_option_is_named),
        cmocka_unit_test(a_bare_name_means_the_current_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
