// What a frame holds: faces, named objects, changes, and the content of an untidy model.
#include "support/moc_writer.h"
#include "support/pictures.h"
#include "support/program.h"
#include "support/samples.h"

#define PUPPET "lib/puppet/puppet.model3.json"
#define SHUT "--set ParamEyeLOpen=0 --set ParamEyeROpen=0"

enum { SIDE = 100 };

typedef struct extent {
    int left, top, right, bottom;
} extent;

// Of the pixels that differ plainly from those of `base`, or that are solid if it is NULL.
static extent extent_of(const peg_image *image, const peg_image *base) {
    extent box = {image->width, image->height, 0, 0};
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        int own[4], other[4] = {0};
        picture_premultiplied(image, x, y, own);
        if (base)
            picture_premultiplied(base, x, y, other);
        if (base ? abs(own[0] - other[0]) > 64 && own[3] == other[3] : own[3] >= 128)
            box = (extent){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1),
                           MAX(box.bottom, y + 1)};
    }
    return box;
}

static peg_image drawn(const char *project, const char *arguments) {
    expect(0, project, "pegbar render %s --size %d -o drawn.png", arguments, SIDE);
    return picture_load(path_in(project, "drawn.png"));
}

// Where the eyes are in a picture, by a second frame in which they are shut.
static extent eyes_in(const char *project, const char *model, const char *left, const char *right,
                      const char *options) {
    g_autofree char *poses = g_strdup_printf("[{}, {\"%s\": 0, \"%s\": 0}]", left, right);
    write_text(path_in(project, "blink.json"), poses);
    expect(0, project, "pegbar render '%s' %s --poses blink.json --size %d -o blink", model,
           options, SIDE);
    g_auto(peg_image) open = picture_load(path_in(project, "blink/0000.png"));
    g_auto(peg_image) shut = picture_load(path_in(project, "blink/0001.png"));
    return extent_of(&open, &shut);
}

static extent puppet_eyes(const char *project, const char *options) {
    return eyes_in(project, PUPPET, "ParamEyeLOpen", "ParamEyeROpen", options);
}

static void assert_large_and_clear(extent eyes, const char *name) {
    if (eyes.right - eyes.left < 22 || MIN(eyes.left, eyes.top) < 10 ||
        MAX(eyes.right, eyes.bottom) > SIDE - 10)
        fail_msg("%s: the eyes lie from %d, %d to %d, %d", name, eyes.left, eyes.top, eyes.right,
                 eyes.bottom);
}

static void a_face_is_closer_than_a_bust_and_both_show_the_eyes(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    extent whole = puppet_eyes(project, "");
    extent bust = puppet_eyes(project, "--fit bust");
    extent face = puppet_eyes(project, "--fit face");
    assert_large_and_clear(face, "face");
    assert_large_and_clear(bust, "bust");
    assert_true(bust.right - bust.left > whole.right - whole.left);
    assert_true(face.right - face.left > 1.3 * (bust.right - bust.left));
    assert_large_and_clear(puppet_eyes(project, "--fit face --set ParamAngleX=30"), "turned");

    // The eyes are found although the pose has them shut.
    g_auto(peg_image) shut = drawn(project, PUPPET " --fit face " SHUT);
    g_auto(peg_image) open = drawn(project, PUPPET " --fit face");
    extent blink = extent_of(&open, &shut);
    assert_in_range(blink.right - blink.left, face.right - face.left - 2,
                    face.right - face.left + 2);
}

static void every_face_of_the_corpus_is_found(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) paths = sample_paths();
    size_t faces = 0;
    for (size_t i = 0; paths[i]; i++) {
        sample subject = sample_open(paths[i]);
        bool is_new = peg_model_find_control(subject.model, "ParamEyeLOpen") != PEG_NONE;
        bool is_old = peg_model_find_control(subject.model, "PARAM_EYE_L_OPEN") != PEG_NONE;
        sample_close(&subject);
        if (!is_new && !is_old)
            continue;
        assert_large_and_clear(eyes_in(scratch_folder(), paths[i],
                                       is_new ? "ParamEyeLOpen" : "PARAM_EYE_L_OPEN",
                                       is_new ? "ParamEyeROpen" : "PARAM_EYE_R_OPEN", "--fit face"),
                               paths[i]);
        faces++;
    }
    assert_int_equal(faces, 14);
}

// Its meshes are white. `more` ends the model3.json.
static const char *write_figure(moc_rig *rig, const char *more) {
    const char *folder = scratch_folder();
    moc_rig_save(rig, path_in(folder, "m.moc3"));
    uint8_t white[4 * 4 * 4];
    picture_save(&(peg_image){4, 4, memset(white, 255, sizeof white)}, path_in(folder, "m.png"));
    g_autofree char *settings = g_strconcat(
        "{\"FileReferences\": {\"Moc\": \"m.moc3\", \"Textures\": [\"m.png\"]}", more, "}", NULL);
    write_text(path_in(folder, "m.model3.json"), settings);
    return folder;
}

