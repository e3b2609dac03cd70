// What blame and coverage rest on: digests, reach and key poses. Also cameras and profiles.
#include "support/live2d_corpus.h"
#include "support/random_rig.h"

static peg_model *load_rig(const moc_rig *rig) {
    const char *path = path_in(scratch_folder(), "rig.moc3");
    moc_rig_save(rig, path);
    return live2d_load(path);
}

static size_t find_object(const peg_model *model, const char *kind, const char *id) {
    for (size_t i = 0; i < peg_model_get_info(model)->object_count; i++) {
        const peg_object *object = peg_model_object(model, i);
        if (g_str_equal(object->kind, kind) && g_str_equal(object->id, id))
            return i;
    }
    fail_msg("no %s %s", kind, id);
    return PEG_NONE;
}

// Lists "id:aspect" for each digest that differs.
static char *changed_digests(const peg_model *before, const peg_model *after) {
    static const char *const ASPECTS[] = {"geometry",   "topology", "texture",
                                          "appearance", "order",    "animation"};
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < peg_model_get_info(before)->object_count; i++) {
        const peg_object *old = peg_model_object(before, i);
        const peg_object *new = peg_model_object(after, find_object(after, old->kind, old->id));
        for (size_t a = 0; a < PEG_ASPECT_COUNT; a++) {
            if (old->digests[a] != new->digests[a])
                g_string_append_printf(text, "%s%s:%s", text->len ? " " : "", old->id, ASPECTS[a]);
        }
    }
    return g_string_free(text, FALSE);
}

// Hand exists only while Show is near 1, and Arm is transparent until Fade rises. Smile is held
// back until Open rises. `reversed` changes nothing but the order in the file.
static moc_rig *small_rig(bool reversed) {
    moc_rig *rig = moc_rig_new(5);
    const char *parameters[] = {"Turn", "Show", "Fade", "Open", "Smile"};
    for (size_t i = 0; i < 5; i++) {
        size_t k = reversed ? 4 - i : i;
        moc_add_parameter(rig, &(moc_parameter){parameters[k], 0, 1, .blend_shape = k == 4});
    }
    moc_add_part(rig, &(moc_part){.id = "Body"});
    moc_add_warp(rig, &(moc_warp){"Arm", .axes = {{"Fade", MOC_FLOATS(0, 1)}}})->forms[0].opacity =
        0;
    moc_add_rotation(rig,
                     &(moc_rotation){"Wrist", "Arm", .axes = {{"Turn", MOC_FLOATS(0, 0.5F, 1)}}});
    const moc_mesh meshes[] = {{"Hand", "Wrist", "Body", .axes = {{"Show", MOC_FLOATS(0.9F, 1)}}},
                               {"Cuff", .box = {-0.5F, 0, 0, 0.25F}},
                               {"Face", .box = {0, -0.75F, 0.5F, 0}}};
    for (size_t i = 0; i < 3; i++)
        moc_add_mesh(rig, &meshes[reversed ? 2 - i : i]);
    moc_add_mesh(rig, &(moc_mesh){.id = "Tattoo", .masks = {"Cuff"}})->forms[0].opacity = 0;
    moc_add_glue(rig, &(moc_glue){"Seam", "Hand", "Cuff", .pairs = MOC_FLOATS(0, 0.5F, 1, 0.5F)});
    moc_add_blend_shape(rig, moc_find_node(rig, MOC_NODE_MESH, "Face"),
                        &(moc_blend_shape){{"Smile", MOC_FLOATS(0, 1)},
                                           .limits = {{"Open", MOC_FLOATS(0, 0, 1, 1)}}});
    return rig;
}

