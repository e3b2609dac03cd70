// The rules of the moc3 format and its evaluation that no real model exercises.
#include "support/moc_fixtures.h"

#include <math.h>

// Unlike cmocka's own comparison, these refuse NaN and allow no relative error.
#define assert_near(actual, expected) assert_true(fabs((double)(actual) - (expected)) <= 1e-5)
#define assert_exactly(actual, expected) assert_true((actual) == (expected))

// Expectations are in the file's space, where y points down. Corner 1 of a default mesh is (1, 0),
// and corner 2 is (0, 1).
#define assert_corner(posed, id, corner, x, y)                                                     \
    do {                                                                                           \
        assert_near(posed_rig_vertex(posed, id, corner)[0], x);                                    \
        assert_near(posed_rig_vertex(posed, id, corner)[1], -(y));                                 \
    } while (0)

#define KEYED_ON_P .axes = {{"P", MOC_FLOATS(0, 1)}}

static moc_rig *new_rig(int version) {
    moc_rig *rig = moc_rig_new(version);
    moc_add_parameter(rig, &(moc_parameter){"P", -4, 4, .rest = 0});
    moc_add_parameter(rig, &(moc_parameter){"Shape", -1, 1, .blend_shape = true});
    return rig;
}

// Forms 0 and 2 are the differences at Shape = -1 and 1.
static moc_form *add_shape(moc_rig *rig, const moc_node *target) {
    return moc_add_blend_shape(rig, target,
                               &(moc_blend_shape){{"Shape", MOC_FLOATS(-1, 0, 1)}, .base_key = 1})
        ->forms;
}

static void a_y_up_canvas_converts_nothing(G_GNUC_UNUSED void **state) {
    for (int y_up = 0; y_up <= 1; y_up++) {
        g_autoptr(moc_rig) rig = new_rig(3);
        rig->canvas.y_up = y_up;
        moc_add_mesh(rig, &(moc_mesh){"M", .points = MOC_FLOATS(0, 0.25F, 1, 0, 0, 1),
                                      .triangles = MOC_FLOATS(0, 1, 2)});
        g_auto(posed_rig) posed = posed_rig_load(rig);
        const peg_drawable *mesh = posed_rig_drawable(&posed, "M");
        assert_exactly(posed_rig_vertex(&posed, "M", 0)[1], y_up ? 0.25F : -0.25F);
        assert_exactly(mesh->uvs[1], y_up ? 0.75F : 0.25F); // from the top row
        assert_int_equal(mesh->indices[0], y_up ? 0 : 2);
    }
}

static void the_blend_word_outranks_the_flags_in_version_6(G_GNUC_UNUSED void **state) {
    for (int version = 5; version <= 6; version++) {
        g_autoptr(moc_rig) rig = new_rig(version);
        moc_add_mesh(rig, &(moc_mesh){"M", .flags = MOC_ADDITIVE, .blend = 10});
        g_auto(posed_rig) posed = posed_rig_load(rig);
        char *contents = peg_model_describe(posed.model, PEG_DESCRIBE_CONTENTS);
        assert_contains(contents, version == 6 ? "\"screen\"" : "\"classic add\"");
        peg_text_free(contents);
    }
}

static void minus_one_is_dropped_from_mask_lists(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(6);
    moc_add_part(rig, &(moc_part){.id = "Layer"});
    moc_add_mesh(rig, &(moc_mesh){.id = "Stencil"});
    moc_add_mesh(rig, &(moc_mesh){"Some", .masks = {"Stencil", "Stencil"}});
    moc_add_mesh(rig, &(moc_mesh){"None", .part = "Layer", .masks = {"Stencil"}});
    moc_add_offscreen(rig, &(moc_offscreen){"Layer", .masks = {"Stencil", "Stencil"}});
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    for (int row = 0; row <= 4; row += 2)
        moc_tables_set(tables, MOC_SLOT_MASK_MESH, row, -1);
    g_auto(posed_rig) posed = posed_rig_load_tables(tables);
    assert_int_equal(posed_rig_drawable(&posed, "Some")->mask_count, 1);
    assert_int_equal(posed_rig_drawable(&posed, "Some")->masks[0], 0);
    assert_int_equal(posed_rig_drawable(&posed, "None")->mask_count, 0);
    assert_int_equal(posed_rig_drawable(&posed, "Layer")->mask_count, 1);
}

