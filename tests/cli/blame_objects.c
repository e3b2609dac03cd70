// Edits to the objects and the texture of the sample puppet, and what is blamed for them.
#include "support/blame_project.h"
#include "support/puppet/puppet.h"

static moc_node *mesh_of(const moc_rig *rig, const char *id) {
    return moc_find_node(rig, MOC_NODE_MESH, id);
}

static const char *project_with(const moc_rig *rig) {
    const char *project = blame_puppet();
    blame_save_rig(project, rig);
    return project;
}

static void each_link_of_a_chain_answers_for_itself(G_GNUC_UNUSED void **state) {
    static const char *const links[][2] = {
        {"Shoulder", "Shoulder in Waving arm moves 4 drawables by up to * px at ParamArmR=1"},
        {"Elbow", "Elbow in Waving arm moves 4 drawables by up to * px at ParamArmR=1"},
        {"Wrist", "Wrist in Waving arm moves 2 drawables by up to * px at ParamArmR=1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        g_autoptr(moc_rig) rig = puppet_rig();
        moc_find_node(rig, MOC_NODE_ROTATION, links[i][0])->forms[1].angle += 5;
        json_object *group = blame_only(project_with(rig), "geometry", links[i][0], links[i][1]);
        assert_string_equal(js_line(js_get(js_get(group, "cause"), "pose")), "{\"ParamArmR\":1}");
        assert_true(js_count(group, "cases") > 3);
    }
}

static void causes_rank_by_how_plainly_they_show(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    mesh_of(rig, "Ground")->forms[0].points[0][0] += 20 / rig->canvas.pixels_per_unit;
    moc_node *coat = mesh_of(rig, "Coat");
    for (size_t i = 0; i < coat->point_count; i++)
        coat->forms[0].points[i][0] += 0.0005F; // of a warp 800 px wide
    mesh_of(rig, "Ground")->forms[0].order -= 1;
    json_object *groups = blame_groups(project_with(rig), 3);
    assert_group(js_at(groups, 0), "geometry", "Ground",
                 "Ground in Body moves 1 drawable by up to 20 px at rest");
    assert_group(js_at(groups, 1), "geometry", "Coat",
                 "Coat in Body moves 1 drawable by up to 0.38 px at rest");
    assert_group(js_at(groups, 2), "order", "Ground",
                 "* changed its draw order, where no checked pose shows it");
    static const char *const ranks[] = {"visible", "subpixel", "data"};
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++)
        assert_string_equal(js_text(js_at(groups, i), "visibility"), ranks[i]);
}

static void opacity_and_order_are_told_with_their_pose(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) faded = puppet_rig();
    mesh_of(faded, "Tail")->forms[0].opacity = 0.5F;
    blame_only(
        project_with(faded), "appearance", "Tail",
        "Tail in Body changes the opacity or colour of 1 drawable by up to 0.5 at ParamTail=-1");
    g_autoptr(moc_rig) sunk = puppet_rig();
    mesh_of(sunk, "Nose")->forms[0].order = 0;
    blame_only(project_with(sunk), "order", "Nose", "Nose in Face restacks 1 drawable at rest");
}

static void a_change_that_no_picture_shows_is_caught(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    mesh_of(rig, "Nose")->mesh.flags ^= MOC_DOUBLE_SIDED;
    const char *project = project_with(rig);
    json_object *group =
        blame_only(project, "appearance", "Nose", "mesh Nose in Face changed its culling, *");
    assert_string_equal(js_text(group, "visibility"), "data");
    assert_changed(project, "textures values");
}

static void a_repaint_names_the_drawables_under_it(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    const moc_node *coat = mesh_of(rig, "Coat");
    const float *middle = coat->mesh.uvs.values + coat->point_count / 2 * 2;
    const char *project = blame_puppet();
    repaint_patch(path_in(project, "lib/puppet.png"), middle[0], middle[1], 24);
    blame_only(project, "texture", "puppet.png",
               "puppet.png was repainted under Coat, by up to */255");
}

static void moved_uvs_blame_the_mesh_and_not_the_texture(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    ((float *)mesh_of(rig, "Coat")->mesh.uvs.values)[14] += 0.02F;
    blame_only(project_with(rig), "texture", "Coat",
               "mesh Coat in Body changed its UVs, and its art by up to */255");
}

