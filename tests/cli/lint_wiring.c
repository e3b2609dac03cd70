// Each of lint's rules about Live2D files and their wiring, with its fault planted in a clean
// model.
#include "support/animated_model.h"
#include "support/library.h"
#include "support/moc_writer.h"
#include "support/program.h"

#include "common/files.h"
#include "common/output.h"

#include <string.h>

// Fails unless the model in `folder` gets just this finding, and returns its occurrences.
static const char *only_finding(const char *folder, const char *id) {
    const char *printed = expect(0, folder, "pegbar lint . --json --fail-on never").out;
    json_object *findings = js_get(parse_json(printed), "findings");
    if (js_length(findings) != (id != NULL) || (id && !js_is(js_at(findings, 0), "id", id)))
        fail_msg("expected only %s in:\n%s", id ? id : "silence", printed);
    json_object *occurrences = js_get(js_at(findings, 0), "occurrences");
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < js_length(occurrences); i++)
        g_string_append_printf(lines, "%s\n", js_string(js_at(occurrences, i)));
    assert_int_equal(js_count(js_at(findings, 0), "count"), js_length(occurrences));
    return kept_text(lines->str);
}

// Its mesh "Body" has a blend shape or keys for each of these parameters, which run from 0 to 1.
static moc_rig *clean_rig(void) {
    static const char *const shapes[] = {"ParamEyeLOpen", "ParamMouthOpenY", "Hair"};
    moc_rig *rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Cycle", 0, 1, .rest = 0});
    moc_add_part(rig, &(moc_part){.id = "Arm"});
    moc_node *body = moc_add_mesh(
        rig, &(moc_mesh){"Body", .part = "Arm", .axes = {{"Cycle", MOC_FLOATS(0, 0.5F, 1)}},
                         .box = {-0.4F, -0.4F, 0.4F, 0.4F}, .flags = MOC_DOUBLE_SIDED});
    body->forms[1].points[0][0] += 0.1F;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        moc_add_parameter(rig, &(moc_parameter){shapes[i], 0, 1, .blend_shape = true});
        moc_add_blend_shape(rig, body, &(moc_blend_shape){.axis = {shapes[i], MOC_FLOATS(0, 1)}})
            ->forms[1]
            .points[i][1] = 0.1F;
    }
    return rig;
}

static const char *write_model(const moc_rig *rig) {
    const char *folder = scratch_folder();
    write_small_model(folder, "m", "Body", 0);
    moc_rig_save(rig, path_in(folder, "rig.moc3"));
    write_json(folder, "m.model3.json",
               "{'FileReferences': {'Moc': 'rig.moc3', 'Textures': ['texture.png'], 'Physics': "
               "'m.physics3.json', 'UserData': 'm.userdata3.json', 'DisplayInfo': 'm.cdi3.json', "
               "'Expressions': [{'File': 'faces/smile.exp3.json'}], "
               "'Motions': {'Idle': [{'File': 'wait.motion3.json'}]}}, "
               "'Groups': [{'Name': 'EyeBlink', 'Ids': ['ParamEyeLOpen']}, "
               "{'Name': 'LipSync', 'Ids': ['ParamMouthOpenY']}], "
               "'HitAreas': [{'Id': 'Body', 'Name': 'Belly'}]}");
    write_json(folder, "m.physics3.json",
               "{'PhysicsSettings': [{'Id': 'Sway', 'Input': [{'Source': {'Id': 'Cycle'}, 'Type': "
               "'X'}], 'Output': [{'Destination': {'Id': 'Hair'}, 'Type': 'Angle', "
               "'VertexIndex': 1}], 'Vertices': [{}, {'Radius': 10}]}]}");
    write_json(folder, "m.userdata3.json", "{'UserData': [{'Id': 'Body', 'Value': 'soft'}]}");
    write_json(folder, "m.cdi3.json", "{'Parameters': [{'Id': 'Spare', 'Name': 'Tail'}]}");
    write_json(folder, "faces/smile.exp3.json", "{'Parameters': [{'Id': 'Hair', 'Value': 1}]}");
    // Cycle ends elsewhere than it starts, but looks the same there.
    write_json(folder, "wait.motion3.json",
               "{'Meta': {'Duration': 2, 'CurveCount': 3}, 'Curves': ["
               "{'Target': 'Parameter', 'Id': 'Cycle', 'Segments': [0, 0, 0, 2, 1]},"
               "{'Target': 'Parameter', 'Id': 'Hair', 'Segments': [0, 0.25, 0, 1, 1, 0, 2, 0.250]},"
               "{'Target': 'PartOpacity', 'Id': 'Arm', 'Segments': [0, 1.0]}]}");
    write_json(
        folder, "m.vtube.json",
        "{'FileReferences': {'Model': 'm.model3.json', 'IdleAnimation': 'wait.motion3.json'},"
        "'ParameterSettings': [{'Name': 'Wind', 'OutputLive2D': 'Hair'}], 'Hotkeys': ["
        "{'Name': 'Joy', 'Action': 'ToggleExpression', 'File': 'Smile.exp3.json'},"
        "{'Action': 'RemoveAllExpressions', 'File': ''}]}");
    write_json(folder, "other.vtube.json",
               "{'FileReferences': {'Model': 'other.model3.json', 'IdleAnimation': 'gone.json'}}");
    return folder;
}