static void only_a_parts_visible_flag_counts(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(1);
    moc_add_part(rig, &(moc_part){"Hidden", .hidden = true});
    moc_add_warp(rig, &(moc_warp){.id = "W"});
    moc_add_mesh(rig, &(moc_mesh){"Flagged", .parent = "W"});
    moc_add_mesh(rig, &(moc_mesh){"Inside", .part = "Hidden"});
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    moc_tables_set(tables, MOC_SLOT_MESH_VISIBLE, 0, false);
    moc_tables_set(tables, MOC_SLOT_DEFORMER_VISIBLE, 0, false);
    g_auto(posed_rig) posed = posed_rig_load_tables(tables);
    assert_true(posed_rig_state(&posed, "Flagged")->visible);
    assert_true(posed_rig_state(&posed, "Inside")->enabled);
    assert_false(posed_rig_state(&posed, "Inside")->visible);
    posed_rig_set(&posed, "part/Hidden", 0.5F);
    assert_exactly(posed_rig_state(&posed, "Inside")->opacity, 0.5F);
}

static void decimals_set_the_snap_distance(G_GNUC_UNUSED void **state) {
    static const float snaps[] = {0x1p0F,          0x1.99999Ap-4F,  0x1.47AE16p-7F,
                                  0x1.0624DEp-10F, 0x1.A36E30p-14F, 0x1.4F8B5Ap-17F};
    for (size_t decimals = 0; decimals < G_N_ELEMENTS(snaps); decimals++) {
        float snap = snaps[decimals];
        g_autoptr(moc_rig) rig = new_rig(3);
        moc_node *mesh = moc_add_mesh(rig, &(moc_mesh){"M", .axes = {{"P", MOC_FLOATS(0, 4)}}});
        mesh->forms[1].points[0][0] = 4;
        moc_add_mesh(rig, &(moc_mesh){"OneKey", .axes = {{"P", MOC_FLOATS(0)}}});
        g_autoptr(moc_tables) tables = moc_rig_tables(rig);
        moc_tables_set(tables, MOC_SLOT_PARAM_DECIMALS, 0, (double)decimals);
        g_auto(posed_rig) posed = posed_rig_load_tables(tables);

        posed_rig_set(&posed, "P", nextafterf(snap, 0));
        assert_exactly(*posed_rig_vertex(&posed, "M", 0), 0);
        assert_true(posed_rig_state(&posed, "OneKey")->enabled);
        posed_rig_set(&posed, "P", snap);
        assert_exactly(*posed_rig_vertex(&posed, "M", 0), snap);
        assert_false(posed_rig_state(&posed, "OneKey")->enabled);
        // The very edge below the first key is in range only if there are more keys.
        posed_rig_set(&posed, "P", -snap);
        assert_true(posed_rig_state(&posed, "M")->enabled);
        assert_exactly(*posed_rig_vertex(&posed, "M", 0), 0);
        assert_false(posed_rig_state(&posed, "OneKey")->enabled);
        posed_rig_set(&posed, "P", nextafterf(-snap, -INFINITY));
        assert_false(posed_rig_state(&posed, "M")->enabled);
    }
}

static void flips_come_from_the_first_keyform_that_is_mixed(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(1);
    moc_node *turn = moc_add_rotation(rig, &(moc_rotation){"R", KEYED_ON_P, .base_angle = 90});
    turn->forms[0].flip_x = true;
    turn->forms[1].flip_y = true;
    moc_add_mesh(rig, &(moc_mesh){"M", .parent = "R"});
    g_auto(posed_rig) posed = posed_rig_load(rig);
    posed_rig_set(&posed, "P", 0.9F);
    assert_corner(&posed, "M", 1, 0, -1);
    assert_corner(&posed, "M", 2, -1, 0);
    posed_rig_set(&posed, "P", 1);
    assert_corner(&posed, "M", 1, 0, 1);
    assert_corner(&posed, "M", 2, 1, 0);
}

static void
a_rotation_takes_direction_but_no_mirroring_from_its_parent(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(1);
    moc_add_rotation(rig, &(moc_rotation){.id = "Mirror"})->forms[0].flip_y = true;
    moc_add_rotation(rig, &(moc_rotation){"R", .parent = "Mirror", .y = 2});
    moc_add_mesh(rig, &(moc_mesh){"M", .parent = "R"});
    g_auto(posed_rig) posed = posed_rig_load(rig);
    assert_corner(&posed, "M", 1, -1, -2);
    assert_corner(&posed, "M", 2, 0, -3);
}

