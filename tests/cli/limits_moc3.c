// The limits on a moc3 file. Most of these files are small, because their rows share long runs.
#include "support/animated_model.h"
#include "support/moc_fixtures.h"
#include "support/refusal.h"

static const char *folder;

static int set_up(G_GNUC_UNUSED void **state) {
    folder = scratch_folder();
    animated_model_write(folder, "a", "");
    return 0;
}

static const char *numbered(moc_rig *rig, const char *stem, int number) {
    return arena_printf(&rig->memory, "%s%d", stem, number);
}

static void expect_unloadable(const moc_tables *tables, const char *words) {
    moc_tables_save(tables, path_in(folder, "rig.moc3"));
    expect_limit(folder, "inspect a.model3.json", words);
}

// Every row of a table gets the first `length` rows of a pool.
static void share_run(moc_tables *tables, moc_table_name table, moc_slot begin, moc_slot count,
                      moc_slot pool, int length) {
    moc_tables_set(tables, pool, 2 * length, 0);
    for (int row = 0; row < moc_tables_rows(tables, table); row++) {
        moc_tables_set(tables, begin, row, 0);
        moc_tables_set(tables, count, row, length);
    }
}

// 100 of everything, and one binding and one axis for each mesh.
static moc_tables *crowd(void) {
    g_autoptr(moc_rig) rig = moc_rig_new(5);
    moc_add_parameter(rig, &(moc_parameter){"Shape", 0, 1, .blend_shape = true});
    for (int i = 0; i < 100; i++) {
        const char *id = numbered(rig, "Id", i);
        moc_add_parameter(rig, &(moc_parameter){id, 0, 1, .rest = 0});
        moc_add_warp(rig, &(moc_warp){.id = id});
        moc_node *mesh = moc_add_mesh(rig, &(moc_mesh){id, .axes = {{id, MOC_FLOATS(0, 1)}}});
        moc_add_glue(rig, &(moc_glue){id, id, "Id0", .pairs = MOC_FLOATS(0, 0.5F, 1, 0.5F)});
        moc_add_blend_shape(rig, mesh,
                            &(moc_blend_shape){{"Shape", MOC_FLOATS(0, 1)},
                                               .limits = {{id, MOC_FLOATS(0, 1, 1, 0)}}});
    }
    return moc_rig_tables(rig);
}

#define RUN_OF(table, begin, count, pool)                                                          \
    MOC_TABLE_##table, MOC_SLOT_##begin, MOC_SLOT_##count, MOC_SLOT_##pool

static void shared_runs(G_GNUC_UNUSED void **state) {
    static const struct {
        moc_table_name table;
        moc_slot begin, count, pool;
        int length;
        const char *words;
    } runs[] = {
        {RUN_OF(MESH, MESH_UV_BEGIN, MESH_VERTICES, UV_VALUE), 40001,
         "vertices, over the limit of 4000000"},
        {RUN_OF(GLUE, GLUE_PT_BEGIN, GLUE_PT_COUNT, GLUE_PT_VERTEX), 40002, "glued vertices"},
        {RUN_OF(MESH, MESH_INDEX_BEGIN, MESH_INDEX_COUNT, INDEX_VALUE), 240003,
         "triangle corners, over the limit of 24000000"},
        {RUN_OF(MESH, MESH_MASK_BEGIN, MESH_MASK_COUNT, MASK_MESH), 10001, "mask entries"},
        {RUN_OF(MESH, MESH_KF_BEGIN, MESH_KF_COUNT, MESH_KF_ORDER), 10001, "keyforms, over"},
        {RUN_OF(MESH, MESH_UV_BEGIN, MESH_VERTICES, UV_VALUE), 30000, "points in its keyforms"},
        {RUN_OF(AXIS, AXIS_KEY_BEGIN, AXIS_KEY_COUNT, KEY_VALUE), 10001, "key combinations"},
        {RUN_OF(BINDING, BINDING_REF_BEGIN, BINDING_REF_COUNT, AXIS_REF_AXIS), 33,
         "parameters on one object"},
        {RUN_OF(LIMIT, LIMIT_PT_BEGIN, LIMIT_PT_COUNT, LIMIT_PT_KEY), 10001, "keys, over"},
        {RUN_OF(BS_MESH, BS_MESH_BEGIN, BS_MESH_COUNT, BS_BINDING_AXIS), 1025,
         "blend shapes on one object"},
        {RUN_OF(BS_BINDING, BS_BINDING_REF_BEGIN, BS_BINDING_REF_COUNT, LIMIT_REF_LIMIT), 5001,
         "limit points in use"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(moc_tables) tables = crowd();
        share_run(tables, runs[i].table, runs[i].begin, runs[i].count, runs[i].pool,
                  runs[i].length);
        expect_unloadable(tables, runs[i].words);
    }
}

static void objects_and_grids(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_tables) grids = crowd();
    moc_tables_set(grids, MOC_SLOT_WARP_POINTS, 0, PEG_MAX_VERTICES);
    expect_unloadable(grids, "grid points");
    g_autoptr(moc_tables) parameters = crowd();
    moc_tables_set(parameters, MOC_SLOT_PARAM_MAX, 65536, 1);
    expect_unloadable(parameters, "over the limit of 65536");
}