static moc_rig *figure_rig(bool turns) {
    moc_rig *rig = moc_rig_new(3);
    moc_add_parameter(rig, &(moc_parameter){turns ? "PARAM_ANGLE_X" : "X", -1, 1, .rest = 0});
    moc_add_parameter(rig, &(moc_parameter){"PARAM_ANGLE_Y", -1, 1, .rest = 0});
    moc_add_mesh(
        rig, &(moc_mesh){"Pole", .box = {-0.005F, -0.3F, 0.005F, 0.4F}, .flags = MOC_DOUBLE_SIDED});
    moc_node *top = moc_add_mesh(
        rig, &(moc_mesh){"Top", .box = {-0.04F, -0.38F, 0.04F, -0.3F}, .flags = MOC_DOUBLE_SIDED,
                         .axes = {{turns ? "PARAM_ANGLE_X" : "X", MOC_FLOATS(-1, 1)},
                                  {"PARAM_ANGLE_Y", MOC_FLOATS(-1, 1)}}});
    for (moc_form *form = top->forms; form < top->forms + top->form_count; form++) {
        for (size_t i = 0; i < 2 * top->point_count; i++)
            form->points[i / 2][i % 2] += 0.02F * form->at[i % 2];
    }
    return rig;
}

static int solid_width(const char *project, const char *arguments) {
    g_auto(peg_image) image = drawn(project, arguments);
    extent box = extent_of(&image, NULL);
    return box.right - box.left;
}

static void other_clues_serve_without_eyes_and_none_is_told(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rigid = figure_rig(false);
    g_autoptr(moc_rig) turning = figure_rig(true);
    const char *hit_area = ", \"HitAreas\": [{\"Id\": \"Top\", \"Name\": \"Head\"}]";
    assert_in_range(solid_width(write_figure(rigid, hit_area), ". --fit face"), 50, 85);
    assert_in_range(solid_width(write_figure(turning, ""), ". --fit face"), 50, 85);

    const char *faceless = write_figure(rigid, "");
    assert_in_range(solid_width(faceless, ". --fit face"), 8, 11);
    const char *const commands[] = {"render . -o a.png", "sheet . -o a.png",
                                    "sheet . --library -o a.png", "sheet . --thumbnails -o out"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(expect(0, faceless, "pegbar %s --fit bust --size 8", commands[i]).err,
                        "no face was found");
    assert_contains(expect(0, faceless, "pegbar run . --fit face --size 8 --update").out,
                    "no face was found");
}

static void a_head_bone_keeps_its_place_from_every_side(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(source_path("cases/jmx"), path_in(project, "game"));
    write_text(path_in(project, "turn.json"), "[{\"yaw\": 0}, {\"yaw\": 90}, {\"yaw\": 180}]");
    const char *const fits[] = {"--fit face", "--focus Head"};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(fits); i++) {
        if (i % 3 == 0)
            expect(0, project,
                   "pegbar render game/Data/compound/made/knight.cpd %s --poses turn.json --size "
                   "%d -o turn",
                   fits[i / 3], SIDE);
        g_auto(peg_image) image = picture_load(path_in(project, "turn/%04zu.png", i % 3));
        // Above the shoulders there is only the head.
        image.height = SIDE / 2;
        extent head = extent_of(&image, NULL);
        assert_in_range(head.top, 3, 25);
        assert_in_range(head.right - head.left, 45, 90);
        assert_in_range(head.left + head.right, SIDE - 12, SIDE + 12);
    }
}

static void focus_frames_what_it_names(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    extent by_part = puppet_eyes(project, "--focus PartEyes");
    assert_in_range(by_part.right - by_part.left, 65, 90);
    extent by_meshes = puppet_eyes(project, "--focus 'Lashes?' --focus 'EyeWhite*'");
    assert_in_range(by_meshes.right - by_meshes.left, 70, 90);
    g_auto(peg_image) by_id = drawn(project, PUPPET " --focus PartHandOpen");
    g_auto(peg_image) by_name = drawn(project, PUPPET " --focus 'Open hand'");
    assert_true(picture_equals(&by_id, &by_name));
    assert_contains(expect(2, project, "pegbar render " PUPPET " --focus Wing -o a.png").err,
                    "\"Wing\" matches no part");
    assert_contains(expect(0, project, "pegbar sheet lib --library --focus Wing -o a.png").err,
                    "nothing matches the focus");
}

static void a_lone_pose_is_compared_with_rest(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    extent eyes = puppet_eyes(project, "--fit changes");
    assert_in_range(eyes.right - eyes.left, 55, 75);
    g_auto(peg_image) shut = picture_load(path_in(project, "blink/0001.png"));
    g_auto(peg_image) alone = drawn(project, PUPPET " --fit changes " SHUT);
    assert_true(picture_compare(&shut, &alone).mean < 8);
}

