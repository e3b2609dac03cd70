#include "support/jmx_subject.h"

#include "files/file.h"

#include <string.h>

const char *jmx_loose_root(void) {
    return source_path("tests/data/jmx/loose");
}

const char *jmx_packed_root(void) {
    return source_path("tests/data/jmx/packed");
}

const char *jmx_copy_root(void) {
    const char *root = scratch_folder();
    copy_tree(jmx_loose_root(), root);
    return root;
}

const char *jmx_path(const char *root, const char *name) {
    const char *data = g_file_test(path_in(root, "Data"), G_FILE_TEST_EXISTS) ? "Data" : "Data.pk2";
    return g_str_has_suffix(name, ".cpd") ? path_in(root, "%s/compound/made/%s", data, name)
                                          : path_in(root, "%s/res/made/%s.bsr", data, name);
}

jmx_subject jmx_open(const char *path) {
    peg_error error;
    jmx_subject subject = {.loader = peg_loader_create(NULL)};
    assert_ok(subject.model = peg_model_load(subject.loader, path, &error), error);
    assert_ok(subject.instance = peg_instance_create(subject.model, PEG_SIMD_AUTO, &error), error);
    subject.pose = g_new(float, peg_model_get_info(subject.model)->control_count);
    peg_model_rest_pose(subject.model, subject.pose);
    return subject;
}

void jmx_close(jmx_subject *subject) {
    g_free(subject->pose);
    peg_instance_free(subject->instance);
    peg_model_free(subject->model);
    peg_loader_free(subject->loader);
    *subject = (jmx_subject){0};
}

peg_error jmx_refusal(const char *path, const peg_loader_options *options) {
    g_autoptr(peg_loader) loader = peg_loader_create(options);
    peg_error error = {0};
    if (peg_model_load(loader, path, &error))
        fail_msg("%s should not load", path);
    return error;
}

void jmx_set(jmx_subject *subject, const char *control, float value) {
    size_t index = peg_model_find_control(subject->model, control);
    if (index == PEG_NONE)
        fail_msg("no control %s", control);
    subject->pose[index] = value;
}

const peg_frame *jmx_pose(jmx_subject *subject) {
    peg_error error;
    const peg_frame *frame = peg_instance_pose(subject->instance, subject->pose, &error);
    assert_ok(frame, error);
    return frame;
}

peg_shot jmx_fit_shot(jmx_subject *subject, int side) {
    peg_error error;
    peg_shot shot = {.width = side, .height = side, .background = {48, 48, 48, 255}};
    assert_ok(
        peg_model_fit_view(subject->model, PEG_FIT_CONTENT, subject->pose, 1, &shot.view, &error),
        error);
    return shot;
}

const peg_image *jmx_draw_pose(jmx_subject *subject, peg_renderer *renderer, const peg_shot *shot) {
    peg_error error;
    jmx_pose(subject);
    const peg_image *image = peg_render(renderer, subject->instance, shot, &error);
    assert_ok(image, error);
    return image;
}

peg_trace *jmx_play_pose(jmx_subject *subject, float fps, size_t frame_count) {
    peg_error error;
    peg_play_options options = {.base_pose = subject->pose, .fps = fps, .frame_count = frame_count};
    peg_trace *trace = peg_model_play(subject->model, &options, &error);
    assert_ok(trace, error);
    return trace;
}

json_object *jmx_describe(const jmx_subject *subject, peg_description what) {
    g_autofree char *text = peg_model_describe(subject->model, what);
    assert_true(g_utf8_validate(text, -1, NULL));
    json_object *description = json_tokener_parse(text);
    assert_non_null(description);
    return description;
}

const peg_warning *jmx_warning(const jmx_subject *subject, const char *id) {
    const peg_warning *warning = NULL;
    for (size_t i = 0; (warning = peg_model_warning(subject->model, i)); i++) {
        if (g_str_equal(warning->id, id))
            break;
    }
    return warning;
}

size_t jmx_object(const jmx_subject *subject, const char *kind, const char *id) {
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(subject->model, i)); i++) {
        if (g_str_equal(object->kind, kind) && g_str_equal(object->id, id))
            return i;
    }
    fail_msg("no %s %s", kind, id);
    return PEG_NONE;
}

static peg_bytes read_whole(const char *path) {
    peg_error error;
    peg_bytes file;
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error), error);
    return file;
}

static size_t find_from(const char *path, size_t start, const void *bytes, size_t size) {
    g_auto(peg_bytes) file = read_whole(path);
    const uint8_t *found = memmem(file.data + start, file.size - start, bytes, size);
    assert_non_null(found);
    return (size_t)(found - file.data);
}

size_t jmx_find(const char *path, const void *bytes, size_t size) {
    return find_from(path, 0, bytes, size);
}

void jmx_patch(const char *path, size_t offset, const void *bytes, size_t size) {
    g_auto(peg_bytes) file = read_whole(path);
    assert_true(offset + size <= file.size);
    memcpy(file.data + offset, bytes, size);
    write_bytes(path, file.data, file.size);
}

void jmx_patch_u32(const char *path, size_t offset, uint32_t value) {
    jmx_patch(path, offset, &value, sizeof value);
}

size_t jmx_find_mod(const char *path, uint32_t tag, size_t nth) {
    const struct {
        uint32_t tag;
        float lod_limit;
    } start = {tag, 0.5F};
    size_t offset = find_from(path, 0, &start, sizeof start);
    for (; nth > 0; nth--)
        offset = find_from(path, offset + 1, &start, sizeof start);
    return offset;
}