#define MODEL "m.model3.json"
#define MOTION "wait.motion3.json"
#define FACE "faces/smile.exp3.json"
#define PHYSICS "m.physics3.json"
#define VTUBE "m.vtube.json"

static const struct {
    const char *id, *file, *before, *after, *words;
} EDITS[] = {
    {"group-unknown-parameter", MODEL, "\"ParamEyeLOpen\"", "\"ParamEyeLOpen\", \"L\", \"R\"",
     "names L, which the model lacks\nthe EyeBlink group names R"},
    {"group-missing", MODEL, "LipSync", "Lips", "ParamMouthOpenY is in no LipSync group"},
    {"hit-area-unknown-mesh", MODEL, "\"Body\"", "\"Arm\"", "\"Belly\" names Arm"},
    {"user-data-unknown-id", "m.userdata3.json", "Body", "Gone", "attached to Gone"},
    {"idle-loop-jump", MOTION, "0.250", "1", "Hair jumps from 1 to 0.25"},
    {"part-opacity-no-pose", MOTION, "1.0", "0", "curve of Arm has no effect"},
    {"meta-count", MOTION, "3", "2", "CurveCount is 2, but the file has 3"},
    {"meta-count-high", MOTION, "3", "4", "CurveCount is 4"},
    {"not-a-motion", MOTION, NULL, NULL, "holds an expression"},
    {"motion-curve-order", MOTION, "\"Parameter\", \"Id\": \"Cycle\"",
     "\"PartOpacity\", \"Id\": \"Cycle\"", "drop 2 of its 3 curves"},
    {"motion-unknown-parameter", MOTION, "Hair", "Gone", "a curve for Gone"},
    {"motion-unknown-target", MOTION, "PartOpacity", "Camera", "unknown Target"},
    {"motion-no-duration", MOTION, "Duration", "Length", "has no duration"},
    {"json-official-syntax", MOTION, "1.0", "1e0", MOTION},
    {"not-an-expression", FACE, "Parameters", "Curves", "faces/smile.exp3.json holds a motion"},
    {"expression-unknown-blend", FACE, "\"Id\"", "\"Blend\": \"Mix\", \"Id\"", "Mix"},
    {"expression-repeated-parameter", FACE, "[", "[{\"Id\": \"Hair\"}, ", "Hair"},
    {"physics-unknown-parameter", PHYSICS, "Cycle", "Gone", "Sway uses Gone"},
    {"physics-dead-output", PHYSICS, "Angle", "Y", "always gives 0"},
    {"display-names-unreadable", "m.cdi3.json", "[", "[[", "cdi3"},
    {"missing-sound", MODEL, "\"wait.motion3.json\"", "\"wait.motion3.json\", \"Sound\": \"a.wav\"",
     "a.wav"},
    {"vtube-unknown-parameter", VTUBE, "Hair", "Gone", "\"Wind\" drives Gone"},
    {"vtube-dead-mapping", VTUBE, "Hair", "", "\"Wind\" has no output"},
    {"vtube-missing-file", VTUBE, "Smile", "frown", "\"Joy\", plays \"frown.exp3.json\""},
    {"vtube-missing-file", VTUBE, "Smile.exp3.json", "", "\"Joy\", names no file"},
    {"vtube-missing-file", VTUBE, "wait", "gone", "IdleAnimation plays"},
    {"vtube-unreadable", VTUBE, "[", "[[", "m.vtube.json: line"},
};