static void goldens_take_faces_and_keep_their_camera(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *manifest = path_in(project, "pegbar.yaml");
    write_text(manifest, "defaults: {size: 100, focus: [PartEyes]}\nsuites:\n- models: lib\n"
                         "  cases: [{case: rest, fit: face}, {name: eyes, set: {ParamEars: 0}}]\n");
    expect(0, project, "pegbar run --update && pegbar run");
    const char *const pairs[][2] = {{"rest", "--fit face"}, {"eyes", "--focus PartEyes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        expect(0, project,
               "pegbar render " PUPPET " %s --size 100 -o a.png && "
               "cmp a.png goldens/lib/puppet/*/%s.0.*.png",
               pairs[i][1], pairs[i][0]);
    edit_text(manifest, "[PartEyes]", "PartMouth");
    assert_contains(expect(1, project, "pegbar run").out, "focus=PartMouth");
    edit_text(manifest, "fit: face", "fit: face, focus: Nose");
    assert_contains(expect(2, project, "pegbar run").err, "focus does not go with fit");
}

static bool sheets_are_alike(const char *project, const char *first, const char *second) {
    const char *command = "pegbar sheet lib --size 40 --expressions";
    expect(0, project, "%s %s -o a.png && %s %s -o b.png", command, first, command, second);
    return shell(project, "cmp a.png b.png").status == 0;
}

static void expressions_get_the_face_if_that_is_what_changes(G_GNUC_UNUSED void **state) {
    const char *project = puppet_project();
    const char *pout = path_in(project, "lib/puppet/expressions/pout.exp3.json");
    write_text(path_in(project, "lib/puppet/expressions/happy.exp3.json"),
               "{\"Parameters\": [{\"Id\": \"ParamMouthOpenY\", \"Value\": 1}]}");
    write_text(pout, "{\"Parameters\": [{\"Id\": \"ParamEyeLOpen\", \"Value\": -1}]}");
    assert_true(sheets_are_alike(project, "", "--fit face"));
    edit_text(pout, "ParamEyeLOpen", "ParamTail");
    assert_true(sheets_are_alike(project, "", "--fit content"));
}

static int thumbnail_height(const char *project) {
    expect(0, project, "pegbar sheet . --thumbnails --size %d -o out && mv out/*.png t.png", SIDE);
    g_auto(peg_image) image = picture_load(path_in(project, "t.png"));
    extent box = extent_of(&image, NULL);
    return box.bottom - box.top;
}

static const char *figure_with_petal(float x) {
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_mesh(rig,
                 &(moc_mesh){"Body", .box = {0, -0.2F, 0.5F, 0.3F}, .flags = MOC_DOUBLE_SIDED});
    moc_add_mesh(rig,
                 &(moc_mesh){"Petal", .box = {x, 0, x + 0.08F, 0.1F}, .flags = MOC_DOUBLE_SIDED});
    return write_figure(rig, "");
}

static void only_what_lies_far_outside_the_canvas_is_left_out(G_GNUC_UNUSED void **state) {
    assert_in_range(thumbnail_height(figure_with_petal(9)), 88, 93);
    assert_in_range(thumbnail_height(figure_with_petal(0.5F)), 76, 81);
}

static void a_model_that_is_blank_at_rest_shows_a_frame_of_its_motion(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_parameter(rig, &(moc_parameter){"Appear", 0, 1, .rest = 0});
    moc_add_mesh(
        rig, &(moc_mesh){"Body", .axes = {{"Appear", MOC_FLOATS(0, 1)}}, .flags = MOC_DOUBLE_SIDED})
        ->forms[0]
        .opacity = 0;
    const char *project = write_figure(rig, "");
    assert_true(thumbnail_height(project) < 0);
    write_text(path_in(project, "enter.motion3.json"),
               "{\"Meta\": {\"Duration\": 4}, \"Curves\": [{\"Target\": \"Parameter\", \"Id\": "
               "\"Appear\", \"Segments\": [0, 0, 0, 2, 1, 0, 4, 0]}]}");
    assert_in_range(thumbnail_height(project), 88, 93);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_is_closer_than_a_bust_and_both_show_the_eyes),
        cmocka_unit_test(every_face_of_the_corpus_is_found),
        cmocka_unit_test(other_clues_serve_without_eyes_and_none_is_told),
        cmocka_unit_test(a_head_bone_keeps_its_place_from_every_side),
        cmocka_unit_test(focus_frames_what_it_names),
        cmocka_unit_test(a_lone_pose_is_compared_with_rest),
        cmocka_unit_test(goldens_take_faces_and_keep_their_camera),
        cmocka_unit_test(expressions_get_the_face_if_that_is_what_changes),
        cmocka_unit_test(only_what_lies_far_outside_the_canvas_is_left_out),
        cmocka_unit_test(a_model_that_is_blank_at_rest_shows_a_frame_of_its_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
