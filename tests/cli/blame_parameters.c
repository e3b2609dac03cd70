// Edits to the puppet's parameters and keys; and what coverage says a pass is worth.
#include "support/blame_project.h"
#include "support/puppet/puppet.h"

static const char *project_with(const moc_rig *rig) {
    const char *project = blame_puppet();
    blame_save_rig(project, rig);
    return project;
}

static guint index_of(const moc_rig *rig, const char *id) {
    guint index = 0;
    while (!g_str_equal(g_array_index(rig->parameters, moc_parameter, index).id, id))
        index++;
    return index;
}

static moc_parameter *parameter_of(const moc_rig *rig, const char *id) {
    return &g_array_index(rig->parameters, moc_parameter, index_of(rig, id));
}

static void a_renamed_parameter_is_one_cause(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    const char *path = path_in(project, "lib/puppet.moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    moc_tables_set_id(tables, MOC_SLOT_PARAM_ID,
                      moc_tables_find(tables, MOC_SLOT_PARAM_ID, "ParamAngleY"), "ParamNod");
    moc_tables_save(tables, path);
    blame_only(project, "removed", "ParamAngleY",
               "parameter ParamAngleY was renamed to ParamNod, but a clip still names it, *");
}

static void a_removed_parameter_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    g_array_remove_index(rig->parameters, index_of(rig, "ParamEars"));
    for (const char *const *id = (const char *[]){"EarTwitchL", "EarTwitchR", NULL}; *id; id++) {
        moc_node *ear = moc_find_node(rig, MOC_NODE_ROTATION, *id);
        ear->rotation.axes[0] = (moc_key_axis){0};
        ear->forms++;
        ear->form_count = 1;
    }
    blame_only(project_with(rig), "removed", "ParamEars",
               "parameter ParamEars (Ears) was removed, with changes to 2 rotations*");
}

// Gives the nose two keys on a parameter; at the first it is as it was.
static void key_nose(moc_rig *rig, const char *parameter) {
    static const float keys[] = {0, 1};
    moc_node *nose = moc_find_node(rig, MOC_NODE_MESH, "Nose");
    moc_form *forms = ARENA_NEW(&rig->memory, moc_form, 2);
    forms[0] = forms[1] = nose->forms[0];
    forms[1].opacity = 0.5F;
    nose->forms = forms;
    nose->form_count = 2;
    nose->mesh.axes[0] = (moc_key_axis){parameter, {keys, 2}};
}

static void an_added_parameter_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_add_parameter(rig, &(moc_parameter){"ParamSniff", 0, 1, .rest = 0});
    key_nose(rig, "ParamSniff");
    blame_only(project_with(rig), "added", "ParamSniff",
               "parameter ParamSniff was added, with changes to 1 mesh");
}

static void added_keys_are_added(G_GNUC_UNUSED void **state) {
    static const float keys[] = {-1, 0.5F, 1};
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *wrist = moc_find_node(rig, MOC_NODE_ROTATION, "Wrist");
    moc_form forms[] = {wrist->forms[0], wrist->forms[1], wrist->forms[1]};
    forms[1].angle = (forms[0].angle + 3 * forms[2].angle) / 4;
    wrist->forms = forms;
    wrist->form_count = 3;
    wrist->rotation.axes[0].keys = (moc_floats){keys, 3};
    const char *project = project_with(rig);
    blame_only(project, "added", "Wrist", "*Wrist in Waving arm has other keys*");
    expect(0, project, "pegbar accept --cause added && pegbar run");

    g_autoptr(moc_rig) bound = puppet_rig();
    key_nose(bound, "ParamCheek");
    blame_only(project_with(bound), "added", "Nose",
               "mesh Nose in Face has other keys, which changes * by up to 0.5 at ParamCheek=1");
}

static void a_changed_default_or_range_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    parameter_of(rig, "ParamAngleX")->rest = 10;
    json_object *group =
        blame_only(project_with(rig), "interface", "ParamAngleX", "*default*from 0 to 10*");
    assert_string_equal(js_text(group, "visibility"), "visible");
    parameter_of(rig, "ParamAngleX")->rest = 0;
    parameter_of(rig, "ParamAngleX")->maximum = 20;
    blame_only(project_with(rig), "interface", "ParamAngleX", "*maximum*from 30 to 20*");
}

static void a_limit_of_a_blend_shape_is_exercised(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    const char *path = path_in(project, "lib/puppet.moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    moc_tables_set(tables, MOC_SLOT_LIMIT_PT_WEIGHT, 1, 0.75);
    moc_tables_save(tables, path);
    blame_only(project, "animation", "Face", "* changed its blend-shape limits, which moves *");
    assert_string_equal(js_text(find_row(blame_rows(project), "puppet", "keys"), "outcome"),
                        "changed");
}

static void coverage_lists_what_was_never_exercised_or_seen(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_find_node(rig, MOC_NODE_MESH, "Scarf")->forms[0].opacity = 0;
    moc_add_rotation(rig, &(moc_rotation){"Beyond", .axes = {{"ParamCheek", MOC_FLOATS(0, 1, 2)}}});
    const char *project = project_with(rig);
    expect(0, project, "pegbar run --update");
    const json_object *coverage = js_at(
        js_get(parse_json(read_text(path_in(project, "pegbar-out/summary.json"))), "coverage"), 0);
    assert_string_equal(js_line(js_get(coverage, "never_seen")), "[\"Scarf\"]");
    assert_string_equal(js_line(js_get(coverage, "unexercised")),
                        "[{\"object\":\"Beyond\",\"keyforms\":3,\"exercised\":2}]");
    assert_int_equal(js_count(coverage, "keyforms_exercised"), js_count(coverage, "keyforms") - 1);
}

static void a_parameter_that_begins_to_repeat_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    parameter_of(rig, "ParamAngleZ")->repeat = true;
    blame_only(project_with(rig), "interface", "ParamAngleZ", "*ParamAngleZ *repeats*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renamed_parameter_is_one_cause),
        cmocka_unit_test(a_removed_parameter_is_one_cause),
        cmocka_unit_test(an_added_parameter_is_one_cause),
        cmocka_unit_test(added_keys_are_added),
        cmocka_unit_test(a_changed_default_or_range_is_one_cause),
        cmocka_unit_test(a_limit_of_a_blend_shape_is_exercised),
        cmocka_unit_test(coverage_lists_what_was_never_exercised_or_seen),
        cmocka_unit_test(a_parameter_that_begins_to_repeat_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
