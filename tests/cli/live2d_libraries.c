// Live2D libraries as people have them: packs, old models, archives, and rigs that need physics.
#include "support/animated_model.h"
#include "support/library.h"
#include "support/moc_writer.h"
#include "support/npy.h"
#include "support/program.h"

#include <string.h>

static void a_settings_file_of_any_name_is_found_by_its_rig(G_GNUC_UNUSED void **state) {
    const char *project = library_project(3);
    expect(0, project,
           "cd lib && mv m0/m0.model3.json m0/model0.json && cp m0/model0.json m0/model1.json && "
           "mkdir m1/moc && mv m1/rig.moc3 m1/moc && sed s,rig,moc/rig, m1/m1.model3.json "
           ">m1/model.json && rm m1/m1.model3.json m2/m2.model3.json && "
           "echo '{\"FileReferences\": {\"Model\": \"x\"}}' >m2/x.vtube.json");
    assert_string_equal(expect(0, project, "pegbar list | grep -o 'lib/.*:rest'").out,
                        "lib/m0/model0.json:rest\nlib/m0/model1.json:rest\nlib/m1/model.json:rest\n"
                        "lib/m2/rig.moc3:rest\n");
    const char *commands[] = {"run --update", "run", "diff lib lib", "diff lib/m2 lib/m2/rig.moc3"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(expect(0, project, "pegbar %s", commands[i]).out,
                        "pixels and motions of 1 bare rig go unchecked");
    assert_null(strstr(expect(0, project, "pegbar run lib/m0").out, "unchecked"));
}

static void cubism_2_models_are_one_entry_in_every_command(G_GNUC_UNUSED void **state) {
    const char *project = library_project(1);
    expect(0, project, "rm pegbar.yaml && mv lib/m0/m0.model3.json lib/m0/model.json");
    for (int i = 0; i < 8; i++) {
        write_text(path_in(project, "lib/old%d/a.moc", i), "moc\x0B");
        write_text(path_in(project, "lib/old%d/%s.json", i, i % 2 ? "model" : "index"),
                   "{\"model\": \"a.moc\", broken");
    }
    const char *commands[] = {"run lib --update",
                              "list lib",
                              "lint lib",
                              "sheet lib -o s.png",
                              "diff lib lib",
                              "profile lib --seconds 0.01",
                              ("crosscheck lib --core " STAND_IN_CORE)};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        program_result result = expect(1, project, "pegbar %s 2>&1", commands[i]);
        assert_contains(result.out, "8 Cubism 2 models");
        assert_contains(result.out, "exclude: [\"**/*.moc\"]");
        assert_null(strstr(result.out, "old7"));
    }
    expect(0, project, "pegbar init lib && pegbar run lib --update");
    assert_contains(expect(0, project, "pegbar list lib").out, "m0/model.json:rest");

    write_text(path_in(project, "ci/pegbar.yaml"), "suites: [{models: ../lib}]");
    assert_contains(expect(1, project, "pegbar lint ci/pegbar.yaml").out, "[\"../**/*.moc\"]");
    edit_text(path_in(project, "ci/pegbar.yaml"), "}", ", exclude: [\"../**/*.moc\"]}");
    expect(0, project, "pegbar lint ci/pegbar.yaml");
}

static void projects_are_ignored_and_archives_mentioned(G_GNUC_UNUSED void **state) {
    const char *project = library_project(2);
    expect(0, project,
           "cd lib && mkdir m0/work src && touch m0/work/draft.cmo3 src/m1_t03.cmo3 new.zip "
           "m1/OLD.7Z");
    assert_contains(expect(0, project, "pegbar run --update").out,
                    "2 archives were not opened: lib/m1/OLD.7Z and lib/new.zip");
    assert_null(strstr(expect(0, project, "pegbar run lib/m0").out, "archive"));
    assert_contains(expect(2, project, "mkdir only && cp lib/new.zip only && pegbar run only").err,
                    "1 archive was not opened");
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: lib, exclude: [lib/*.zip, lib/*/*.7Z]}]");
    assert_null(strstr(expect(0, project, "pegbar lint").err, "archive"));
}

static void curves_play_in_any_order(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_json(folder, "odd.motion3.json",
               "{'Meta': {'Duration': 1, 'FadeInTime': 0, 'FadeOutTime': 0}, 'Curves': ["
               "{'Target': 'Parameter', 'Id': 'Eye', 'Segments': [0, 4]},"
               "{'Target': 'PartOpacity', 'Id': 'Left', 'Segments': [0, 1]},"
               "{'Target': 'Parameter', 'Id': 'A', 'Segments': [0, 3]},"
               "{'Target': 'Model', 'Id': 'EyeBlink', 'Segments': [0, 0.5]}]}");
    g_autoptr(peg_model) model = animated_model_load(folder, "");
    g_autoptr(peg_trace) trace = play_clip(model, "odd");
    assert_traced(trace, 5, "A", 3);
    assert_traced(trace, 5, "Eye", 2);
    assert_contains(trace_find_warning(trace, "motion-curve-order")->message,
                    "would drop 2 of its 4 curves, from A on");
}

