// The sample puppet in cases/puppet.
#include "support/puppet/puppet.h"
#include "support/live2d_corpus.h"
#include "support/program.h"

static peg_model *load_puppet(void) {
    return live2d_load(source_path("cases/puppet/puppet.model3.json"));
}

// The layout of JSON depends on the version of json-c, and the texture on that of Cairo.
static bool has_same_content(const char *name, const peg_bytes *a, const peg_bytes *b) {
    if (!g_str_has_suffix(name, ".json"))
        return g_str_has_suffix(name, ".png") ||
               (a->size == b->size && memcmp(a->data, b->data, a->size) == 0);
    return json_object_equal(parse_json((const char *)a->data), parse_json((const char *)b->data));
}

static void the_generator_gives_the_committed_files(G_GNUC_UNUSED void **state) {
    const char *folder = scratch_folder();
    puppet_write(folder);
    peg_loader *loader = peg_loader_create(NULL);
    char **paths = peg_loader_list_files(loader, path_in(folder, "puppet.model3.json"));
    assert_int_equal(g_strv_length(paths), 9);
    for (char **path = paths; *path; path++) {
        const char *name = *path + strlen(folder) + 1;
        peg_bytes made;
        peg_bytes committed;
        peg_error error;
        assert_ok(peg_read_file(*path, PEG_MAX_FILE_BYTES, &made, &error), error);
        assert_ok(peg_read_file(source_path("cases/puppet/%s", name), PEG_MAX_FILE_BYTES,
                                &committed, &error),
                  error);
        if (!has_same_content(name, &made, &committed))
            fail_msg("%s is out of date: run tools_make_puppet cases/puppet", name);
        peg_bytes_free(&made);
        peg_bytes_free(&committed);
    }
    peg_texts_free(paths);
    peg_loader_free(loader);
}

static void it_loads_and_plays_without_warnings(G_GNUC_UNUSED void **state) {
    peg_model *model = load_puppet();
    const peg_model_info *info = peg_model_get_info(model);
    assert_int_equal(info->warning_count, 0);
    assert_int_equal(info->clip_count, 4);
    for (size_t i = 0; i < info->clip_count; i++) {
        peg_error error;
        peg_trace *trace = peg_model_play(
            model, &(peg_play_options){.cues = &(peg_cue){.clip = i}, .cue_count = 1}, &error);
        assert_ok(trace, error);
        assert_int_equal(trace->warning_count, 0);
        assert_int_equal(trace->event_count, peg_model_clip(model, i)->kind == PEG_CLIP_MOTION);
        peg_trace_free(trace);
    }
    peg_model_free(model);
}

static void every_parameter_has_a_name_and_changes_the_picture(G_GNUC_UNUSED void **state) {
    enum { SIDE = 128, BYTES = SIDE * SIDE * 4 };
    peg_model *model = load_puppet();
    peg_instance *instance = peg_instance_create(model, PEG_SIMD_AUTO, NULL);
    peg_renderer *renderer = peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO, NULL);
    g_autofree float *pose = g_new(float, peg_model_get_info(model)->control_count);
    peg_model_rest_pose(model, pose);
    peg_shot shot = {.width = SIDE, .height = SIDE};
    assert_true(peg_model_fit_view(model, PEG_FIT_CANVAS, pose, 1, &shot.view, NULL));
    for (size_t i = 0; peg_model_control(model, i)->kind == PEG_CONTROL_PARAMETER; i++) {
        const peg_control *control = peg_model_control(model, i);
        assert_non_null(control->name);
        pose[i] = control->minimum;
        assert_non_null(peg_instance_pose(instance, pose, NULL));
        g_autofree void *low =
            g_memdup2(peg_render(renderer, instance, &shot, NULL)->pixels, BYTES);
        pose[i] = control->maximum;
        assert_non_null(peg_instance_pose(instance, pose, NULL));
        if (memcmp(low, peg_render(renderer, instance, &shot, NULL)->pixels, BYTES) == 0)
            fail_msg("%s does nothing", control->id);
        pose[i] = control->rest;
    }
    peg_renderer_free(renderer);
    peg_instance_free(instance);
    peg_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_gives_the_committed_files),
        cmocka_unit_test(it_loads_and_plays_without_warnings),
        cmocka_unit_test(every_parameter_has_a_name_and_changes_the_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
