// Edits to the puppet's motion, expressions and physics.
#include "support/blame_project.h"
#include "support/puppet/puppet.h"

#define MOTION "lib/motions/idle.motion3.json"
#define PHYSICS "lib/puppet.physics3.json"

static json_object *open_item(const char *path, const char *list, const char *id,
                              json_object **document) {
    *document = parse_json(read_text(path));
    size_t index = 0;
    while (!js_is(js_at(js_get(*document, list), index), "Id", id))
        assert_true(++index < js_length(js_get(*document, list)));
    return js_at(js_get(*document, list), index);
}

static void set_point(const char *project, const char *curve, size_t index, double value) {
    json_object *document = NULL;
    json_object *numbers =
        js_get(open_item(path_in(project, MOTION), "Curves", curve, &document), "Segments");
    json_object_array_put_idx(numbers, index, json_object_new_double(value));
    write_text(path_in(project, MOTION), js_pretty(document));
}

static void set_delay(const char *project, const char *setting, double value) {
    json_object *document = NULL;
    json_object *item = open_item(path_in(project, PHYSICS), "PhysicsSettings", setting, &document);
    js_set_float(js_at(js_get(item, "Vertices"), 1), "Delay", value);
    write_text(path_in(project, PHYSICS), js_pretty(document));
}

// The head's turn at 1.6 s, which the hair follows a little later.
static void a_point_of_a_curve_names_its_parameter_and_time(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_point(project, "ParamAngleX", 22, -6);
    json_object *group =
        blame_only(project, "animation", "ParamAngleX",
                   "motions/idle.motion3.json: curve ParamAngleX (Angle X) changed its points, "
                   "which moves 19 drawables by up to 18 px at 1.73 s");
    assert_string_equal(js_text(js_get(group, "cause"), "parameter"), "ParamAngleX");
    assert_changed(project, "motion/idle");
}

static void two_curves_are_one_cause_and_each_has_its_own_time(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_point(project, "ParamAngleX", 22, -6);
    set_point(project, "ParamAngleY", 8, 5);
    json_object *group = blame_only(project, "animation", "ParamAngleX", "*, with 1 more change*");
    json_object *members = js_get(js_get(group, "cause"), "members");
    assert_contains(js_text(js_at(members, 0), "message"), "16 px at 1.6 s");
    assert_contains(js_text(js_at(members, 1), "message"), "4.7 px at 0.6 s");
}

static void a_point_that_no_frame_shows_is_caught_unless_tolerated(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_point(project, "ParamEyeLOpen", 1, 1.5); // clamped to what it was
    blame_only(project, "animation", "ParamEyeLOpen", "*, where no played frame shows it");
    assert_changed(project, "motion/idle");
    edit_text(path_in(project, "pegbar.yaml"), "size:", "tolerance: {trace: 0.001}, size:");
    expect(0, project, "pegbar run");
}

static void two_curves_for_one_parameter_are_no_change(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    edit_text(path_in(project, MOTION), "ParamAngleY", "ParamAngleX");
    expect(0, project, "pegbar run --update && pegbar run");
}

static void every_case_that_plays_a_file_names_its_edit(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    edit_text(
        path_in(project, "lib/puppet.model3.json"), "\"Motions\": {",
        "\"Motions\": {\"Again\": [{\"File\": \"motions/idle.motion3.json\", \"FadeInTime\": 0}],");
    expect(0, project, "pegbar run --update");
    edit_text(path_in(project, MOTION), "\"Loop\": true", "\"Loop\": false");
    json_object *group = blame_only(project, "data", "motions/idle.motion3.json", "*Meta.Loop*");
    assert_int_equal(js_count(group, "cases"), 2);
}

static void an_expression_value_fails_its_own_case(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    edit_text(path_in(project, "lib/expressions/happy.exp3.json"), "14", "11");
    blame_only(
        project, "animation", "ParamAngleZ",
        "*happy.exp3.json: * ParamAngleZ (Angle Z) changed its Value from 14 to 11, which moves *");
    assert_changed(project, "expression/happy");
}

static void a_physics_setting_fails_the_cases_that_swing(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_delay(project, "PhysicsSetting2", 0.5);
    blame_only(project, "animation", "PhysicsSetting2",
               "puppet.physics3.json: * PhysicsSetting2 changed its pendulum, which moves 2 "
               "drawables by up to * px at * s*");
    assert_changed(project, "motion/idle physics");
}

