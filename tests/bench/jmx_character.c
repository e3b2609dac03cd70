// The generated character on one thread: whole 512x512 frames from both renderers, skinning with
// both kernels, and whether a profile's stages add up. An argument names a PNG to save a frame in.
#include "support/jmx_character.h"
#include "support/jmx_subject.h"
#include "support/pictures.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 512, POSES = 40, ROUNDS = 15 };
enum { NATIVE, OSMESA, PLAIN_POSE, FAST_POSE, STAGES, MEASURE_COUNT };

// Microseconds a pose; without a renderer, nothing is drawn.
static double time_poses(peg_instance *instance, const float *poses, size_t width,
                         peg_renderer *renderer, const peg_shot *shot) {
    peg_error error;
    gint64 start = g_get_monotonic_time();
    for (size_t i = 0; i < POSES; i++) {
        assert_ok(peg_instance_pose(instance, poses + i * width, &error), error);
        assert_ok(!renderer || peg_render(renderer, instance, shot, &error), error);
    }
    return (double)(g_get_monotonic_time() - start) / POSES;
}

static double sum_stages(peg_instance *instance, const float *poses) {
    peg_error error;
    peg_profile *profile = peg_instance_profile(instance, poses, POSES, &error);
    assert_ok(profile, error);
    double ns = 0;
    for (size_t i = 0; i < profile->stage_count; i++)
        ns += profile->stages[i].ns;
    peg_profile_free(profile);
    return ns / 1000;
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

int main(int argc, char **argv) {
    g_setenv("LP_NUM_THREADS", "0", TRUE);
    g_auto(jmx_subject) character = jmx_open(jmx_character_write(scratch_folder()));
    g_autoptr(peg_renderer) native = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    g_autoptr(peg_renderer) opengl = renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    peg_instance *plain = peg_instance_create(character.model, PEG_SIMD_SCALAR, NULL);
    peg_shot shot = jmx_fit_shot(&character, SIDE);
    if (argc > 1)
        picture_save(jmx_draw_pose(&character, native, &shot), argv[1]);

    size_t width = peg_model_get_info(character.model)->control_count;
    g_autofree float *poses = g_new(float, width *POSES);
    for (size_t i = 0; i < POSES; i++) {
        jmx_set(&character, "time", (float)i * JMX_CHARACTER_CLIP_MS / POSES);
        jmx_set(&character, "yaw", (float)i * 360 / POSES);
        memcpy(poses + i * width, character.pose, width * sizeof *poses);
    }
    double times[MEASURE_COUNT][ROUNDS], median[MEASURE_COUNT];
    for (size_t round = 0; round < ROUNDS; round++) {
        times[NATIVE][round] = time_poses(character.instance, poses, width, native, &shot);
        times[OSMESA][round] = time_poses(character.instance, poses, width, opengl, &shot);
        times[PLAIN_POSE][round] = time_poses(plain, poses, width, NULL, NULL);
        times[FAST_POSE][round] = time_poses(character.instance, poses, width, NULL, NULL);
        times[STAGES][round] = sum_stages(character.instance, poses);
    }
    for (size_t i = 0; i < MEASURE_COUNT; i++) {
        qsort(times[i], ROUNDS, sizeof(double), compare_times);
        median[i] = times[i][ROUNDS / 2];
    }
    printf("frame: native %.0f us, osmesa %.0f us: %.1f times as fast\n", median[NATIVE],
           median[OSMESA], median[OSMESA] / median[NATIVE]);
    printf("pose: best kernels %.1f us, plain %.1f us: %.1f times as fast\n", median[FAST_POSE],
           median[PLAIN_POSE], median[PLAIN_POSE] / median[FAST_POSE]);
    printf("profile: the stages add up to %.0f%% of a pose\n",
           100 * median[STAGES] / median[FAST_POSE]);
    peg_instance_free(plain);
    return 0;
}
