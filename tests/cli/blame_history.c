// Blame after earlier edits were accepted, wholly or in part, and where no object was edited.
#include "support/blame_project.h"
#include "support/puppet/puppet.h"

static void lean_body(const moc_rig *rig) {
    moc_find_node(rig, MOC_NODE_WARP, "BodySway")->forms[0].points[4][0] += 0.01F;
}

static void move_mesh(const moc_rig *rig, const char *id) {
    moc_find_node(rig, MOC_NODE_MESH, id)->forms[0].points[3][0] += 0.05F;
}

// The lean does not show at rest, so the goldens of `rest` are older than it.
static void an_edit_accepted_long_ago_is_not_blamed_again(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    g_autoptr(moc_rig) rig = puppet_rig();
    lean_body(rig);
    blame_save_rig(project, rig);
    blame_only(project, "geometry", "BodySway", "* at ParamBodyAngleZ=-10");
    assert_string_equal(js_text(find_row(blame_rows(project), "puppet", "rest"), "outcome"),
                        "pass");
    expect(0, project, "pegbar accept");
    move_mesh(rig, "Coat");
    blame_save_rig(project, rig);
    blame_only(project, "geometry", "Coat", "* at rest");
}

static void an_edit_accepted_in_one_case_is_still_blamed_in_others(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    g_autoptr(moc_rig) rig = puppet_rig();
    move_mesh(rig, "Coat");
    blame_save_rig(project, rig);
    expect(0, project, "pegbar run --update --filter '*:rest'");
    move_mesh(rig, "Nose");
    blame_save_rig(project, rig);
    blame_groups(project, 2);
    assert_int_equal(js_length(js_get(find_row(blame_rows(project), "puppet", "rest"), "causes")),
                     1);
    assert_int_equal(js_length(js_get(find_row(blame_rows(project), "puppet", "keys"), "causes")),
                     2);
}

static void accept_by_cause_takes_the_cases_with_no_other(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *coat = moc_find_node(rig, MOC_NODE_MESH, "Coat");
    const float *middle = coat->mesh.uvs.values + coat->point_count / 2 * 2;
    repaint_patch(path_in(project, "lib/puppet.png"), middle[0], middle[1], 24);
    moc_find_node(rig, MOC_NODE_ROTATION, "EarTwitchL")->forms[2].angle += 20;
    blame_save_rig(project, rig);
    blame_groups(project, 2);
    expect(0, project, "pegbar accept --cause texture");
    blame_only(project, "geometry", "EarTwitchL", "*");
    assert_changed(project, "expression/happy extremes keys values");
    expect(0, project, "pegbar accept --cause geometry && pegbar run");
}

static void models_that_share_a_file_share_its_cause(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    expect(0, project,
           "mkdir lib/twin && sed -E 's#\"([^\"]*[.](moc3|png|json))\"#\"../\\1\"#' "
           "lib/puppet.model3.json > lib/twin/twin.model3.json && pegbar run --update");
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *coat = moc_find_node(rig, MOC_NODE_MESH, "Coat");
    const float *middle = coat->mesh.uvs.values + coat->point_count / 2 * 2;
    repaint_patch(path_in(project, "lib/puppet.png"), middle[0], middle[1], 24);
    move_mesh(rig, "Nose");
    blame_save_rig(project, rig);
    json_object *groups = blame_groups(project, 2);
    assert_int_equal(js_count(js_at(groups, 0), "models"), 2);
    assert_int_equal(js_count(js_at(groups, 1), "models"), 2);
}

static void another_texture_file_is_compared_with_the_old_one(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    copy_tree(path_in(project, "lib/puppet.png"), path_in(project, "lib/winter.png"));
    repaint_patch(path_in(project, "lib/winter.png"), 0.5, 0.5, 4000);
    edit_text(path_in(project, "lib/puppet.model3.json"), "puppet.png", "winter.png");
    json_object *groups = blame_groups(project, 2);
    assert_group(js_at(groups, 0), "texture", "winter.png", "winter.png was repainted under *");
    assert_group(js_at(groups, 1), "removed", "puppet.png", "* was renamed to winter.png");
}

static void a_tie_in_draw_order_settled_anew_is_not_the_engine(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *coat = moc_find_node(rig, MOC_NODE_MESH, "Coat");
    moc_find_node(rig, MOC_NODE_MESH, "Scarf")->forms[0].order = coat->forms[0].order;
    blame_save_rig(project, rig);
    expect(0, project, "pegbar run --update");
    assert_true(g_ptr_array_remove(rig->nodes, coat));
    g_ptr_array_add(rig->nodes, coat);
    blame_save_rig(project, rig);
    blame_only(project, "order", "", "* lie in another order, which restacks 2 drawables at rest");
}

static void settings_and_the_engine_are_causes_without_an_object(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    repaint_patch(
        path_in(project, "%s", expect(0, project, "printf %%s goldens/lib/*/rest.*.png").out), 0.5,
        0.5, 8);
    blame_only(project, "engine", "", "a golden picture was edited or replaced*");
    edit_text(path_in(project, "pegbar.yaml"), "96", "64");
    expect(1, project, "pegbar run --filter '*:rest'");
    const json_object *cause = js_at(js_get(js_at(blame_rows(project), 0), "causes"), 0);
    assert_string_equal(js_text(cause, "kind"), "settings");
    assert_contains(js_text(cause, "message"), "size=64x64");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_accepted_long_ago_is_not_blamed_again),
        cmocka_unit_test(an_edit_accepted_in_one_case_is_still_blamed_in_others),
        cmocka_unit_test(accept_by_cause_takes_the_cases_with_no_other),
        cmocka_unit_test(models_that_share_a_file_share_its_cause),
        cmocka_unit_test(another_texture_file_is_compared_with_the_old_one),
        cmocka_unit_test(a_tie_in_draw_order_settled_anew_is_not_the_engine),
        cmocka_unit_test(settings_and_the_engine_are_causes_without_an_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