static void an_edit_changes_one_aspect_of_one_object(G_GNUC_UNUSED void **state) {
    static const struct {
        moc_slot slot;
        int row;
        double value;
        const char *changed;
    } EDITS[] = {
        {MOC_SLOT_POS_VALUE, 1, 0.125, "Arm:geometry"},
        {MOC_SLOT_ROT_KF_ANGLE, 2, 5, "Wrist:geometry"},
        {MOC_SLOT_ROT_KF_FLIP_Y, 0, 1, "Wrist:geometry"},
        {MOC_SLOT_GLUE_PT_WEIGHT, 0, 0.25, "Seam:geometry"},
        {MOC_SLOT_GLUE_PT_VERTEX, 0, 2, "Seam:topology"},
        {MOC_SLOT_INDEX_VALUE, 0, 3, "Hand:topology"},
        {MOC_SLOT_UV_VALUE, 0, 0.125, "Hand:texture"},
        {MOC_SLOT_MESH_KF_OPACITY, 1, 0.5, "Hand:appearance"},
        {MOC_SLOT_MASK_MESH, 0, 2, "Tattoo:appearance"},
        {MOC_SLOT_MESH_KF_ORDER, 0, 400, "Hand:order"},
        {MOC_SLOT_PART_KF_ORDER, 0, 400, "Body:order"},
        {MOC_SLOT_LIMIT_PT_WEIGHT, 1, 0.5, "Face:animation"},
    };
    g_autoptr(moc_rig) rig = small_rig(false);
    peg_model *before = load_rig(rig);
    const char *path = path_in(scratch_folder(), "edited.moc3");
    for (size_t i = 0; i <= G_N_ELEMENTS(EDITS); i++) {
        g_autoptr(moc_tables) tables = moc_rig_tables(rig);
        bool renames = i == G_N_ELEMENTS(EDITS);
        if (renames)
            moc_tables_set_id(tables, MOC_SLOT_PARAM_ID, 0, "Twist");
        else
            moc_tables_set(tables, EDITS[i].slot, EDITS[i].row, EDITS[i].value);
        moc_tables_save(tables, path);
        peg_model *after = live2d_load(path);
        g_autofree char *changed = changed_digests(before, after);
        assert_string_equal(changed, renames ? "Wrist:animation" : EDITS[i].changed);
        peg_model_free(after);
    }
    peg_model_free(before);
}

// One line per pose, naming the parameters away from rest in a fixed order.
static char *list_key_poses(const peg_model *model) {
    const char *ids[] = {"Fade", "Open", "Show", "Smile", "Turn"};
    peg_poses poses;
    assert_true(peg_model_poses(model, PEG_POSES_KEYS, &poses, NULL));
    GString *text = g_string_new(NULL);
    for (size_t p = 0; p < poses.count; p++) {
        const float *pose = poses.values + p * peg_model_get_info(model)->control_count;
        for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
            float value = pose[peg_model_find_control(model, ids[i])];
            if (value != 0)
                g_string_append_printf(text, "%s=%g ", ids[i], value);
        }
        g_string_append_c(text, '\n');
    }
    peg_poses_free(&poses);
    return g_string_free(text, FALSE);
}

static void file_order_changes_no_digest_and_no_key_pose(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = small_rig(false);
    g_autoptr(moc_rig) reversed = small_rig(true);
    reversed->version = 6;
    peg_model *models[] = {load_rig(rig), load_rig(reversed)};
    g_autofree char *changed = changed_digests(models[0], models[1]);
    assert_string_equal(changed, "");
    for (size_t i = 0; i < 2; i++) {
        g_autofree char *poses = list_key_poses(models[i]);
        assert_string_equal(poses, "\n"
                                   "Show=0.9 \nSmile=1 \n"
                                   "Fade=1 Show=0.9 \n"
                                   "Fade=1 Show=1 \n"
                                   "Open=1 Smile=1 \n"
                                   "Fade=1 Show=0.9 Turn=0.5 \n"
                                   "Fade=1 Show=0.9 Turn=1 \n");
        peg_model_free(models[i]);
    }
}

static void reach_follows_children_glue_and_masks(G_GNUC_UNUSED void **state) {
    // Hand, Cuff, Face, Tattoo.
    static const struct {
        const char *kind, *id;
        bool reached[4];
    } CASES[] = {{"warp", "Arm", {1, 1, 0, 1}},
                 {"part", "Body", {1, 1, 0, 1}},
                 {"glue", "Seam", {1, 1, 0, 1}},
                 {"mesh", "Face", {0, 0, 1, 0}},
                 {"mesh", "Tattoo", {0, 0, 0, 1}}};
    g_autoptr(moc_rig) rig = small_rig(false);
    peg_model *model = load_rig(rig);
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        bool reached[4] = {false};
        peg_model_mark_reach(model, find_object(model, CASES[i].kind, CASES[i].id), reached);
        assert_memory_equal(reached, CASES[i].reached, sizeof reached);
    }
    peg_model_free(model);
}

static size_t count_moved_outside(const peg_model *before, const peg_model *after,
                                  const float *pose, const bool *reached, size_t *moved) {
    peg_instance *instances[] = {peg_instance_create(before, PEG_SIMD_AUTO, NULL),
                                 peg_instance_create(after, PEG_SIMD_AUTO, NULL)};
    const float *old = peg_instance_pose(instances[0], pose, NULL)->vertices;
    const float *new = peg_instance_pose(instances[1], pose, NULL)->vertices;
    size_t outside = 0;
    for (size_t d = 0; d < peg_model_get_info(before)->drawable_count; d++) {
        const peg_drawable *mesh = peg_model_drawable(before, d);
        bool differs = false;
        for (size_t i = 2 * mesh->first_vertex; i < 2 * (mesh->first_vertex + mesh->vertex_count);
             i++)
            differs |= old[i] != new[i];
        *moved += differs;
        outside += differs && !reached[d];
    }
    peg_instance_free(instances[0]);
    peg_instance_free(instances[1]);
    return outside;
}