static void each_edit_gives_its_finding_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = clean_rig();
    const char *folder = write_model(rig);
    only_finding(folder, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
        const char *path = path_in(folder, "%s", EDITS[i].file);
        const char *original = read_text(path);
        if (EDITS[i].after)
            edit_text(path, EDITS[i].before, EDITS[i].after);
        else
            write_text(path, read_text(path_in(folder, FACE)));
        assert_contains(only_finding(folder, EDITS[i].id), EDITS[i].words);
        write_text(path, original);
    }
}

static void a_parameter_is_dead_only_if_nothing_depends_on_it(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = clean_rig();
    const char *ids[] = {"Spare", "Same", "Childless", "Hides", "Limits", "Feeds", "Arm"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        moc_add_parameter(rig, &(moc_parameter){ids[i], 0, 1, .rest = 0});
    moc_add_rotation(rig, &(moc_rotation){"Idle", .axes = {{"Childless", MOC_FLOATS(0, 1)}}})
        ->forms[1]
        .angle = 30;
    moc_node *hat = moc_add_mesh(rig, &(moc_mesh){"Hat", .axes = {{"Same", MOC_FLOATS(0, 1)},
                                                                  {"Hides", MOC_FLOATS(0, 0.5F)}}});
    moc_add_blend_shape(rig, hat,
                        &(moc_blend_shape){{"Hair", MOC_FLOATS(0, 1)},
                                           .limits = {{"Limits", MOC_FLOATS(0, 1, 1, 0)}}})
        ->forms[1]
        .opacity = -1;
    const char *folder = write_model(rig);
    edit_text(path_in(folder, PHYSICS), "Cycle", "Feeds");
    write_json(folder, "m.pose3.json", "{'Groups': [[{'Id': 'Arm'}]]}");
    edit_text(path_in(folder, MODEL), "\"Moc\"", "\"Pose\": \"m.pose3.json\", \"Moc\"");
    assert_string_equal(only_finding(folder, "dead-parameter"),
                        "Spare (Tail) moves nothing and feeds no physics\n"
                        "Same moves nothing and feeds no physics\n"
                        "Childless moves nothing and feeds no physics\n");
    edit_text(path_in(folder, PHYSICS), "[", "[[");
    only_finding(folder, "clip-unreadable");
}

static void what_drives_a_dead_parameter_is_named(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) head = clean_rig();
    moc_add_parameter(head, &(moc_parameter){"PARAM_ANGLE_X", -30, 30, .rest = 0});
    const char *folder = write_model(head);
    only_finding(folder, "dead-standard-parameter");
    expect(1, folder, "pegbar lint .");

    g_autoptr(moc_rig) tail = clean_rig();
    moc_add_parameter(tail, &(moc_parameter){"Spare", 0, 1, .rest = 0});
    folder = write_model(tail);
    edit_text(path_in(folder, PHYSICS), "Hair", "Spare");
    assert_contains(only_finding(folder, "physics-dead-parameter"), "Sway drives Spare (Tail)");
    edit_text(path_in(folder, VTUBE), "Hair", "Spare");
    write_text(
        path_in(folder, "pegbar.yaml"),
        "suites: [{models: ., silence: physics-*, cases: [{sweep: Spare}, {sweep: Cycle}]}]");
    const char *printed = expect(0, folder, "pegbar lint").out;
    assert_contains(printed, "drives Spare, which moves nothing  [vtube-dead-mapping]");
    assert_contains(printed, "\"sweep/Spare\"  [sweep-moves-nothing]");
    assert_null(strstr(printed, "Cycle"));
}

