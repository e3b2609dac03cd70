// Programs built against version 1.0 pass structs that end where they ended then.
#include "support/program.h"

typedef struct poses_1_0 {
    float *values;
    size_t count;
} poses_1_0;

// Whatever follows a caller's struct is not the library's to read or write.
enum { ROOM = 256, FILLER = 0xA5 };

static void *followed_by_filler(const void *start, size_t size) {
    return memcpy(memset(g_malloc(ROOM), FILLER, ROOM), start, size);
}

static void assert_filler_from(const void *memory, size_t size) {
    for (size_t i = size; i < ROOM; i++)
        assert_int_equal(((const uint8_t *)memory)[i], FILLER);
}

static void the_plain_functions_keep_to_the_first_layout(G_GNUC_UNUSED void **state) {
    g_autofree void *loading = followed_by_filler(&(peg_loader_options){0}, 20);
    g_autoptr(peg_loader) loader = (peg_loader_create)(loading);
    g_autoptr(peg_model) model =
        peg_model_load(loader, source_path("cases/jmx/Data/res/made/walker.bsr"), NULL);
    assert_non_null(model);

    g_autofree void *playing = followed_by_filler(&(peg_play_options){.frame_count = 3}, 45);
    g_autoptr(peg_trace) trace = (peg_model_play)(model, playing, NULL);
    assert_int_equal(trace->frame_count, 3);

    g_autofree poses_1_0 *poses = followed_by_filler(&(poses_1_0){0}, sizeof *poses);
    assert_true((peg_model_poses)(model, PEG_POSES_KEYS, (peg_poses *)poses, NULL));
    assert_true(poses->count > 1);
    peg_poses_free((peg_poses *)poses);
    const char *path = path_in(scratch_folder(), "poses.json");
    write_text(path, "[{}, {\"yaw\": 3}]");
    assert_true((peg_model_read_poses)(model, path, NULL, (peg_poses *)poses, NULL));
    assert_int_equal(poses->count, 2);
    peg_poses_free((peg_poses *)poses);
    assert_filler_from(poses, sizeof *poses);
}

static void no_options_mean_the_defaults(G_GNUC_UNUSED void **state) {
    const char *models[] = {"cases/puppet/puppet.model3.json",
                            "cases/jmx/Data/res/made/walker.bsr"};
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        g_autoptr(peg_model) model = peg_model_load(loader, source_path("%s", models[i]), NULL);
        g_autoptr(peg_trace) zeroed = peg_model_play(model, &(peg_play_options){0}, NULL);
        g_autoptr(peg_trace) absent = peg_model_play(model, NULL, NULL);
        assert_non_null(absent);
        assert_int_equal(absent->frame_count, zeroed->frame_count);
        assert_memory_equal(absent->values, zeroed->values,
                            zeroed->frame_count * zeroed->channel_count * sizeof(float));
        assert_null(peg_model_play(model, &(peg_play_options){.cue_count = 1}, NULL));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_functions_keep_to_the_first_layout),
        cmocka_unit_test(no_options_mean_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
