#include "support/jmx_test_model.h"

jmx_test_model jmx_open(const char *path) {
    peg_error error;
    jmx_test_model subject = {.loader = peg_loader_create(NULL)};
    assert_ok(subject.model = peg_model_load(subject.loader, path, &error), error);
    assert_ok(subject.instance = peg_instance_create(subject.model, PEG_SIMD_AUTO, &error), error);
    subject.pose = g_new(float, peg_model_get_info(subject.model)->control_count);
    peg_model_rest_pose(subject.model, subject.pose);
    return subject;
}

void jmx_close(jmx_test_model *subject) {
    g_free(subject->pose);
    peg_instance_free(subject->instance);
    peg_model_free(subject->model);
    peg_loader_free(subject->loader);
    *subject = (jmx_test_model){0};
}

peg_error jmx_refusal(const char *path, const peg_loader_options *options) {
    g_autoptr(peg_loader) loader = peg_loader_create(options);
    peg_error error = {0};
    if (peg_model_load(loader, path, &error))
        fail_msg("%s should not load", path);
    return error;
}

void jmx_set(jmx_test_model *subject, const char *control, float value) {
    size_t index = peg_model_find_control(subject->model, control);
    if (index == PEG_NONE)
        fail_msg("no control %s", control);
    subject->pose[index] = value;
}

const peg_frame *jmx_pose(jmx_test_model *subject) {
    peg_error error;
    const peg_frame *frame = peg_instance_pose(subject->instance, subject->pose, &error);
    assert_ok(frame, error);
    return frame;
}

peg_shot jmx_fit_shot(jmx_test_model *subject, int side) {
    peg_error error;
    peg_shot shot = {.width = side, .height = side, .background = {48, 48, 48, 255}};
    assert_ok(
        peg_model_fit_view(subject->model, PEG_FIT_CONTENT, subject->pose, 1, &shot.view, &error),
        error);
    return shot;
}

const peg_image *jmx_draw_pose(jmx_test_model *subject, peg_renderer *renderer,
                               const peg_shot *shot) {
    peg_error error;
    jmx_pose(subject);
    const peg_image *image = peg_render(renderer, subject->instance, shot, &error);
    assert_ok(image, error);
    return image;
}

peg_trace *jmx_play_pose(jmx_test_model *subject, float fps, size_t frame_count) {
    peg_error error;
    peg_play_options options = {.base_pose = subject->pose, .fps = fps, .frame_count = frame_count};
    peg_trace *trace = peg_model_play(subject->model, &options, &error);
    assert_ok(trace, error);
    return trace;
}

json_object *jmx_describe(const jmx_test_model *subject, peg_description what) {
    g_autofree char *text = peg_model_describe(subject->model, what);
    assert_true(g_utf8_validate(text, -1, NULL));
    json_object *description = json_tokener_parse(text);
    assert_non_null(description);
    return description;
}

const peg_warning *jmx_warning(const jmx_test_model *subject, const char *id) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = peg_model_warning(subject->model, i)); i++) {
        if (g_str_equal(warning->id, id))
            break;
    }
    return warning;
}

size_t jmx_object(const jmx_test_model *subject, const char *kind, const char *id) {
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(subject->model, i)); i++) {
        if (g_str_equal(object->kind, kind) && g_str_equal(object->id, id))
            return i;
    }
    fail_msg("no %s %s", kind, id);
    return PEG_NONE;
}