// A warp of one column whose rows of points lie at the given x, so that it runs sideways or not at
// all, with a rotation at height `v` in it.
static posed_rig load_probe_rig(const float *row_x, int rows, float v) {
    g_autoptr(moc_rig) rig = new_rig(3);
    moc_node *warp = moc_add_warp(rig, &(moc_warp){"W", .rows = rows});
    for (size_t i = 0; i < warp->point_count; i++) {
        warp->forms[0].points[i][0] = row_x[i / 2];
        warp->forms[0].points[i][1] = 0;
    }
    moc_add_rotation(rig, &(moc_rotation){"R", .parent = "W", .x = 0.5F, .y = v});
    moc_add_mesh(rig, &(moc_mesh){"M", .parent = "R"});
    return posed_rig_load(rig);
}

static void a_dead_direction_probe_is_reversed_and_then_shortened(G_GNUC_UNUSED void **state) {
    // Flat above the pivot and running right below it: "up" is to the left.
    g_auto(posed_rig) reversed = load_probe_rig((const float[]){0, 0, 1}, 2, 0.5F);
    assert_corner(&reversed, "M", 2, 1, 0);

    // Flat at a tenth to either side, but with a bump to the right just above the pivot.
    g_auto(posed_rig) shortened = load_probe_rig((const float[33]){[15] = 1}, 32, 0.5F);
    assert_corner(&shortened, "M", 2, -1, 0);
}

static void blend_shapes_move_a_rotation_within_bounds(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(5);
    moc_node *turn = moc_add_rotation(rig, &(moc_rotation){.id = "R"});
    turn->forms[0].opacity = 0.5F;
    moc_form *shape = add_shape(rig, turn);
    shape[0] = (moc_form){.opacity = -1, .angle = -3690, .scale = -4};
    shape[2] = (moc_form){.opacity = 1, .angle = 3690, .scale = 200};
    moc_add_mesh(rig, &(moc_mesh){"M", .parent = "R", .box = {0, 0, 0.01F, 100}});
    g_auto(posed_rig) posed = posed_rig_load(rig);
    posed_rig_set(&posed, "Shape", 0.25F);
    assert_exactly(posed_rig_state(&posed, "M")->opacity, 0.75F);
    posed_rig_set(&posed, "Shape", 1);
    assert_exactly(posed_rig_state(&posed, "M")->opacity, 1);
    assert_corner(&posed, "M", 1, 1, 0);
    posed_rig_set(&posed, "Shape", -1);
    assert_exactly(posed_rig_state(&posed, "M")->opacity, 0);
    assert_corner(&posed, "M", 2, 0, 0.01);
}

static void blend_shapes_add_to_the_integer_draw_order(G_GNUC_UNUSED void **state) {
    for (int version = 4; version <= 5; version++) {
        g_autoptr(moc_rig) rig = new_rig(version);
        moc_node *mesh = moc_add_mesh(rig, &(moc_mesh){.id = "M"});
        mesh->forms[0].order = 500.75F;
        moc_form *shape = add_shape(rig, mesh);
        shape[0].order = -601;
        shape[2].order = 601;
        g_auto(posed_rig) posed = posed_rig_load(rig);
        const float expected[][2] = {{0.5F, 800}, {1, 1000}, {-1, 0}};
        for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
            posed_rig_set(&posed, "Shape", expected[i][0]);
            assert_int_equal(posed_rig_state(&posed, "M")->draw_order,
                             version == 5 ? expected[i][1] : 500);
        }
    }
}

static moc_node *add_glued_pair(moc_rig *rig, const moc_mesh *second, moc_glue glue) {
    moc_add_mesh(rig, &(moc_mesh){"A", .box = {0, 0, 1, 1}});
    moc_add_mesh(rig, second);
    glue.mesh_a = "A";
    glue.mesh_b = second->id;
    glue.pairs = (moc_floats)MOC_FLOATS(0, 0.25F, 0, 0.75F);
    return moc_add_glue(rig, &glue);
}