static void nothing_moves_beyond_an_objects_reach(G_GNUC_UNUSED void **state) {
    size_t moved = 0;
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(moc_rig) rig = random_rig(random, 6, false);
        peg_model *before = load_rig(rig);
        g_autofree char *id = g_strdup_printf("Deformer%u", seed % 5);
        moc_node *warp = moc_find_node(rig, MOC_NODE_WARP, id);
        moc_node *node = warp ? warp : moc_find_node(rig, MOC_NODE_ROTATION, id);
        for (size_t k = 0; k < node->form_count; k++)
            *(warp ? &node->forms[k].points[0][0] : &node->forms[k].x) += 0.5F;
        peg_model *after = load_rig(rig);
        const peg_model_info *info = peg_model_get_info(before);
        g_autofree bool *reached = g_new0(bool, info->drawable_count);
        peg_model_mark_reach(before, find_object(before, warp ? "warp" : "rotation", id), reached);
        g_autofree float *poses = random_poses(random, before, 1);
        assert_int_equal(count_moved_outside(before, after, poses, reached, &moved), 0);
        peg_model_free(before);
        peg_model_free(after);
    }
    assert_true(moved > 30);
}

static void cameras_frame_the_canvas_or_what_is_visible(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = small_rig(false);
    rig->canvas = (moc_canvas){100, 50, 300, 200, 400, false};
    peg_model *model = load_rig(rig);
    g_autofree float *rest = g_new(float, peg_model_get_info(model)->control_count);
    peg_model_rest_pose(model, rest);
    peg_view view;
    assert_true(peg_model_fit_view(model, PEG_FIT_CANVAS, rest, 1, &view, NULL));
    assert_true(view.centre[0] == 0.5F && view.centre[1] == 1 && view.half_width == 1 &&
                view.half_height == 2);
    assert_true(peg_model_fit_view(model, PEG_FIT_CONTENT, rest, 1, &view, NULL));
    assert_true(view.centre[0] == 0 && view.centre[1] == 0.25F);
    assert_true(view.half_width > 0.5F && view.half_width < 0.55F &&
                view.half_height == view.half_width);
    peg_model_free(model);
}

static void a_profile_counts_each_objects_own_work(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = small_rig(false);
    moc_add_warp(rig, &(moc_warp){"Heavy", "Arm", .axes = {{"Turn", MOC_FLOATS(0, 1)}},
                                  .columns = 99, .rows = 99});
    peg_model *model = load_rig(rig);
    const peg_model_info *info = peg_model_get_info(model);
    g_autofree float *poses = g_new(float, 4 * info->control_count);
    for (size_t i = 0; i < 4 * info->control_count; i++)
        poses[i] = 0.91F + 0.001F * (float)i;
    size_t heavy = find_object(model, "warp", "Heavy");
    const peg_simd choices[] = {PEG_SIMD_SCALAR, PEG_SIMD_AUTO};
    for (size_t c = 0; c < G_N_ELEMENTS(choices); c++) {
        peg_instance *instance = peg_instance_create(model, choices[c], NULL);
        peg_profile *profile = peg_instance_profile(instance, poses, 4, NULL);
        assert_true(profile->objects[heavy].points == 10000 &&
                    profile->objects[heavy].keyforms == 2);
        assert_true(profile->objects[heavy].ns > 0);
        double points[2] = {0, 0};
        for (size_t i = 0; i < info->object_count; i++)
            points[0] += profile->objects[i].points;
        for (size_t i = 0; i < profile->stage_count; i++)
            points[1] += profile->stages[i].points;
        assert_true(points[0] == points[1]);
        peg_profile_free(profile);
        peg_instance_free(instance);
    }
    peg_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_changes_one_aspect_of_one_object),
        cmocka_unit_test(file_order_changes_no_digest_and_no_key_pose),
        cmocka_unit_test(reach_follows_children_glue_and_masks),
        cmocka_unit_test(nothing_moves_beyond_an_objects_reach),
        cmocka_unit_test(cameras_frame_the_canvas_or_what_is_visible),
        cmocka_unit_test(a_profile_counts_each_objects_own_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