// With no curve on its inputs, and so no swing, the tail's physics leaves the motion alone.
static void physics_accepted_long_ago_is_not_blamed_again(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    expect(0, project,
           "sed -i 's/ParamArmR/ParamBrowLY/; s/ParamBodyAngleZ/ParamBrowLY/' " PHYSICS
           " && pegbar run --update");
    set_delay(project, "PhysicsSetting4", 0.5);
    blame_only(project, "animation", "PhysicsSetting4", "*");
    assert_changed(project, "physics");
    expect(0, project, "pegbar accept");
    set_point(project, "ParamAngleX", 22, -6);
    blame_only(project, "animation", "ParamAngleX", "*");
}

// The first edit misses the middle frame, whose goldens therefore stay as they were.
static void a_curve_accepted_long_ago_is_not_blamed_again(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_point(project, "ParamAngleY", 36, 2);
    expect(0, project, "pegbar run --update");
    set_point(project, "ParamAngleX", 22, -6);
    blame_only(project, "animation", "ParamAngleX", "*");
}

static void a_changed_motion_lends_no_figures_to_a_changed_mesh(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    set_point(project, "ParamAngleX", 22, 20);
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_find_node(rig, MOC_NODE_MESH, "Nose")->forms[0].points[0][0] += 1e-4F;
    blame_save_rig(project, rig);
    json_object *groups = blame_groups(project, 2);
    assert_group(js_at(groups, 0), "animation", "ParamAngleX", "*");
    assert_group(js_at(groups, 1), "geometry", "Nose",
                 "Nose in Face moves 1 drawable by up to 0.* px at rest");
}

static void removed_clips_are_called_what_they_were(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    const char *path = path_in(project, "lib/puppet.model3.json");
    json_object *settings = parse_json(read_text(path));
    json_object_object_del(js_get(settings, "FileReferences"), "Expressions");
    json_object_object_del(js_get(settings, "FileReferences"), "Motions");
    write_text(path, js_pretty(settings));
    assert_contains(expect(1, project, "rm -r lib/expressions lib/motions && pegbar run").out,
                    "2 expressions and 1 motion were removed");
}

static void a_removed_setting_is_placed_in_its_own_file(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    json_object *document = parse_json(read_text(path_in(project, PHYSICS)));
    json_object_array_del_idx(js_get(document, "PhysicsSettings"), 1, 1);
    write_text(path_in(project, PHYSICS), js_pretty(document));
    json_object *groups = blame_groups(project, 2);
    assert_group(js_at(groups, 0), "animation", "PhysicsSetting2",
                 "puppet.physics3.json: * was removed*");
    assert_group(js_at(groups, 1), "interface", "meta-count-high",
                 "*Meta.PhysicsSettingCount is 4*");
}

static void a_pose_group_that_no_motion_switches_is_still_checked(G_GNUC_UNUSED void **state) {
    static const char *const edits[][4] = {
        {"\"Link\": [", "\"Link\": [\"PartEars\"", "PartHandOpen", "* pose group *"},
        {"\"FadeInTime\": ", "\"FadeInTime\": 1, \"Old\": ", "puppet.pose3.json",
         "* changed its FadeInTime *"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *project = blame_puppet();
        edit_text(path_in(project, "lib/puppet.pose3.json"), edits[i][0], edits[i][1]);
        blame_only(project, "interface", edits[i][2], edits[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_of_a_curve_names_its_parameter_and_time),
        cmocka_unit_test(two_curves_are_one_cause_and_each_has_its_own_time),
        cmocka_unit_test(a_point_that_no_frame_shows_is_caught_unless_tolerated),
        cmocka_unit_test(two_curves_for_one_parameter_are_no_change),
        cmocka_unit_test(every_case_that_plays_a_file_names_its_edit),
        cmocka_unit_test(an_expression_value_fails_its_own_case),
        cmocka_unit_test(a_physics_setting_fails_the_cases_that_swing),
        cmocka_unit_test(physics_accepted_long_ago_is_not_blamed_again),
        cmocka_unit_test(a_curve_accepted_long_ago_is_not_blamed_again),
        cmocka_unit_test(a_changed_motion_lends_no_figures_to_a_changed_mesh),
        cmocka_unit_test(removed_clips_are_called_what_they_were),
        cmocka_unit_test(a_removed_setting_is_placed_in_its_own_file),
        cmocka_unit_test(a_pose_group_that_no_motion_switches_is_still_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