static void motions_that_take_turns_are_no_loop(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = clean_rig();
    const char *folder = write_model(rig);
    edit_text(path_in(folder, MOTION), "0.250", "1");
    expect(0, folder, "cp wait.motion3.json yawn.motion3.json");
    edit_text(path_in(folder, MODEL), "\"Idle\": [",
              "\"Idle\": [{\"File\": \"yawn.motion3.json\"}, ");
    assert_null(strstr(only_finding(folder, "idle-loop-jump"), "yawn"));
    remove_tree(path_in(folder, VTUBE));
    only_finding(folder, NULL);
}

static void loose_glue_and_cropped_meshes_are_found(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) glued = clean_rig();
    moc_add_parameter(glued, &(moc_parameter){"Fold", 0, 1, .rest = 0});
    moc_add_mesh(glued, &(moc_mesh){"Cape", .axes = {{"Fold", MOC_FLOATS(0, 0.5F)}}});
    moc_add_glue(glued, &(moc_glue){"Seam", "Cape", "Body", .pairs = MOC_FLOATS(0, 0.5F, 0, 0.5F)});
    assert_contains(only_finding(write_model(glued), "glue-disabled-mesh"),
                    "Seam joins Body to Cape, which is disabled at Fold=1");

    g_autoptr(moc_rig) wide = clean_rig();
    moc_add_mesh(wide, &(moc_mesh){"Wing", .box = {0, 0, 1.5F, 0.2F}});
    const char *folder = write_model(wide);
    assert_contains(only_finding(folder, "cropped-by-canvas"), "Wing, which at rest reaches 25%");
    write_text(path_in(folder, "pegbar.yaml"), "suites: [{models: ., fit: content}]");
    only_finding(folder, NULL);
}

static void
atlases_are_measured_and_a_spare_one_is_no_advice_to_delete(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = clean_rig();
    moc_add_mesh(rig, &(moc_mesh){"Dot", .uv_box = {0, 0, 0.5F, 0.25F}, .texture = 1});
    moc_add_mesh(rig, &(moc_mesh){"Twin", .uv_box = {0, 0, 0.25F, 0.25F}, .texture = 1});
    const char *folder = write_model(rig);
    g_auto(peg_image) large = {0};
    assert_true(peg_image_create(2048, 1024, &large, NULL) &&
                output_write_png(path_in(folder, "large.png"), &large, NULL));
    edit_text(path_in(folder, MODEL), "\"texture.png\"", "\"texture.png\", \"large.png\"");
    assert_contains(only_finding(folder, "sparse-atlas"), "\"large.png\", which is 2048 by 1024");
    json_object *atlases =
        js_get(parse_json(expect(0, folder, "pegbar lint . --json").out), "atlases");
    assert_float_equal(js_number(js_at(atlases, 0), "share"), 1, 1e-6);
    assert_float_equal(js_number(js_at(atlases, 1), "share"), 0.125, 1e-6);

    expect(0, folder, "cp texture.png bloom.png");
    edit_text(path_in(folder, MODEL), "\"texture.png\"", "\"bloom.png\", \"texture.png\"");
    only_finding(folder, "unused-texture");
    const char *printed = expect(1, folder, "pegbar lint .").out;
    assert_contains(printed, "the list may be shifted");
    assert_null(strstr(printed, "remove"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_edit_gives_its_finding_alone),
        cmocka_unit_test(a_parameter_is_dead_only_if_nothing_depends_on_it),
        cmocka_unit_test(what_drives_a_dead_parameter_is_named),
        cmocka_unit_test(motions_that_take_turns_are_no_loop),
        cmocka_unit_test(loose_glue_and_cropped_meshes_are_found),
        cmocka_unit_test(atlases_are_measured_and_a_spare_one_is_no_advice_to_delete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
