// Playback against the traces of the official player.
#include "files/json.h"
#include "support/live2d_corpus.h"
#include "support/npy.h"

#include <math.h>

// Of a parameter's range, or of an opacity.
#define TOLERANCE 1e-4

enum { TRACE_COUNT = 60, MAX_CUES = 8 };

static const char *const SAMPLES[] = {"Haru",   "Hiyori", "Mao",  "Mark",
                                      "Natori", "Ren",    "Rice", "Wanko"};

static const char *text_at(json_object *owner, const char *key) {
    return json_object_get_string(json_object_object_get(owner, key));
}

static int int_at(json_object *owner, const char *key) {
    return json_object_get_int(json_object_object_get(owner, key));
}

static bool is_constructed(const char *file) {
    return file && g_str_has_prefix(file, "inputs/");
}

// The sample itself, or a copy whose model3.json names the trace's own physics and pose files.
static peg_model *load_for(const char *sample, json_object *entry) {
    const char *path = shared_path("corpus/live2d/%s/%s.model3.json", sample, sample);
    if (!is_constructed(text_at(entry, "physics")))
        return live2d_load(path);
    const char *folder = scratch_folder();
    copy_tree(shared_path("reference/live2d/%s/traces/inputs", sample), path_in(folder, "inputs"));
    g_autoptr(json_object) root = json_read_file(path, json_type_object, NULL);
    json_object *files = json_object_object_get(root, "FileReferences");
    const char *moc = text_at(files, "Moc");
    copy_tree(shared_path("corpus/live2d/%s/%s", sample, moc), path_in(folder, "%s", moc));
    json_object_object_add(files, "Physics", json_object_new_string(text_at(entry, "physics")));
    json_object_object_add(files, "Pose", json_object_new_string(text_at(entry, "pose")));
    write_text(path_in(folder, "copy.model3.json"), json_object_to_json_string(root));
    return live2d_load(path_in(folder, "copy.model3.json"));
}

static peg_cue cue_for(const peg_model *model, const char *sample, json_object *start) {
    peg_cue cue = {.frame = (size_t)int_at(start, "frame"), .clip = PEG_NONE};
    const char *file = text_at(start, "file");
    if (is_constructed(file)) {
        cue.path = shared_path("reference/live2d/%s/traces/%s", sample, file);
        return cue;
    }
    bool is_motion = strcmp(text_at(start, "kind"), "motion") == 0;
    g_autofree char *alias =
        is_motion ? g_strdup_printf("%s/%d", text_at(start, "group"), int_at(start, "index"))
                  : g_strdup(text_at(start, "name"));
    for (size_t i = 0; i < peg_model_get_info(model)->clip_count; i++) {
        if (g_strcmp0(peg_model_clip(model, i)->alias, alias) == 0)
            cue.clip = i;
    }
    assert_int_not_equal(cue.clip, PEG_NONE);
    assert_true(g_str_has_suffix(peg_model_clip(model, cue.clip)->path, file));
    return cue;
}

static double compare_values(const peg_model *model, const peg_trace *trace, const char *path) {
    g_auto(npy_array) expected = npy_read(path);
    assert_int_equal(trace->frame_count, expected.shape[0]);
    assert_int_equal(trace->channel_count, expected.shape[1]);
    double worst = 0;
    for (size_t i = 0; i < expected.count; i++) {
        const peg_control *control = peg_model_control(model, i % trace->channel_count);
        double error = fabs((double)trace->values[i] - expected.values[i]) /
                       (control->maximum - control->minimum);
        if (!(error <= TOLERANCE))
            fail_msg("%s: frame %zu: %s is %g, not %g", path, i / trace->channel_count, control->id,
                     trace->values[i], expected.values[i]);
        worst = fmax(worst, error);
    }
    return worst;
}

static void compare_events(const peg_trace *trace, json_object *expected) {
    assert_int_equal(trace->event_count, json_object_array_length(expected));
    for (size_t i = 0; i < trace->event_count; i++) {
        json_object *pair = json_object_array_get_idx(expected, i);
        const peg_event *event = peg_trace_event(trace, i);
        assert_int_equal(event->frame, json_object_get_int(json_object_array_get_idx(pair, 0)));
        assert_string_equal(event->value,
                            json_object_get_string(json_object_array_get_idx(pair, 1)));
    }
}

static double check_trace(const char *sample, json_object *entry) {
    peg_model *model = load_for(sample, entry);
    json_object *starts = json_object_object_get(entry, "start");
    peg_cue cues[MAX_CUES];
    peg_play_options options = {.cues = cues,
                                .cue_count = json_object_array_length(starts),
                                .fps = (float)int_at(entry, "fps"),
                                .frame_count = (size_t)int_at(entry, "frames"),
                                .no_physics = !text_at(entry, "physics"),
                                .no_pose_groups = !text_at(entry, "pose"),
                                .stabilise = int_at(entry, "stabilize"),
                                .loop = int_at(entry, "loop"),
                                .no_loop_fade_in = !int_at(entry, "loop_fade_in")};
    assert_in_range(options.cue_count, 1, MAX_CUES);
    for (size_t i = 0; i < options.cue_count; i++)
        cues[i] = cue_for(model, sample, json_object_array_get_idx(starts, i));
    peg_error error;
    peg_trace *trace = peg_model_play(model, &options, &error);
    assert_ok(trace, error);
    double worst = compare_values(
        model, trace, shared_path("reference/live2d/%s/traces/%s", sample, text_at(entry, "file")));
    compare_events(trace, json_object_object_get(entry, "events"));
    peg_trace_free(trace);
    peg_model_free(model);
    return worst;
}

static void every_trace_matches(G_GNUC_UNUSED void **state) {
    size_t count = 0;
    double worst = 0;
    for (size_t s = 0; s < G_N_ELEMENTS(SAMPLES); s++) {
        g_autoptr(json_object) index =
            json_read_file(shared_path("reference/live2d/%s/traces/index.json", SAMPLES[s]),
                           json_type_object, NULL);
        json_object *traces = json_object_object_get(index, "traces");
        for (size_t i = 0; i < json_object_array_length(traces); i++, count++)
            worst = fmax(worst, check_trace(SAMPLES[s], json_object_array_get_idx(traces, i)));
    }
    assert_int_equal(count, TRACE_COUNT);
    print_message("largest error: %.2g of a range\n", worst);
}

static void every_clip_of_the_corpus_plays(G_GNUC_UNUSED void **state) {
    size_t played = 0;
    for (size_t m = 0; m < LIVE2D_CORPUS_SIZE; m++) {
        peg_model *model = live2d_load(live2d_corpus_path(m));
        bool is_sample = false;
        for (size_t s = 0; s < G_N_ELEMENTS(SAMPLES); s++)
            is_sample |= strcmp(SAMPLES[s], live2d_corpus_name(m)) == 0;
        for (size_t i = 0; i < peg_model_get_info(model)->clip_count; i++, played++) {
            peg_error error;
            peg_trace *trace = peg_model_play(
                model, &(peg_play_options){.cues = &(peg_cue){.clip = i}, .cue_count = 1}, &error);
            assert_ok(trace, error);
            for (size_t w = 0; w < trace->warning_count; w++) {
                const peg_warning *warning = peg_trace_warning(trace, w);
                if (is_sample && warning->severity > PEG_NOTE)
                    fail_msg("%s: %s", live2d_corpus_name(m), warning->message);
            }
            peg_trace_free(trace);
        }
        peg_model_free(model);
    }
    print_message("%zu clips\n", played);
    assert_true(played > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_trace_matches),
                                       cmocka_unit_test(every_clip_of_the_corpus_plays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
