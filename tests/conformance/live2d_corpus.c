// What must hold for every real model, without a reference.
#include "support/live2d_corpus.h"
#include "support/random_rig.h"

static void the_fast_path_gives_the_plain_bits(G_GNUC_UNUSED void **state) {
    if (peg_simd_best() == PEG_SIMD_SCALAR)
        skip();
    for (guint32 i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        peg_model *model = live2d_load(live2d_corpus_path(i));
        g_autoptr(GRand) random = g_rand_new_with_seed(i);
        g_autofree float *mixed = random_poses(random, model, 48);
        assert_paths_agree(model, mixed, 48);

        // A sweep: each control in turn goes to its maximum and stays there.
        size_t width = peg_model_get_info(model)->control_count;
        g_autofree float *sweep = g_new(float, width *width);
        for (size_t p = 0; p < width; p++) {
            for (size_t c = 0; c < width; c++)
                sweep[p * width + c] =
                    c <= p ? peg_model_control(model, c)->maximum : mixed[5 * width + c];
        }
        assert_paths_agree(model, sweep, width);
        peg_model_free(model);
    }
}

static void byte_order_changes_nothing(G_GNUC_UNUSED void **state) {
    for (guint32 i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        peg_model *models[2] = {live2d_load(live2d_corpus_path(i))};
        const peg_model_info *info = peg_model_get_info(models[0]);
        g_autoptr(moc_tables) tables = moc_tables_load(info->rig_path);
        tables->big_endian = true;
        const char *path = path_in(scratch_folder(), "swapped.moc3");
        moc_tables_save(tables, path);
        models[1] = live2d_load(path);
        assert_non_null(live2d_find_warning(models[1], "moc3-big-endian"));
        for (size_t k = 0; k < info->object_count; k++)
            assert_memory_equal(peg_model_object(models[0], k)->digests,
                                peg_model_object(models[1], k)->digests,
                                PEG_ASPECT_COUNT * sizeof(uint64_t));

        g_autoptr(GRand) random = g_rand_new_with_seed(i);
        g_autofree float *poses = random_poses(random, models[0], 6);
        peg_instance *instances[2];
        const peg_frame *frames[2];
        for (size_t k = 0; k < 2; k++) {
            instances[k] = peg_instance_create(models[k], PEG_SIMD_AUTO, NULL);
            frames[k] = peg_instance_pose(instances[k], poses + 5 * info->control_count, NULL);
        }
        assert_memory_equal(frames[0]->vertices, frames[1]->vertices,
                            2 * info->vertex_count * sizeof(float));
        assert_memory_equal(frames[0]->states, frames[1]->states,
                            info->drawable_count * sizeof(peg_state));
        for (size_t k = 0; k < 2; k++) {
            peg_instance_free(instances[k]);
            peg_model_free(models[k]);
        }
    }
}

static void key_poses_use_every_keyform_that_can_be_reached(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < LIVE2D_CORPUS_SIZE; i++) {
        peg_model *model = live2d_load(live2d_corpus_path(i));
        const peg_model_info *info = peg_model_get_info(model);
        peg_error error;
        peg_poses keys;
        assert_ok(peg_model_poses(model, PEG_POSES_KEYS, &keys, &error), error);
        g_autofree bool *by_keys = g_new0(bool, info->keyform_count);
        for (size_t p = 0; p < keys.count; p++)
            peg_model_mark_keyforms(model, keys.values + p * info->control_count, by_keys);

        g_autoptr(GRand) random = g_rand_new_with_seed(1);
        g_autofree float *poses = random_poses(random, model, 200);
        g_autofree bool *by_chance = g_new0(bool, info->keyform_count);
        for (size_t p = 0; p < 200; p += 5)
            peg_model_mark_keyforms(model, poses + p * info->control_count, by_chance);
        for (size_t k = 0; k < info->keyform_count; k++) {
            // Only Nito has keys outside their parameter's range.
            if (!by_keys[k] && (by_chance[k] || !g_str_equal(live2d_corpus_name(i), "Nito")))
                fail_msg("%s: no key pose uses keyform %zu", live2d_corpus_name(i), k);
        }
        peg_poses_free(&keys);
        peg_model_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_gives_the_plain_bits),
        cmocka_unit_test(byte_order_changes_nothing),
        cmocka_unit_test(key_poses_use_every_keyform_that_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
