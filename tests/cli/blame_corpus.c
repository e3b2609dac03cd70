// Edits to real models.
#include "support/blame_project.h"

#define WANKO "corpus/live2d/Wanko"

static void a_moved_keyform_fails_until_it_is_accepted(G_GNUC_UNUSED void **state) {
    const char *project = blame_project(shared_path(WANKO));
    const char *path = path_in(project, "lib/Wanko.moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    int mesh = moc_tables_find(tables, MOC_SLOT_MESH_ID, "D_MOUTH_02");
    int keyform = (int)moc_tables_get(tables, MOC_SLOT_MESH_KF_BEGIN, mesh) + 1;
    int x = (int)moc_tables_get(tables, MOC_SLOT_MESH_KF_POS_BEGIN, keyform);
    moc_tables_set(tables, MOC_SLOT_POS_VALUE, x,
                   moc_tables_get(tables, MOC_SLOT_POS_VALUE, x) + 0.02);
    moc_tables_save(tables, path);
    blame_only(project, "geometry", "D_MOUTH_02",
               "D_MOUTH_02 in * moves 1 drawable by up to * px at *");
    expect(0, project, "pegbar accept && pegbar run");
}

static void a_repainted_patch_fails_until_it_is_accepted(G_GNUC_UNUSED void **state) {
    const char *project = blame_project(shared_path(WANKO));
    repaint_patch(path_in(project, "lib/Wanko.1024/texture_00.png"), 0.78, 0.365, 16);
    blame_only(project, "texture", "Wanko.1024/texture_00.png",
               "* was repainted under D_EAR_01, by up to */255");
    expect(0, project, "pegbar accept && pegbar run");
}

static void physics_is_checked_in_a_model_without_motions(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    expect(0, project, "cp -rs --no-preserve=mode %s lib", shared_path("corpus/live2d/Ariu"));
    write_text(path_in(project, "pegbar.yaml"),
               "suites:\n  - {models: [lib], check: [vertices, trace]}\n");
    expect(0, project, "pegbar run --update");
    const char *path = path_in(project, "lib/ariu.physics3.json");
    json_object *physics = parse_json(read_text(path));
    json_object *setting = js_at(js_get(physics, "PhysicsSettings"), 3);
    js_set_float(js_at(js_get(setting, "Vertices"), 1), "Mobility", 0.5);
    write_text(path, js_pretty(physics));
    blame_only(project, "animation", js_text(setting, "Id"), "* by up to * px at * s");
    assert_changed(project, "physics");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_keyform_fails_until_it_is_accepted),
        cmocka_unit_test(a_repainted_patch_fails_until_it_is_accepted),
        cmocka_unit_test(physics_is_checked_in_a_model_without_motions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