static void masks_of_large_meshes(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_tables) tables = crowd();
    share_run(tables, RUN_OF(MESH, MESH_INDEX_BEGIN, MESH_INDEX_COUNT, INDEX_VALUE), 3000);
    share_run(tables, RUN_OF(MESH, MESH_MASK_BEGIN, MESH_MASK_COUNT, MASK_MESH), 81);
    expect_unloadable(tables, "corners in its masks");
}

static void nested_offscreens(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) rig = moc_rig_new(6);
    const char *part = NULL;
    for (int i = 0; i < 33; i++) {
        part = moc_add_part(rig, &(moc_part){numbered(rig, "Part", i), .parent = part})->id;
        moc_add_offscreen(rig, &(moc_offscreen){.part = part});
    }
    moc_add_mesh(rig, &(moc_mesh){.id = "Mesh", .part = part});
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    expect_unloadable(tables, "limit of 32");
}

// One rotation with a keyform, and so a key pose, at each of `count` keys.
static moc_rig *rig_with_keys(size_t count) {
    moc_rig *rig = moc_rig_new(3);
    g_autofree float *keys = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = (float)i;
    moc_add_parameter(rig, &(moc_parameter){"Key", 0, (float)count - 1, .rest = 0});
    moc_add_rotation(rig, &(moc_rotation){"Turn", .axes = {{"Key", {keys, count}}}});
    return rig;
}

static void key_poses(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) large = rig_with_keys(4000);
    for (int i = 0; i < 4; i++)
        moc_add_mesh(large,
                     &(moc_mesh){numbered(large, "Mesh", i), "Turn", .columns = 250, .rows = 250});
    moc_rig_save(large, path_in(folder, "rig.moc3"));
    expect_limit(folder, "run --jobs 1 --filter '*:keys' a.model3.json", "a billion vertices");

    g_autoptr(moc_rig) wide = rig_with_keys(8200);
    moc_add_mesh(wide, &(moc_mesh){"Mesh", .parent = "Turn"});
    g_autoptr(moc_tables) tables = moc_rig_tables(wide);
    for (int i = 1; i < 33000; i++) {
        moc_tables_set_id(tables, MOC_SLOT_PARAM_ID, i, numbered(wide, "P", i));
        moc_tables_set(tables, MOC_SLOT_PARAM_MAX, i, 1);
    }
    moc_tables_save(tables, path_in(folder, "rig.moc3"));
    expect_limit(folder, "run --jobs 1 --filter '*:keys' a.model3.json", "268435456 values");
}

// A mesh over the whole canvas whose two triangles are each listed `copies` times.
static void add_pile(moc_rig *rig, const char *id, size_t copies, float opacity) {
    static const float square[] = {0, 1, 2, 2, 1, 3};
    g_autofree float *corners = g_new(float, 6 * copies);
    for (size_t i = 0; i < 6 * copies; i++)
        corners[i] = square[i % 6];
    moc_mesh mesh = {id, .points = MOC_FLOATS(-1, -1, 1, -1, -1, 1, 1, 1),
                     .triangles = {corners, 6 * copies}, .flags = MOC_DOUBLE_SIDED};
    moc_add_mesh(rig, &mesh)->forms[0].opacity = opacity;
}

static void overdraw(G_GNUC_UNUSED void **state) {
    g_autoptr(moc_rig) piled = moc_rig_new(3);
    add_pile(piled, "Pile", 5100, 1);
    moc_rig_save(piled, path_in(folder, "rig.moc3"));
    expect_limit(folder, "render a.model3.json -o a.png", "10000 times its area");

    // Masks that take turns are drawn anew each time.
    g_autoptr(moc_rig) masked = moc_rig_new(3);
    add_pile(masked, "Even", 100, 0);
    add_pile(masked, "Odd", 100, 0);
    for (int i = 0; i < 60; i++)
        moc_add_mesh(masked, &(moc_mesh){numbered(masked, "Mesh", i), .box = {-1, -1, 1, 1},
                                         .masks = {i % 2 ? "Odd" : "Even"}});
    moc_rig_save(masked, path_in(folder, "rig.moc3"));
    expect_limit(folder, "render a.model3.json -o a.png", "10000 times its area");

    g_autoptr(moc_rig) fine = moc_rig_new(3);
    moc_add_mesh(fine, &(moc_mesh){"Mesh", .box = {-1, -1, 1, 1}, .columns = 100, .rows = 100});
    moc_rig_save(fine, path_in(folder, "rig.moc3"));
    expect(0, folder, "pegbar render a.model3.json -o a.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_runs),
        cmocka_unit_test(objects_and_grids),
        cmocka_unit_test(masks_of_large_meshes),
        cmocka_unit_test(nested_offscreens),
        cmocka_unit_test(key_poses),
        cmocka_unit_test(overdraw),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
