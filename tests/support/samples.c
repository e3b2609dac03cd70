#include "support/samples.h"

sample sample_open(const char *path) {
    peg_error error;
    sample subject = {.loader = peg_loader_create(NULL)};
    char **paths = peg_loader_find_models(subject.loader, path, &error);
    assert_ok(paths, error);
    assert_ok(subject.model = peg_model_load(subject.loader, paths[0], &error), error);
    peg_texts_free(paths);
    assert_ok(subject.instance = peg_instance_create(subject.model, PEG_SIMD_AUTO, &error), error);
    subject.pose = g_new(float, peg_model_get_info(subject.model)->control_count);
    peg_model_rest_pose(subject.model, subject.pose);
    assert_ok(
        peg_model_fit_view(subject.model, PEG_FIT_CANVAS, subject.pose, 1, &subject.canvas, &error),
        error);
    return subject;
}

void sample_close(sample *subject) {
    g_free(subject->pose);
    peg_instance_free(subject->instance);
    peg_model_free(subject->model);
    peg_loader_free(subject->loader);
}

char **sample_paths(void) {
    const char *corpus = shared_path("corpus/live2d");
    peg_error error;
    peg_loader *loader = peg_loader_create(NULL);
    char **paths = peg_loader_find_models(loader, corpus, &error);
    peg_loader_free(loader);
    assert_ok(paths, error);
    assert_non_null(paths[0]);
    return paths;
}

void sample_randomise(sample *subject, GRand *random) {
    for (size_t i = 0; i < peg_model_get_info(subject->model)->control_count; i++) {
        const peg_control *control = peg_model_control(subject->model, i);
        if (control->kind == PEG_CONTROL_PARAMETER)
            subject->pose[i] =
                (float)g_rand_double_range(random, control->minimum, control->maximum);
    }
}

const peg_image *sample_draw(sample *subject, peg_renderer *renderer, int width, int height,
                             bool on_grey) {
    peg_error error;
    uint8_t grey = on_grey ? 128 : 0;
    peg_shot shot = {width, height, {grey, grey, grey, on_grey ? 255 : 0}, subject->canvas};
    assert_ok(peg_instance_pose(subject->instance, subject->pose, &error), error);
    const peg_image *image = peg_render(renderer, subject->instance, &shot, &error);
    assert_ok(image, error);
    return image;
}

peg_renderer *renderer_open(peg_renderer_kind kind, peg_simd simd) {
    peg_error error;
    peg_renderer *renderer = peg_renderer_create(kind, simd, &error);
    assert_ok(renderer, error);
    return renderer;
}
