// Both renderers against the frames that the official SDK drew, and against each other.
#include "support/pictures.h"
#include "support/samples.h"

#include <string.h>

enum { SIDE = 512 };

// The limit that the reference data suggests for masks sampled at the top level.
static void require_close(const peg_image *drawn, const peg_image *expected, const char *name,
                          picture_gap *worst) {
    picture_gap gap = picture_compare(drawn, expected);
    if (gap.mean > 0.25 || gap.over_8 > 32 || gap.over_16 > 8)
        fail_msg("%s: mean %.3f, %d pixels over 8, %d over 16", name, gap.mean, gap.over_8,
                 gap.over_16);
    *worst = (picture_gap){MAX(worst->mean, gap.mean), MAX(worst->over_8, gap.over_8),
                           MAX(worst->over_16, gap.over_16), MAX(worst->worst, gap.worst)};
}

static void report(const char *name, picture_gap worst) {
    print_message("%s, at worst: mean %.3f, %d pixels over 8, %d over 16\n", name, worst.mean,
                  worst.over_8, worst.over_16);
}

static void check_sample(const char *name, peg_renderer *renderers[2], picture_gap worst[2]) {
    static const int recorded[] = {0, 1, 2, 31};
    peg_error error;
    sample subject = sample_open(shared_path("corpus/live2d/%s", name));
    const char *folder = shared_path("reference/live2d/%s", name);
    size_t controls = peg_model_get_info(subject.model)->control_count;
    peg_poses poses = {0};
    assert_ok(peg_model_read_poses(subject.model, path_in(folder, "poses.json"), subject.pose,
                                   &poses, &error),
              error);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(recorded); i++) {
        bool on_grey = i % 2;
        memcpy(subject.pose, poses.values + recorded[i / 2] * controls, controls * sizeof(float));
        const char *path =
            path_in(folder, "frames/pose-%03d%s.png", recorded[i / 2], on_grey ? "-grey" : "");
        peg_image expected = picture_load(path);
        for (int r = 0; r < 2; r++)
            require_close(sample_draw(&subject, renderers[r], SIDE, SIDE, on_grey), &expected, path,
                          &worst[r]);
        peg_image_free(&expected);
    }
    peg_poses_free(&poses);
    sample_close(&subject);
}

static void reference_frames_match(G_GNUC_UNUSED void **state) {
    static const char *const names[] = {"Haru",   "Hiyori", "Mao",  "Mark",
                                        "Natori", "Ren",    "Rice", "Wanko"};
    shared_path("reference");
    peg_renderer *renderers[] = {renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO),
                                 renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO)};
    picture_gap worst[2] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        check_sample(names[i], renderers, worst);
    report("native", worst[0]);
    report("osmesa", worst[1]);
    peg_renderer_free(renderers[0]);
    peg_renderer_free(renderers[1]);
}

// Moves one parameter after another, so that each frame redraws a part of the one before.
static void check_sweep(sample *subject, peg_renderer *running, GRand *random, const char *path) {
    size_t controls = peg_model_get_info(subject->model)->control_count;
    for (int step = 0; step < 12; step++) {
        size_t index = g_rand_int_range(random, 0, (int)controls);
        const peg_control *control = peg_model_control(subject->model, index);
        subject->pose[index] = step % 2 ? control->minimum : control->maximum;
        peg_renderer *fresh =
            renderer_open(PEG_RENDERER_NATIVE, step % 6 == 5 ? PEG_SIMD_SCALAR : PEG_SIMD_AUTO);
        if (!picture_equals(sample_draw(subject, running, 200, 256, false),
                            sample_draw(subject, fresh, 200, 256, false)))
            fail_msg("%s: differs from a fresh frame after moving %s", path, control->id);
        peg_renderer_free(fresh);
    }
}

static void all_ways_of_drawing_the_corpus_agree(G_GNUC_UNUSED void **state) {
    static const int sizes[][2] = {{SIDE, SIDE}, {333, 517}};
    char **paths = sample_paths();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    peg_renderer *native = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    peg_renderer *opengl = renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    picture_gap worst = {0};
    for (char **path = paths; *path; path++) {
        sample subject = sample_open(*path);
        for (int i = 0; i < 4; i++) {
            const int *size = sizes[i / 2];
            sample_randomise(&subject, random);
            require_close(sample_draw(&subject, native, size[0], size[1], i % 2),
                          sample_draw(&subject, opengl, size[0], size[1], i % 2), *path, &worst);
        }
        check_sweep(&subject, native, random, *path);
        sample_close(&subject);
    }
    report("native against osmesa", worst);
    peg_renderer_free(native);
    peg_renderer_free(opengl);
    peg_texts_free(paths);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reference_frames_match),
        cmocka_unit_test(all_ways_of_drawing_the_corpus_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