static void repeated_expressions_all_apply(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    animated_model_write(folder, "model", "");
    write_json(folder, "one.exp3.json",
               "{'Parameters': [{'Id': 'A', 'Value': 2}, {'Id': 'B', 'Value': 3}]}");
    write_json(folder, "two.exp3.json",
               "{'FadeInTime': 2, 'Parameters': [{'Id': 'B', 'Value': 2, 'Blend': 'Multiply'}]}");
    expect(0, folder, "pegbar dump . --expression one --expression two -o out");
    g_auto(npy_array) values = npy_read(path_in(folder, "out/parameters.npy"));
    assert_float_equal(values.values[0], 2, 1e-5);
    assert_float_equal(values.values[1], 6, 1e-5);
}

// "Head" moves nothing itself, but tilts a pendulum that drives "Slide". "Spare" does nothing.
static const char *project_with_routed_head(void) {
    const char *project = library_project(1);
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    const char *ids[] = {"Slide", "Head", "Spare"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        moc_add_parameter(rig, &(moc_parameter){ids[i], -1, 1, .rest = 0});
    moc_node *mesh = moc_add_mesh(rig, &(moc_mesh){"Face", .axes = {{"Slide", MOC_FLOATS(-1, 1)}},
                                                   .flags = MOC_DOUBLE_SIDED});
    mesh->forms[1].points[0][0] += 0.5F;
    moc_rig_save(rig, path_in(project, "lib/m0/rig.moc3"));
    write_json(project, "lib/m0/m0.physics3.json",
               "{'PhysicsSettings': [{'Input': [{'Source': {'Id': 'Head'}, 'Type': 'Angle', "
               "'Weight': 100}], 'Output': [{'Destination': {'Id': 'Slide'}, 'Type': 'Angle', "
               "'VertexIndex': 1, 'Scale': 1, 'Weight': 100}], 'Vertices': [{}, {'Mobility': 1, "
               "'Delay': 1, 'Acceleration': 1, 'Radius': 10}], 'Normalization': {'Angle': "
               "{'Minimum': -30, 'Maximum': 30}}}]}");
    edit_text(path_in(project, "lib/m0/m0.model3.json"), "\"Moc\"",
              "\"Physics\": \"m0.physics3.json\", \"Moc\"");
    return project;
}

static void still_poses_can_settle_the_physics(G_GNUC_UNUSED void **state) {
    const char *project = project_with_routed_head();
    expect(0, project, "pegbar dump lib/m0 --set Head=1 --physics -o out");
    g_auto(npy_array) values = npy_read(path_in(project, "out/parameters.npy"));
    assert_float_equal(ABS(values.values[0]), G_PI / 6, 1e-3);

    const char *sheet =
        expect(0, project, "pegbar sheet --sweep Head --sweep Spare -o s.png --json").out;
    assert_contains(sheet, "Head (physics settled)");
    assert_contains(sheet, "Spare (moves nothing)");

    const char *manifest = path_in(project, "pegbar.yaml");
    write_text(manifest, "suites: [{models: lib, size: 16, cases: [{sweep: Head}]}]");
    assert_contains(expect(0, project, "pegbar run --update").out,
                    "Head moves nothing in the case \"sweep/Head\", as it acts only through");
    edit_text(manifest, "Head}", "Head, physics: true}");
    assert_null(strstr(expect(0, project, "pegbar run --update").out, "moves nothing"));
    edit_text(path_in(project, "lib/m0/m0.physics3.json"), "\"Scale\": 1", "\"Scale\": 0.5");
    expect(1, project, "pegbar run");
    edit_text(manifest, "sweep: Head", "grid: {Spare: 2, Head: 3}");
    expect(0, project, "rm -r goldens && pegbar run --update");
    json_object *warnings =
        js_get(find_row(last_rows(project), "m0", "grid/Spare,Head"), "warnings");
    assert_int_equal(js_length(warnings), 1);
    assert_string_equal(js_text(js_at(warnings, 0), "message"),
                        "Spare moves nothing in the case \"grid/Spare,Head\"");
}

static void dump_writes_triangles_and_uvs(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_mesh(rig, &(moc_mesh){.id = "Quad"});
    moc_add_mesh(rig, &(moc_mesh){"Tip", .points = MOC_FLOATS(0, 0, 1, 0, 0, 1),
                                  .uvs = MOC_FLOATS(0.125F, 0.25F, 1, 0, 0, 1),
                                  .triangles = MOC_FLOATS(0, 1, 2)});
    moc_rig_save(rig, path_in(folder, "rig.moc3"));
    expect(0, folder, "pegbar dump rig.moc3 -o out");
    g_auto(npy_array) triangles = npy_read(path_in(folder, "out/triangles.npy"));
    g_auto(npy_array) uvs = npy_read(path_in(folder, "out/uvs.npy"));
    assert_memory_equal(triangles.values + 6, ((float[]){6, 5, 4}), 12);
    assert_memory_equal(uvs.values + 8, ((float[]){0.125F, 0.25F}), 8);
    json_object *legend = parse_json(read_text(path_in(folder, "out/legend.json")));
    assert_int_equal(js_count(js_at(js_get(legend, "drawables"), 1), "first_triangle"), 2);
    expect(0, folder, "pegbar dump '%s' -o torch",
           source_path("cases/jmx/Data/res/made/particle_torch.bsr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_settings_file_of_any_name_is_found_by_its_rig),
        cmocka_unit_test(cubism_2_models_are_one_entry_in_every_command),
        cmocka_unit_test(projects_are_ignored_and_archives_mentioned),
        cmocka_unit_test(curves_play_in_any_order),
        cmocka_unit_test(repeated_expressions_all_apply),
        cmocka_unit_test(still_poses_can_settle_the_physics),
        cmocka_unit_test(dump_writes_triangles_and_uvs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
