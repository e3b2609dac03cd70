// Drawing other vertices and states than those of the last pose, in both families.
#include "common/failure.h"
#include "support/testing.h"

#include <string.h>

enum { SIDE = 96, BYTES = SIDE * SIDE * 4 };

typedef struct stage {
    peg_instance *instance;
    peg_renderer *renderer;
    peg_shot shot;
} stage;

// With `frame` NULL, the pose's own.
static uint8_t *draw(const stage *on, const peg_frame *frame) {
    peg_error error;
    const peg_image *image =
        frame ? peg_render_frame(on->renderer, on->instance, frame, &on->shot, &error)
              : peg_render(on->renderer, on->instance, &on->shot, &error);
    assert_ok(image, error);
    return g_memdup2(image->pixels, BYTES);
}

static size_t count_covered(const uint8_t *pixels) {
    size_t count = 0;
    for (size_t i = 3; i < BYTES; i += 4)
        count += pixels[i] > 0;
    return count;
}

static void try_frames(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    peg_error error;
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, &error);
    g_autoptr(peg_renderer) renderer =
        peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, &error);
    g_autofree float *rest = g_new(float, info->control_count);
    peg_model_rest_pose(model, rest);
    stage on = {instance, renderer, {.width = SIDE, .height = SIDE}};
    assert_ok(instance && renderer &&
                  peg_model_fit_view(model, PEG_FIT_CONTENT, rest, 1, &on.shot.view, &error),
              error);
    const peg_frame *posed = peg_instance_pose(instance, rest, &error);
    assert_ok(posed, error);
    g_autofree uint8_t *own = draw(&on, NULL);
    size_t floats = info->vertex_count * info->dimensions;
    g_autofree float *vertices = g_memdup2(posed->vertices, floats * sizeof(float));
    g_autofree peg_state *states = g_memdup2(posed->states, info->drawable_count * sizeof *states);
    peg_frame frame = {vertices, states};

    for (size_t i = 0; i < info->drawable_count; i++)
        states[i].render_order = 1000 * states[i].render_order - 5000;
    g_autofree uint8_t *spread = draw(&on, &frame);
    assert_memory_equal(spread, own, BYTES);

    for (size_t i = 0; i < floats; i++)
        vertices[i] /= 2;
    g_autofree uint8_t *halved = draw(&on, &frame);
    assert_true(count_covered(halved) > 0 && count_covered(halved) < count_covered(own) / 2);

    for (size_t i = 0; i < info->drawable_count; i++)
        states[i].visible = states[i].render_order = 0;
    g_autofree uint8_t *hidden = draw(&on, &frame);
    assert_int_equal(count_covered(hidden), 0);

    g_autofree uint8_t *again = draw(&on, NULL);
    assert_memory_equal(again, own, BYTES);
}

static void a_given_frame_is_drawn_and_leaves_the_pose_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    static const char *const folders[] = {"puppet", "jmx"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        peg_error error;
        g_auto(GStrv) paths =
            peg_loader_find_models(loader, source_path("cases/%s", folders[i]), &error);
        assert_ok(paths && paths[0], error);
        g_autoptr(peg_model) model = peg_model_load(loader, paths[0], &error);
        assert_ok(model, error);
        try_frames(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_given_frame_is_drawn_and_leaves_the_pose_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