static void blend_shapes_change_glue_within_bounds(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(5);
    moc_node *glue =
        add_glued_pair(rig, &(moc_mesh){"B", .box = {8, 0, 9, 1}}, (moc_glue){.id = "G"});
    glue->forms[0].intensity = 0.5F;
    moc_form *shape = add_shape(rig, glue);
    shape[0].intensity = -1;
    shape[2].intensity = 1;
    g_auto(posed_rig) posed = posed_rig_load(rig);
    const float intensities[][2] = {{0.25F, 0.75F}, {1, 1}, {-1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(intensities); i++) {
        posed_rig_set(&posed, "Shape", intensities[i][0]);
        assert_corner(&posed, "A", 0, 2 * intensities[i][1], 0);
        assert_corner(&posed, "B", 0, 8 - 6 * intensities[i][1], 0);
    }
}

static void blend_shapes_change_an_offscreen_within_bounds(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(6);
    moc_add_part(rig, &(moc_part){"Layer", KEYED_ON_P});
    moc_add_mesh(rig, &(moc_mesh){"M", .part = "Layer"});
    moc_node *layer = moc_add_offscreen(rig, &(moc_offscreen){.part = "Layer"});
    layer->forms[0].opacity = 0.5F;
    add_shape(rig, layer)[2] = (moc_form){.opacity = 1, .multiply = {-2, 1}, .screen = {2, -1}};
    g_auto(posed_rig) posed = posed_rig_load(rig);
    posed_rig_set(&posed, "part/Layer", 0.5F);
    for (int full = 0; full <= 1; full++) {
        posed_rig_set(&posed, "Shape", full ? 1 : 0.25F);
        const peg_state *now = posed_rig_state(&posed, "Layer");
        assert_exactly(now->opacity, full ? 0.5F : 0.375F);
        assert_exactly(now->multiply[0], full ? 0 : 0.5F);
        assert_exactly(now->screen[0], full ? 1 : 0.5F);
        assert_exactly(now->multiply[1], 1);
        assert_exactly(now->screen[1], 0);
        assert_exactly(posed_rig_state(&posed, "M")->opacity, 1);
    }
    posed_rig_set(&posed, "P", 2);
    assert_false(posed_rig_state(&posed, "Layer")->enabled);
    assert_exactly(posed_rig_state(&posed, "Layer")->opacity, 0);
}

static void being_disabled_is_inherited(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(2);
    moc_add_part(rig, &(moc_part){"Off", .disabled = true});
    moc_add_part(rig, &(moc_part){"Narrow", KEYED_ON_P});
    moc_add_part(rig, &(moc_part){"Child", .parent = "Narrow"});
    moc_add_warp(rig, &(moc_warp){"OffWarp", .disabled = true});
    moc_add_rotation(rig, &(moc_rotation){"OffTurn", .disabled = true});
    moc_add_warp(rig, &(moc_warp){"InChild", .part = "Child"});
    const moc_mesh always_off[] = {{"Own", .disabled = true},
                                   {"ByPart", .part = "Off"},
                                   {"ByWarp", .parent = "OffWarp"},
                                   {"ByTurn", .parent = "OffTurn"}};
    const moc_mesh off_out_of_range[] = {{"ByRange", .part = "Narrow"},
                                         {"ByParent", .part = "Child"},
                                         {"ByWarpsPart", .parent = "InChild"}};
    for (size_t i = 0; i < G_N_ELEMENTS(always_off); i++)
        moc_add_mesh(rig, &always_off[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(off_out_of_range); i++)
        moc_add_mesh(rig, &off_out_of_range[i]);
    g_auto(posed_rig) posed = posed_rig_load(rig);
    for (int value = 0; value <= 2; value += 2) {
        posed_rig_set(&posed, "P", (float)value);
        for (size_t i = 0; i < G_N_ELEMENTS(always_off); i++)
            assert_false(posed_rig_state(&posed, always_off[i].id)->enabled);
        for (size_t i = 0; i < G_N_ELEMENTS(off_out_of_range); i++) {
            const char *id = off_out_of_range[i].id;
            assert_int_equal(posed_rig_state(&posed, id)->visible, value == 0);
            assert_corner(&posed, id, 1, value == 0, 0);
        }
    }
}

static void colours_are_clamped_only_under_a_deformer(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = new_rig(4);
    moc_add_warp(rig, &(moc_warp){.id = "W"});
    const moc_mesh meshes[] = {{.id = "Free"}, {"Held", .parent = "W"}};
    for (size_t i = 0; i < G_N_ELEMENTS(meshes); i++) {
        moc_form *form = moc_add_mesh(rig, &meshes[i])->forms;
        form->opacity = form->multiply[0] = 2;
        form->screen[0] = -1;
    }
    g_auto(posed_rig) posed = posed_rig_load(rig);
    for (size_t held = 0; held <= 1; held++) {
        const peg_state *mesh = posed_rig_state(&posed, meshes[held].id);
        assert_exactly(mesh->multiply[0], held ? 1 : 2);
        assert_exactly(mesh->screen[0], held ? 0 : -1);
        assert_exactly(mesh->opacity, 2);
    }
}

// Cubism Core's result depends on earlier poses in these cases; pegbar's must not.
static void undefined_cases_have_fixed_results(G_GNUC_UNUSED void **state) {
    for (int narrow_glue = 0; narrow_glue <= 1; narrow_glue++) {
        g_autoptr(moc_rig) rig = new_rig(3);
        moc_mesh second = {"B", .box = {8, 0, 9, 1}};
        moc_glue glue = {.id = "G"};
        *(narrow_glue ? glue.axes : second.axes) = (moc_key_axis){"P", MOC_FLOATS(0, 1)};
        add_glued_pair(rig, &second, glue);
        g_auto(posed_rig) posed = posed_rig_load(rig);
        assert_corner(&posed, "A", 0, 2, 0);
        posed_rig_set(&posed, "P", 2);
        assert_corner(&posed, "A", 0, 0, 0);
    }
    g_auto(posed_rig) collapsed = load_probe_rig((const float[]){0, 0}, 1, 0.5F);
    assert_corner(&collapsed, "M", 2, -1, 0);
}

static void both_byte_orders_agree_in_every_version(G_GNUC_UNUSED void **state) {
    for (int version = 1; version <= 6; version++) {
        g_autoptr(moc_rig) rig = moc_rig_with_everything(version);
        g_auto(posed_rig) little = posed_rig_load(rig);
        rig->big_endian = true;
        g_auto(posed_rig) big = posed_rig_load(rig);
        const peg_model_info *info = peg_model_get_info(little.model);
        for (size_t i = 0; i < 3; i++) {
            posed_rig_set(&little, peg_model_control(little.model, i)->id, 0.3F);
            posed_rig_set(&big, peg_model_control(big.model, i)->id, 0.3F);
            assert_memory_equal(little.frame->vertices, big.frame->vertices,
                                info->vertex_count * 2 * sizeof(float));
            assert_memory_equal(little.frame->states, big.frame->states,
                                info->drawable_count * sizeof(peg_state));
        }
        for (size_t i = 0; i < info->object_count; i++)
            assert_memory_equal(peg_model_object(little.model, i)->digests,
                                peg_model_object(big.model, i)->digests,
                                PEG_ASPECT_COUNT * sizeof(uint64_t));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_y_up_canvas_converts_nothing),
        cmocka_unit_test(the_blend_word_outranks_the_flags_in_version_6),
        cmocka_unit_test(minus_one_is_dropped_from_mask_lists),
        cmocka_unit_test(only_a_parts_visible_flag_counts),
        cmocka_unit_test(decimals_set_the_snap_distance),
        cmocka_unit_test(flips_come_from_the_first_keyform_that_is_mixed),
        cmocka_unit_test(a_rotation_takes_direction_but_no_mirroring_from_its_parent),
        cmocka_unit_test(a_dead_direction_probe_is_reversed_and_then_shortened),
        cmocka_unit_test(blend_shapes_move_a_rotation_within_bounds),
        cmocka_unit_test(blend_shapes_add_to_the_integer_draw_order),
        cmocka_unit_test(blend_shapes_change_glue_within_bounds),
        cmocka_unit_test(blend_shapes_change_an_offscreen_within_bounds),
        cmocka_unit_test(being_disabled_is_inherited),
        cmocka_unit_test(colours_are_clamped_only_under_a_deformer),
        cmocka_unit_test(undefined_cases_have_fixed_results),
        cmocka_unit_test(both_byte_orders_agree_in_every_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
