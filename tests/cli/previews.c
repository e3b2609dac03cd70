// The close-up of each kind of visible cause, and how previews are spent.
#include "common/files.h"
#include "common/text.h"
#include "support/blame_project.h"
#include "support/library.h"
#include "support/pictures.h"
#include "support/puppet/puppet.h"

static moc_node *mesh_of(const moc_rig *rig, const char *id) {
    return moc_find_node(rig, MOC_NODE_MESH, id);
}

static picture_gap gap_of(const char *project, const json_object *pair) {
    peg_image before = picture_load(path_in(project, "pegbar-out/%s", js_text(pair, "golden")));
    peg_image after = picture_load(path_in(project, "pegbar-out/%s", js_text(pair, "actual")));
    picture_gap gap = picture_compare(&before, &after);
    peg_image_free(&before);
    peg_image_free(&after);
    return gap;
}

// In a row of the last run: the close-up of the cause with this object, after `skipped` others.
static json_object *close_up_in(const char *project, const char *case_name, const char *object,
                                size_t skipped) {
    json_object *row = find_row(last_rows(project), "", case_name);
    for (size_t i = 0; i < js_length(js_get(row, "previews")); i++) {
        json_object *preview = js_at(js_get(row, "previews"), i);
        const json_object *cause = js_at(js_get(row, "causes"), js_count(preview, "cause"));
        if (js_get(preview, "cause") && js_is(cause, "object", object) && skipped-- == 0)
            return preview;
    }
    fail_msg("no close-up of %s in %s", object, js_line(row));
    return NULL;
}

static json_object *plain_close_up(const char *project, const char *case_name, const char *object,
                                   const char *source) {
    json_object *preview = close_up_in(project, case_name, object, 0);
    assert_string_equal(js_text(preview, "golden_from"), source);
    assert_in_range(gap_of(project, preview).over_16, 100, G_MAXINT);
    return preview;
}

static const char *failed_with(const moc_rig *rig) {
    const char *project = blame_puppet();
    blame_save_rig(project, rig);
    expect(1, project, "pegbar run");
    return project;
}

// At the suite's size of 96, the nose moves by a fifth of a pixel.
static void each_cause_has_its_own_pose_and_outline(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_find_node(rig, MOC_NODE_ROTATION, "Elbow")->forms[1].angle += 20;
    moc_node *nose = mesh_of(rig, "Nose");
    for (size_t i = 0; i < nose->point_count; i++)
        nose->forms[0].points[i][0] += 0.006F;
    const char *project = failed_with(rig);
    json_object *arm = plain_close_up(project, "values", "Elbow", "vertices");
    json_object *face = plain_close_up(project, "values", "Nose", "vertices");
    assert_string_equal(js_line(js_get(arm, "pose")), "{\"ParamArmR\":1}");
    assert_null(js_get(js_get(face, "pose"), "ParamArmR"));
    assert_false(js_flag(face, "alone"));
    assert_string_not_equal(read_text(path_in(project, "pegbar-out/%s", js_text(arm, "outline"))),
                            read_text(path_in(project, "pegbar-out/%s", js_text(face, "outline"))));
}

static void a_suite_without_pictures_has_a_before(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: lib, cases: [keys]}]");
    write_library(path_in(project, "lib"), 1, 0.1F);
    expect(0, project, "pegbar run --update");
    write_library(path_in(project, "lib"), 1, 0.2F);
    expect(1, project, "pegbar run");
    plain_close_up(project, "keys", "m0", "vertices");
}

static void a_covered_mesh_is_shown_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    mesh_of(rig, "Nose")->forms[0].order = 0;
    const char *project = failed_with(rig);
    assert_false(js_flag(plain_close_up(project, "values", "Nose", "vertices"), "alone"));
    expect(0, project, "pegbar accept");
    mesh_of(rig, "Nose")->forms[0].opacity = 0.3F;
    blame_save_rig(project, rig);
    expect(1, project, "pegbar run");
    assert_true(js_flag(plain_close_up(project, "values", "Nose", "vertices"), "alone"));
}

static void shift(moc_node *mesh, float by) {
    for (size_t i = 0; i < mesh->form_count * mesh->point_count; i++)
        mesh->forms[i / mesh->point_count].points[i % mesh->point_count][0] += by;
}

