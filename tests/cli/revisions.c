// Re-exports: routine edits alone, with a slip hidden among them, and real ones.
#include "support/blame_project.h"
#include "support/puppet/puppet.h"
#include "support/routine.h"

// A renamed motion also leaves a new case and an orphan, which are no causes.
static GPtrArray *list_causes(const char *project, const char *command) {
    expect(1, project, "%s", command);
    GPtrArray *causes = g_ptr_array_new();
    const json_object *groups = js_get(last_summary(project), "groups");
    for (size_t i = 0; i < js_length(groups); i++) {
        assert_false(js_is(js_at(groups, i), "outcome", "error"));
        if (js_is(js_at(groups, i), "outcome", "changed"))
            g_ptr_array_add(causes, js_get(js_at(groups, i), "cause"));
    }
    return causes;
}

// With NULL, every edit but the resize, which is visible by itself.
static GHashTable *export_again(const char *project, const routine_edit *only) {
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    reexport job = {path_in(project, "lib"), random, g_hash_table_new(g_str_hash, g_str_equal)};
    for (const routine_edit *one = routine_edits; one->name; one++) {
        if (only ? one == only : one->apply != routine_resize)
            one->apply(&job);
    }
    return job.new_ids;
}

static void each_routine_edit_is_a_few_causes_that_do_not_show(G_GNUC_UNUSED void **state) {
    for (const routine_edit *one = routine_edits; one->name; one++) {
        const char *project = blame_puppet();
        g_hash_table_unref(export_again(project, one));
        g_autoptr(GPtrArray) causes = list_causes(project, "pegbar run");
        assert_in_range(causes->len, 1, 3);
        for (guint i = 0; one->apply != routine_resize && i < causes->len; i++) {
            if (js_is(causes->pdata[i], "visibility", "visible"))
                fail_msg("%s: %s", one->name, js_text(causes->pdata[i], "message"));
        }
    }
}

// Returns the first cause, which must be the only visible one.
static json_object *find_slip(const char *project, const char *id, const char **new_id) {
    g_autoptr(GHashTable) new_ids = export_again(project, NULL);
    *new_id = kept_text(g_hash_table_contains(new_ids, id) ? g_hash_table_lookup(new_ids, id) : id);
    g_autoptr(GPtrArray) causes = list_causes(project, "pegbar run");
    assert_in_range(causes->len, 2, 10);
    assert_string_equal(js_text(causes->pdata[0], "visibility"), "visible");
    assert_string_not_equal(js_text(causes->pdata[1], "visibility"), "visible");
    return causes->pdata[0];
}

static void a_moved_keyform_stands_out_from_a_whole_export(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    const char *id = NULL;
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_find_node(rig, MOC_NODE_MESH, "Ground")->forms[0].points[0][0] +=
        5 / rig->canvas.pixels_per_unit;
    blame_save_rig(project, rig);
    json_object *slip = find_slip(project, "Ground", &id);
    assert_string_equal(js_text(slip, "object"), id);
    assert_contains(js_text(slip, "message"), "by up to 5 px");
}

static void a_repainted_patch_stands_out_from_a_whole_export(G_GNUC_UNUSED void **state) {
    const char *project = blame_puppet();
    const char *id = NULL;
    g_autoptr(moc_rig) rig = puppet_rig();
    const moc_node *coat = moc_find_node(rig, MOC_NODE_MESH, "Coat");
    const float *middle = coat->mesh.uvs.values + coat->point_count / 2 * 2;
    repaint_patch(path_in(project, "lib/puppet.png"), middle[0], middle[1], 24);
    json_object *drawables = js_get(find_slip(project, "Coat", &id), "drawables");
    assert_int_equal(js_length(drawables), 1);
    assert_string_equal(js_string(js_at(drawables, 0)), id);
}

// The point lies at 0.6 s, and the middle frame does not show it.
static void a_motion_is_ranked_by_its_worst_frame(G_GNUC_UNUSED void **state) {
    static const struct {
        double change;
        const char *rank;
    } edits[] = {{3, "visible"}, {0.03, "subpixel"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        const char *project = blame_puppet();
        const char *path = path_in(project, "lib/motions/idle.motion3.json");
        json_object *motion = parse_json(read_text(path));
        json_object *point = NULL;
        for (size_t k = 0; !point; k++) {
            json_object *curve = js_at(js_get(motion, "Curves"), k);
            point = js_is(curve, "Id", "ParamAngleY") ? js_get(curve, "Segments") : NULL;
        }
        json_object_array_put_idx(
            point, 8,
            json_object_new_double(json_object_get_double(js_at(point, 8)) + edits[i].change));
        write_text(path, js_pretty(motion));
        json_object *group = blame_only(project, "animation", "ParamAngleY", "* px at 0.6* s");
        assert_string_equal(js_text(group, "visibility"), edits[i].rank);
    }
}

static void a_real_revision_that_only_renames_is_told_as_that(G_GNUC_UNUSED void **state) {
    const char *pair = shared_path("corpus/live2d-revisions/Mao");
    g_autofree char *command =
        g_strdup_printf("pegbar diff '%s/old' '%s/new' --size 32", pair, pair);
    g_autoptr(GPtrArray) causes = list_causes(scratch_folder(), command);
    assert_int_equal(causes->len, 1);
    assert_true(g_str_has_suffix(js_text(causes->pdata[0], "message"), " were renamed"));
}

// Its expressions and motions have each other's file names, and their entries another order.
// Its two pairs of eyes are copies, which only their deformers and parts tell apart.
static void twins_are_not_crossed_when_all_ids_change(G_GNUC_UNUSED void **state) {
    const char *project = scratch_folder();
    copy_tree(shared_path("corpus/live2d/Evelyth"), path_in(project, "lib"));
    write_text(path_in(project, "pegbar.yaml"), "suites: [{models: lib, cases: [values, keys]}]");
    expect(0, project, "pegbar run --update");
    for (const routine_edit *one = routine_edits; one->name; one++) {
        if (g_str_equal(one->name, "rounding") || g_str_equal(one->name, "rename"))
            g_hash_table_unref(export_again(project, one));
    }
    g_autoptr(GPtrArray) causes = list_causes(project, "pegbar run");
    assert_in_range(causes->len, 2, 4);
    assert_string_not_equal(js_text(causes->pdata[0], "visibility"), "visible");
}

static void files_that_were_renumbered_are_followed(G_GNUC_UNUSED void **state) {
    const char *pair = shared_path("corpus/live2d-revisions/Natori");
    const char *project = scratch_folder();
    expect(1, project, "pegbar diff '%s/old' '%s/new' --size 32", pair, pair);
    const char *groups = js_line(js_get(last_summary(project), "groups"));
    assert_contains(groups, "exp/exp_04.exp3.json was renamed to exp/Angry.exp3.json");
    assert_contains(groups, "exp/exp_02.exp3.json was renamed to exp/exp_01.exp3.json");
    assert_contains(groups, "mtn_01.motion3.json was renamed to motions/mtn_00.motion3.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_routine_edit_is_a_few_causes_that_do_not_show),
        cmocka_unit_test(a_moved_keyform_stands_out_from_a_whole_export),
        cmocka_unit_test(a_repainted_patch_stands_out_from_a_whole_export),
        cmocka_unit_test(a_motion_is_ranked_by_its_worst_frame),
        cmocka_unit_test(a_real_revision_that_only_renames_is_told_as_that),
        cmocka_unit_test(files_that_were_renumbered_are_followed),
        cmocka_unit_test(twins_are_not_crossed_when_all_ids_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
