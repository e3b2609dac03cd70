#include "support/moc_fixtures.h"

#include "support/live2d_corpus.h"

static void vary(moc_node *node) {
    for (size_t k = 0; k < node->form_count; k++) {
        moc_form *form = &node->forms[k];
        float amount = (float)(k + 1) / 16;
        float *raised[] = {&form->x, &form->y, &form->screen[1]};
        float *lowered[] = {&form->opacity, &form->multiply[0], &form->scale, &form->intensity};
        for (size_t i = 0; i < G_N_ELEMENTS(raised); i++)
            *raised[i] += amount;
        for (size_t i = 0; i < G_N_ELEMENTS(lowered); i++)
            *lowered[i] -= amount;
        form->angle += 64 * amount;
        form->order += 16 * amount;
        for (size_t i = 0; i < node->point_count; i++)
            form->points[i][i % 2] += amount / 2;
    }
}

moc_rig *moc_rig_with_everything(int version) {
    moc_rig *rig = moc_rig_new(version);
    const moc_key_axis a = {"A", MOC_FLOATS(-1, 0, 1)};
    const moc_key_axis b = {"B", MOC_FLOATS(0, 1)};
    moc_add_parameter(rig, &(moc_parameter){"A", -1, 1, .rest = 0});
    moc_add_parameter(rig, &(moc_parameter){"B", 0, 1, .repeat = true});
    moc_add_parameter(rig, &(moc_parameter){"Shape", 0, 1, .blend_shape = true});
    moc_add_part(rig, &(moc_part){"Outer", .axes = {b}, .grouped = true});
    moc_add_part(rig, &(moc_part){"Inner", .parent = "Outer", .grouped = true});
    moc_add_part(rig, &(moc_part){"Plain", .parent = NULL});
    moc_add_warp(rig,
                 &(moc_warp){"Warp", .part = "Plain", .axes = {a}, .columns = 2, .bilinear = true});
    moc_add_rotation(rig, &(moc_rotation){"Turn", .parent = "Warp", .axes = {b}});
    moc_add_warp(rig, &(moc_warp){"SubWarp", .parent = "Turn"});
    moc_add_mesh(rig, &(moc_mesh){"First", .parent = "Warp", .part = "Outer", .axes = {a, b}});
    moc_add_mesh(rig,
                 &(moc_mesh){"Second", .parent = "SubWarp", .part = "Inner", .masks = {"First"}});
    moc_add_mesh(rig, &(moc_mesh){"Third", .parent = "Turn", .part = "Plain"});
    moc_add_glue(rig, &(moc_glue){"Seam", "First", "Second", .axes = {a},
                                  .pairs = MOC_FLOATS(1, 0.5F, 0, 0.5F, 3, 0.25F, 2, 0.75F)});
    moc_add_offscreen(rig, &(moc_offscreen){"Outer", .masks = {"Third"}});
    for (guint i = 0, count = rig->nodes->len; i < count; i++) {
        moc_node *node = rig->nodes->pdata[i];
        vary(node);
        vary(moc_add_blend_shape(rig, node,
                                 &(moc_blend_shape){{"Shape", MOC_FLOATS(0, 1)},
                                                    .limits = {{"A", MOC_FLOATS(-1, 0, 1, 1)}}}));
    }
    return rig;
}

static void take_pose(posed_rig *posed) {
    peg_error error;
    posed->frame = peg_instance_pose(posed->instance, posed->pose, &error);
    assert_ok(posed->frame, error);
}

posed_rig posed_rig_load_tables(const moc_tables *tables) {
    const char *path = path_in(scratch_folder(), "fixture.moc3");
    moc_tables_save(tables, path);
    posed_rig posed = {.model = live2d_load(path)};
    peg_error error;
    posed.instance = peg_instance_create(posed.model, PEG_SIMD_AUTO, &error);
    assert_ok(posed.instance, error);
    posed.pose = g_new(float, peg_model_get_info(posed.model)->control_count);
    peg_model_rest_pose(posed.model, posed.pose);
    take_pose(&posed);
    return posed;
}

posed_rig posed_rig_load(const moc_rig *rig) {
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    return posed_rig_load_tables(tables);
}

void posed_rig_set(posed_rig *posed, const char *control, float value) {
    size_t index = peg_model_find_control(posed->model, control);
    assert_int_not_equal(index, PEG_NONE);
    posed->pose[index] = value;
    take_pose(posed);
}

static size_t find_drawable(const peg_model *model, const char *id) {
    for (size_t i = 0; i < peg_model_get_info(model)->drawable_count; i++) {
        if (strcmp(peg_model_object(model, peg_model_drawable(model, i)->object)->id, id) == 0)
            return i;
    }
    fail_msg("there is no drawable %s", id);
    return 0;
}

const peg_drawable *posed_rig_drawable(const posed_rig *posed, const char *id) {
    return peg_model_drawable(posed->model, find_drawable(posed->model, id));
}

const peg_state *posed_rig_state(const posed_rig *posed, const char *id) {
    return &posed->frame->states[find_drawable(posed->model, id)];
}

const float *posed_rig_vertex(const posed_rig *posed, const char *id, size_t vertex) {
    return posed->frame->vertices + 2 * (posed_rig_drawable(posed, id)->first_vertex + vertex);
}

void posed_rig_clear(posed_rig *posed) {
    g_free(posed->pose);
    peg_instance_free(posed->instance);
    peg_model_free(posed->model);
}