static void a_mesh_that_is_clipped_away_is_shown_as_a_shape(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    shift(mesh_of(rig, "IrisL"), 0.3F);
    const char *project = failed_with(rig);
    assert_false(js_flag(plain_close_up(project, "values", "IrisL", "vertices"), "shapes"));
    expect(0, project, "pegbar accept");
    shift(mesh_of(rig, "IrisL"), 0.05F);
    blame_save_rig(project, rig);
    expect(1, project, "pegbar run");
    assert_true(js_flag(plain_close_up(project, "values", "IrisL", "vertices"), "shapes"));
}

// The cases that keep only pictures then differ where the mesh no longer is.
static void a_mesh_that_leaves_the_picture_is_the_only_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    const char *project = blame_puppet();
    write_text(path_in(project, "pegbar.yaml"),
               "suites: [{models: lib, size: 96, cases: [default, {name: seen, set: "
               "{ParamAngleX: 5}, check: pixels}]}]");
    expect(0, project, "pegbar run --update");
    shift(mesh_of(rig, "Ground"), 50);
    blame_save_rig(project, rig);
    blame_only(project, "geometry", "Ground", "Ground in Body moves *");
}

static void a_faint_change_is_also_exaggerated_and_says_so(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    mesh_of(rig, "Coat")->forms[0].multiply[1] = 0.96F;
    const char *project = failed_with(rig);
    json_object *true_pair = close_up_in(project, "values", "Coat", 0);
    assert_null(js_get(true_pair, "gain"));
    assert_in_range(gap_of(project, true_pair).worst, 1, 11);
    json_object *exaggerated = close_up_in(project, "values", "Coat", 1);
    assert_in_range(js_count(exaggerated, "gain"), 4, 48);
    assert_in_range(gap_of(project, exaggerated).over_16, 100, G_MAXINT);
}

static json_object *own_close_up(const char *project) {
    const json_object *rows = last_rows(project);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *previews = js_get(js_at(rows, i), "previews");
        for (size_t k = 0; k < js_length(previews); k++) {
            if (js_get(js_at(previews, k), "cause") && !js_get(js_at(previews, k), "case"))
                return js_at(previews, k);
        }
    }
    fail_msg("no close-up");
    return NULL;
}

static void a_repaint_shows_its_art_and_its_place(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    const moc_node *coat = mesh_of(rig, "Coat");
    const float *middle = coat->mesh.uvs.values + coat->point_count / 2 * 2;
    const char *project = blame_puppet();
    repaint_patch(path_in(project, "lib/puppet.png"), middle[0], middle[1], 48);
    expect(1, project, "pegbar run");
    plain_close_up(project, "textures", "puppet.png", "picture");
    const json_object *art = js_at(js_get(own_close_up(project), "art"), 0);
    assert_string_equal(js_text(art, "mesh"), "Coat");
    assert_in_range(gap_of(project, art).over_16, 9, 25);
    const json_object *box = js_get(art, "box");
    for (size_t axis = 0; axis < 2; axis++) {
        int at = (int)(middle[axis] * (float)js_count(art, axis ? "height" : "width"));
        assert_in_range(at, json_object_get_int(js_at(box, axis)),
                        json_object_get_int(js_at(box, 2 + axis)));
    }
    // It is published, so it must be no copy of the texture.
    peg_image atlas = picture_load(path_in(project, "pegbar-out/%s", js_text(art, "atlas")));
    assert_in_range(atlas.width, 16, js_count(art, "width") / PEG_CELL_SIDE + 1);
    peg_image_free(&atlas);

    expect(1, project, "pegbar diff '%s' lib --size 96", source_path("cases/puppet"));
    plain_close_up(project, "textures", "puppet.png", "model");
}

static void a_removed_mesh_is_shown_where_it_was(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    g_ptr_array_remove(rig->nodes, mesh_of(rig, "Tail"));
    const char *project = failed_with(rig);
    json_object *preview = plain_close_up(project, "values", "Tail", "picture");
    assert_true(
        text_matches("*#00b7ff*d=\"M*#ff2d7a*d=\"\"*",
                     read_text(path_in(project, "pegbar-out/%s", js_text(preview, "outline")))));
    expect(1, project, "pegbar diff '%s' lib --size 96", source_path("cases/puppet"));
    plain_close_up(project, "values", "Tail", "model");
}

static void physics_has_stills_curves_and_a_playback(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    edit_text(path_in(project, "lib/puppet.physics3.json"), "\"Scale\": 4", "\"Scale\": -4");
    expect(1, project, "pegbar run");
    const json_object *preview = own_close_up(project);
    assert_string_equal(js_text(preview, "golden_from"), "trace");
    assert_in_range(gap_of(project, preview).over_16, 100, G_MAXINT);
    const json_object *playback = js_get(preview, "playback");
    assert_in_range(gap_of(project, playback).over_16, 100, G_MAXINT);
    assert_contains(js_line(js_get(playback, "seconds")), js_line(js_get(preview, "time")));
    const json_object *curve = js_at(js_get(js_get(preview, "curves"), "channels"), 0);
    assert_false(json_object_equal(js_get(curve, "golden"), js_get(curve, "actual")));
}

