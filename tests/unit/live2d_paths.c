// The fast, incremental evaluation gives the plain one's bits on constructed rigs.
#include "live2d/puppet.h"
#include "support/live2d_corpus.h"
#include "support/random_rig.h"

static void compare_on(const moc_rig *rig, GRand *random, size_t pose_count) {
    const char *path = path_in(scratch_folder(), "rig.moc3");
    moc_rig_save(rig, path);
    peg_model *model = live2d_load(path);
    g_autofree float *poses = random_poses(random, model, pose_count);
    assert_paths_agree(model, poses, pose_count);
    peg_model_free(model);
}

static void compare_random_rigs(bool wild) {
    if (peg_simd_best() == PEG_SIMD_SCALAR)
        skip();
    for (guint32 seed = 0; seed < 60; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(moc_rig) rig = random_rig(random, 1 + (int)(seed % 6), wild);
        compare_on(rig, random, 120);
    }
}

static void on_rigs_with_every_feature(G_GNUC_UNUSED void **state) {
    compare_random_rigs(false);
}

static void on_rigs_that_overflow_and_collapse(G_GNUC_UNUSED void **state) {
    compare_random_rigs(true);
}

// More controls than the schedule has rows, and more rotations at once than a vector has lanes.
static void on_a_very_wide_rig(G_GNUC_UNUSED void **state) {
    if (peg_simd_best() == PEG_SIMD_SCALAR)
        skip();
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    moc_add_warp(rig, &(moc_warp){"Body", .box = {-1, -1, 2, 1}});
    for (int i = 0; i < 600; i++) {
        const char *id = arena_printf(&rig->memory, "Item%d", i);
        moc_add_parameter(rig, &(moc_parameter){id, .maximum = 1});
        moc_rotation rotation = {id, "Body", .axes = {{id, MOC_FLOATS(0, 1)}}, .x = 0.5F};
        moc_add_rotation(rig, &rotation)->forms[1].angle = (float)(i * 20);
        moc_add_mesh(
            rig, &(moc_mesh){.id = id, id, .points = MOC_FLOATS(1, 2), .uvs = MOC_FLOATS(0, 0)});
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    compare_on(rig, random, 60);
}

// So that one choice, made for the loader, reaches everything that poses its models.
static void an_instance_follows_its_loader(G_GNUC_UNUSED void **state) {
    peg_error error;
    peg_loader *loader = peg_loader_create(&(peg_loader_options){.simd = PEG_SIMD_SCALAR});
    peg_model *model =
        peg_model_load(loader, source_path("cases/puppet/puppet.model3.json"), &error);
    assert_ok(model, error);
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, &error);
    assert_ok(instance, error);
    assert_ptr_equal(((live2d_instance *)instance->work)->evaluator, &plain_evaluator);
    peg_instance_free(instance);
    peg_model_free(model);
    peg_loader_free(loader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_rigs_with_every_feature),
        cmocka_unit_test(on_rigs_that_overflow_and_collapse),
        cmocka_unit_test(on_a_very_wide_rig),
        cmocka_unit_test(an_instance_follows_its_loader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