// Each keyform gains a vertex, which no triangle uses.
static void add_vertex(moc_rig *rig, moc_node *mesh) {
    size_t bytes = mesh->point_count++ * sizeof(float[2]);
    for (size_t k = 0; k < mesh->form_count; k++)
        mesh->forms[k].points = memcpy(ARENA_NEW(&rig->memory, float, 2 * mesh->point_count),
                                       mesh->forms[k].points, bytes);
    mesh->mesh.uvs = (moc_floats){
        memcpy(ARENA_NEW(&rig->memory, float, 2 * mesh->point_count), mesh->mesh.uvs.values, bytes),
        2 * mesh->point_count};
}

static void a_remeshed_drawable_is_judged_by_its_pixels(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *coat = mesh_of(rig, "Coat");
    add_vertex(rig, coat);
    json_object *group =
        blame_only(project_with(rig), "topology", "Coat",
                   "mesh Coat in Body was remeshed, where no checked pose shows it");
    assert_string_equal(js_text(group, "visibility"), "data");
    coat->forms[0].points[7][0] += 0.05F;
    group = blame_only(project_with(rig), "topology", "Coat",
                       "mesh Coat in Body was remeshed; * pixels changed at rest");
    assert_string_equal(js_text(group, "visibility"), "visible");
}

static void drawables_reordered_in_the_file_are_one_cause_in_the_data(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *ground = mesh_of(rig, "Ground");
    assert_true(g_ptr_array_remove(rig->nodes, ground));
    g_ptr_array_add(rig->nodes, ground);
    const char *project = project_with(rig);
    json_object *group =
        blame_only(project, "order", "", "the meshes of puppet.moc3 lie in another order");
    assert_string_equal(js_text(group, "visibility"), "data");
    assert_changed(project, "values");
}

static void a_drawable_that_comes_goes_or_is_renamed_is_one_cause(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = puppet_rig();
    moc_node *nose = mesh_of(rig, "Nose");
    nose->id = nose->mesh.id = "Snout";
    blame_only(project_with(rig), "removed", "Nose", "mesh Nose was renamed to Snout");
    assert_true(g_ptr_array_remove(rig->nodes, nose));
    blame_only(project_with(rig), "removed", "Nose", "mesh Nose in Face was removed");
    g_autoptr(moc_rig) more = puppet_rig();
    moc_add_mesh(more, &(moc_mesh){"Badge", .box = {0, 0, 0.2F, 0.2F}});
    blame_only(project_with(more), "added", "Badge", "*Badge* was added*");
}

static void a_renamed_part_or_mask_accuses_nothing_that_refers_to_it(G_GNUC_UNUSED void **state) {
    static const struct {
        moc_slot column;
        const char *id;
    } renames[] = {{MOC_SLOT_PART_ID, "PartEyes"}, {MOC_SLOT_MESH_ID, "Face"}};
    for (size_t i = 0; i < G_N_ELEMENTS(renames); i++) {
        const char *project = blame_puppet();
        const char *path = path_in(project, "lib/puppet.moc3");
        g_autoptr(moc_tables) tables = moc_tables_load(path);
        moc_tables_set_id(tables, renames[i].column,
                          moc_tables_find(tables, renames[i].column, renames[i].id), "Other");
        moc_tables_save(tables, path);
        blame_only(project, "removed", renames[i].id, "* was renamed to Other");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_link_of_a_chain_answers_for_itself),
        cmocka_unit_test(causes_rank_by_how_plainly_they_show),
        cmocka_unit_test(opacity_and_order_are_told_with_their_pose),
        cmocka_unit_test(a_change_that_no_picture_shows_is_caught),
        cmocka_unit_test(a_repaint_names_the_drawables_under_it),
        cmocka_unit_test(moved_uvs_blame_the_mesh_and_not_the_texture),
        cmocka_unit_test(a_remeshed_drawable_is_judged_by_its_pixels),
        cmocka_unit_test(drawables_reordered_in_the_file_are_one_cause_in_the_data),
        cmocka_unit_test(a_drawable_that_comes_goes_or_is_renamed_is_one_cause),
        cmocka_unit_test(a_renamed_part_or_mask_accuses_nothing_that_refers_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