static void many_failing_cases_share_a_few_drawings(G_GNUC_UNUSED void **state) {
    enum { CASES = 40 };
    const char *project = scratch_folder();
    g_autoptr(GString) manifest = g_string_new("suites: [{models: lib, size: 32, cases: [");
    for (int i = 0; i < CASES; i++)
        g_string_append_printf(manifest, "{name: c%d, set: {Slide: 0.%d}}, ", i, 50 + i);
    write_text(path_in(project, "pegbar.yaml"), g_string_append(manifest, "rest]}]")->str);
    write_library(path_in(project, "lib"), 1, 0.1F);
    expect(0, project, "pegbar run --update");
    write_library(path_in(project, "lib"), 1, 0.5F);
    expect(1, project, "pegbar run");
    assert_string_equal(expect(0, project, "find pegbar-out -name '*.diff.png' | wc -l").out,
                        "5\n");
    for (int i = 0; i < CASES; i++) {
        g_autofree char *name = g_strdup_printf("c%d", i);
        const json_object *row = find_row(last_rows(project), "", name);
        assert_true(gap_of(project, js_at(js_get(row, "previews"), 0)).over_16 > 0);
        plain_close_up(project, name, "m0", "vertices");
    }
}

static void write_motions(const char *project, int count, float end) {
    for (int i = 0; i < count; i++) {
        g_autofree char *text = g_strdup_printf(
            "{\"Version\": 3, \"Meta\": {\"Duration\": 1, \"Fps\": 30}, \"Curves\": [{\"Target\": "
            "\"Parameter\", \"Id\": \"ParamAngleX\", \"Segments\": [0, 0, 0, 1, %g\n]}]}",
            end + (float)i * end);
        write_text(path_in(project, "lib/motions/m%d.motion3.json", i), text);
    }
}

static void a_model_reworked_all_over_still_shows_every_cause(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    write_motions(project, 4, 5);
    expect(0, project, "pegbar run --update");
    write_motions(project, 4, -5);
    g_autoptr(moc_rig) rig = puppet_rig();
    static const char *const ids[] = {"Nose", "Tail", "Face"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        mesh_of(rig, ids[i])->forms[0].points[0][0] += 0.05F;
        mesh_of(rig, ids[i])->forms[0].opacity /= 2;
    }
    blame_save_rig(project, rig);
    expect(1, project, "pegbar run");
    size_t visible = 0, pairs = 0, playbacks = 0, plots = 0;
    const json_object *groups = js_get(last_summary(project), "groups");
    for (size_t i = 0; i < js_length(groups); i++)
        visible += js_is(js_at(groups, i), "visibility", "visible");
    const json_object *rows = last_rows(project);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *previews = js_get(js_at(rows, i), "previews");
        for (size_t k = 0; k < js_length(previews); k++) {
            const json_object *one = js_at(previews, k);
            pairs +=
                js_get(one, "cause") && !js_get(one, "case") && gap_of(project, one).over_16 >= 100;
            playbacks += js_get(one, "playback") != NULL;
            plots += js_get(one, "curves") != NULL;
        }
    }
    assert_in_range(visible, 9, 20);
    assert_int_equal(pairs, visible);
    assert_int_equal(plots, 4);
    assert_int_equal(playbacks, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_has_its_own_pose_and_outline),
        cmocka_unit_test(a_suite_without_pictures_has_a_before),
        cmocka_unit_test(a_covered_mesh_is_shown_alone),
        cmocka_unit_test(a_faint_change_is_also_exaggerated_and_says_so),
        cmocka_unit_test(a_repaint_shows_its_art_and_its_place),
        cmocka_unit_test(a_removed_mesh_is_shown_where_it_was),
        cmocka_unit_test(physics_has_stills_curves_and_a_playback),
        cmocka_unit_test(many_failing_cases_share_a_few_drawings),
        cmocka_unit_test(a_mesh_that_is_clipped_away_is_shown_as_a_shape),
        cmocka_unit_test(a_mesh_that_leaves_the_picture_is_the_only_cause),
        cmocka_unit_test(a_model_reworked_all_over_still_shows_every_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
