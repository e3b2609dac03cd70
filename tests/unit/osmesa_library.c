// The OpenGL renderer as a library: missing, on threads, and after bad numbers.
#include "support/samples.h"
#include "support/scene.h"

#include <stdio.h>

enum { THREADS = 3, FRAMES = 10 };

static const scene_options flat = {.flat = true};

static int print_what_loading_says(void) {
    peg_error error = {0};
    peg_renderer_free(peg_renderer_create(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO, &error));
    peg_renderer *native = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, &error);
    printf("%s; native %s\n", error.message, native ? "works" : "fails");
    peg_renderer_free(native);
    return 0;
}

static void a_missing_library_names_its_package(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    write_text(path_in(folder, "libOSMesa.so.8"), "not a library");
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_LIBRARY_PATH", folder, TRUE);
    g_autofree char *output = NULL;
    char *command[] = {BINARY_DIR "/tests/unit_osmesa_library", "load", NULL};
    assert_true(g_spawn_sync(NULL, command, environment, 0, NULL, NULL, &output, NULL, NULL, NULL));
    assert_contains(output, "install the package libosmesa6");
    assert_contains(output, "native works");
}

static void the_version_names_mesa(G_GNUC_UNUSED void **state) {
    peg_renderer *renderer = renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    assert_true(g_str_has_prefix(peg_renderer_version(renderer), "Mesa "));
    peg_renderer_free(renderer);
}

typedef struct worker {
    list_renderer stand;
    const draw_list *list;
    const peg_image *expected;
    int matches;
} worker;

static void *draw_frames(void *data) {
    worker *self = data;
    for (int i = 0; i < FRAMES; i++) {
        const peg_image *image = self->stand.backend->draw(self->stand.state, self->list, NULL);
        self->matches += image && picture_equals(image, self->expected);
    }
    return NULL;
}

static void renderers_work_on_other_threads_at_once(G_GNUC_UNUSED void **state) {
    scene *random = scene_create(5, 120, 90, flat);
    const draw_list *list = scene_list(random);
    list_renderer alone = list_renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    const peg_image *expected = list_renderer_draw(&alone, list);
    worker workers[THREADS];
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] =
            (worker){list_renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO), list, expected, 0};
        threads[i] = g_thread_new("draw", draw_frames, &workers[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        g_thread_join(threads[i]);
        list_renderer_close(&workers[i].stand);
    }
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].matches, FRAMES);
    list_renderer_close(&alone);
    scene_free(random);
}

static void wild_numbers_leave_no_trace_in_later_frames(G_GNUC_UNUSED void **state) {
    scene *tame = scene_create(5, 120, 90, flat);
    list_renderer fresh = list_renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    list_renderer used = list_renderer_open(PEG_RENDERER_OSMESA, PEG_SIMD_AUTO);
    for (uint32_t seed = 0; seed < 3; seed++) {
        scene *wild = scene_create(seed, 120, 90, (scene_options){true, seed == 0, true});
        list_renderer_draw(&used, scene_list(wild));
        scene_free(wild);
    }
    const draw_list *list = scene_list(tame);
    assert_true(picture_equals(list_renderer_draw(&fresh, list), list_renderer_draw(&used, list)));
    list_renderer_close(&fresh);
    list_renderer_close(&used);
    scene_free(tame);
}

int main(int argument_count, G_GNUC_UNUSED char **arguments) {
    if (argument_count > 1)
        return print_what_loading_says();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_library_names_its_package),
        cmocka_unit_test(the_version_names_mesa),
        cmocka_unit_test(renderers_work_on_other_threads_at_once),
        cmocka_unit_test(wild_numbers_leave_no_trace_in_later_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
