// Motions, expressions and pose groups. Most play at 4 frames a second, where the clock is exact.
#include "support/animated_model.h"

#include <math.h>

#define META "'Meta': {'Duration': 1, 'Fps': 4, 'FadeInTime': 0, 'FadeOutTime': 0}"
#define CURVE(target, id, ...)                                                                     \
    "{'Target': '" target "', 'Id': '" id "', 'Segments': [" #__VA_ARGS__ "]}"
#define RAMP CURVE("Parameter", "A", 0, 0, 0, 1, 8)

// Plays the folder's files by their paths.
static peg_trace *play_files(const peg_model *model, const char *folder, const char *first,
                             const char *second, peg_play_options options) {
    const peg_cue cues[] = {{0, PEG_NONE, path_in(folder, "%s", first)},
                            {2, PEG_NONE, second ? path_in(folder, "%s", second) : NULL}};
    options.cues = cues;
    options.cue_count = second ? 2 : 1;
    options.fps = 4;
    return play_with(model, &options);
}

static const char *folder;
static peg_model *model;

static int set_up(G_GNUC_UNUSED void **state) {
    folder = scratch_folder();
    model = animated_model_load(folder, "");
    return 0;
}

static int tear_down(G_GNUC_UNUSED void **state) {
    peg_model_free(model);
    return 0;
}

static peg_trace *play_text(const char *json, peg_play_options options) {
    write_json(folder, "clip.json", "%s", json);
    return play_files(model, folder, "clip.json", NULL, options);
}

static peg_trace *play_curves(const char *curves) {
    g_autofree char *json = g_strdup_printf("{" META ", 'Curves': [%s]}", curves);
    return play_text(json, (peg_play_options){0});
}

static void each_kind_of_segment_has_its_shape(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *curve;
        float values[5];
    } cases[] = {
        {RAMP, {0, 2, 4, 6, 8}},
        {CURVE("Parameter", "A", 0, 1, 2, 0.5, 3, 2, 1, 5), {1, 1, 3, 3, 5}},
        {CURVE("Parameter", "A", 0, 1, 3, 0.5, 3, 3, 1, 5), {3, 3, 5, 5, 5}},
        {CURVE("Parameter", "A", 0.5, 2, 0, 1, 4), {2, 2, 2, 3, 4}},
        {CURVE("Parameter", "A", 0, 7), {7, 7, 7, 7, 7}},
        {CURVE("Parameter", "A", 0, 0, 0, 1, 20), {0, 5, 10, 10, 10}},
        // Time and value follow the same cubic, so free handles give a straight line.
        {CURVE("Parameter", "A", 0, 0, 1, 0, 0, 0, 0, 1, 1), {0, 0.25F, 0.5F, 0.75F, 1}},
        // A segment that runs backwards is never chosen.
        {CURVE("Parameter", "A", 0, 0, 0, 0.5, 2, 0, 0.25, 0, 0, 1, 3), {0, 1, 1, 2, 3}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(peg_trace) trace = play_curves(cases[i].curve);
        assert_int_equal(trace->frame_count, 5);
        assert_int_equal(trace->warning_count, 0);
        for (size_t frame = 0; frame < 5; frame++)
            assert_traced(trace, frame, "A", cases[i].values[frame]);
    }
    g_autoptr(peg_trace) restricted = play_text(
        "{'Meta': {'Duration': 1, 'FadeInTime': 0, 'AreBeziersRestricted': true, "
        "'FadeOutTime': 0}, 'Curves': [" CURVE("Parameter", "A", 0, 0, 1, 0, 0, 0, 0, 1, 1) "]}",
        (peg_play_options){0});
    assert_traced(restricted, 2, "A", 0.125);
}

static void fades_build_on_the_frame_before(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_trace) trace = play_text(
        "{'Meta': {'Duration': 4}, 'Curves': [" CURVE(
            "Parameter", "A", 0,
            8) ","
               "{'Target': 'Parameter', 'Id': 'B', 'FadeInTime': 0, 'Segments': [0, 8]}]}",
        (peg_play_options){0});
    double first = 8 * (0.5 - 0.5 * cos(G_PI / 4));
    assert_traced(trace, 0, "A", 0);
    assert_traced(trace, 1, "A", first);
    assert_traced(trace, 2, "A", (first + 8) / 2);
    assert_traced(trace, 0, "B", 8);
}

static void the_listing_outranks_a_motions_own_fades(G_GNUC_UNUSED void **state) {
    const char *own = scratch_folder();
    write_json(own, "m.motion3.json",
               "{'Meta': {'Duration': 4, 'FadeInTime': 2}, 'Curves': [" CURVE("Parameter", "A", 0,
                                                                              8) "]}");
    g_autoptr(peg_model) listing =
        animated_model_load(own, "'Motions': {'G': [{'File': 'm.motion3.json', 'FadeInTime': 0}]}");
    g_autoptr(peg_trace) trace = play_clip(listing, "m");
    assert_traced(trace, 0, "A", 8);
    assert_int_equal(trace->frame_count, 121);
}

static void model_curves_drive_the_groups(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_trace) trace = play_curves(
        CURVE("Model", "EyeBlink", 0, 0.5) "," CURVE("Model", "LipSync", 0, 2) "," CURVE(
            "Model", "Opacity", 0, 0.25) "," CURVE("Parameter", "Eye", 0,
                                                   6) "," CURVE("Parameter", "Mouth", 0, 3));
    assert_traced(trace, 0, "Eye", 3);
    assert_traced(trace, 0, "Eye2", 0.5);
    assert_traced(trace, 0, "Mouth", 5);
    assert_traced(trace, 0, "model/opacity", 0.25);
}

static void a_loop_repeats_its_values_and_events(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_trace) trace =
        play_text("{" META ", 'Curves': [" RAMP "], 'UserData': ["
                  "{'Time': 0.3, 'Value': 'late'}, {'Time': 0.26, 'Value': '<b>é'}]}",
                  (peg_play_options){.loop = true, .frame_count = 8});
    static const float values[] = {0, 2, 4, 6, 8, 8, 2, 4};
    for (size_t frame = 0; frame < G_N_ELEMENTS(values); frame++)
        assert_traced(trace, frame, "A", values[frame]);
    assert_int_equal(trace->event_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(peg_trace_event(trace, i)->frame, i < 2 ? 2 : 7);
        assert_string_equal(peg_trace_event(trace, i)->value, i % 2 ? "late" : "<b>é");
    }
}

static void a_superseded_motion_stops_where_it_was(G_GNUC_UNUSED void **state) {
    write_json(folder, "a.json", "{" META ", 'Curves': [" RAMP "]}");
    write_json(folder, "b.json",
               "{" META ", 'Curves': [" CURVE("Parameter", "B", 0, 0, 0, 1, 4) "]}");
    g_autoptr(peg_trace) trace =
        play_files(model, folder, "a.json", "b.json", (peg_play_options){0});
    assert_int_equal(trace->frame_count, 7);
    assert_traced(trace, 6, "A", 6);
    assert_traced(trace, 6, "B", 4);
}

static void an_expression_plays_until_it_has_its_full_effect(G_GNUC_UNUSED void **state) {
    const float base[] = {2, 2, 2, 2, 2, 1, 1, 1, 1};
    g_autoptr(peg_trace) trace = play_text(
        "{'Parameters': [{'Id': 'A', 'Value': 3}, {'Id': 'B', 'Value': 3, 'Blend': 'Multiply'},"
        " {'Id': 'Eye', 'Value': 3, 'Blend': 'Overwrite'}, {'Id': 'Mouth', 'Value': 100}]}",
        (peg_play_options){.base_pose = base});
    assert_int_equal(trace->frame_count, 5);
    assert_traced(trace, 2, "A", 3.5);
    assert_traced(trace, 2, "Mouth", 6); // clamped before it is faded
    assert_traced(trace, 4, "A", 5);
    assert_traced(trace, 4, "B", 6);
    assert_traced(trace, 4, "Eye", 3);
    assert_traced(trace, 4, "Eye2", 2);
}

static void one_expression_gives_way_to_the_next(G_GNUC_UNUSED void **state) {
    write_json(folder, "a.json", "{'FadeInTime': 0, 'Parameters': [{'Id': 'A', 'Value': 4}]}");
    write_json(folder, "b.json", "{'Parameters': [{'Id': 'B', 'Value': 8}]}");
    g_autoptr(peg_trace) trace =
        play_files(model, folder, "a.json", "b.json", (peg_play_options){0});
    assert_traced(trace, 1, "A", 4);
    assert_traced(trace, 4, "A", 2);
    assert_traced(trace, 4, "B", 4);
    assert_traced(trace, 6, "A", 0);
    assert_traced(trace, 6, "B", 8);
}

static void pose_groups_fade_across(G_GNUC_UNUSED void **state) {
    const char *own = scratch_folder();
    write_json(
        own, "p.pose3.json",
        "{'FadeInTime': 1, 'Groups': [[{'Id': 'Left'}, {'Id': 'Right', 'Link': ['Linked']}]]}");
    write_json(own, "m.json",
               "{" META ", 'Curves': [" CURVE("PartOpacity", "Left", 0,
                                              0) "," CURVE("PartOpacity", "Right", 0, 1) "]}");
    g_autoptr(peg_model) posed = animated_model_load(own, "'Pose': 'p.pose3.json'");
    g_autoptr(peg_trace) trace = play_files(posed, own, "m.json", NULL, (peg_play_options){0});
    static const float left[] = {1, 0.8F, 0.7F, 0.4F, 0};
    for (size_t frame = 0; frame < G_N_ELEMENTS(left); frame++) {
        assert_traced(trace, frame, "part/Left", left[frame]);
        assert_traced(trace, frame, "part/Right", 0.25 * (double)frame);
        assert_traced(trace, frame, "part/Linked", 0.25 * (double)frame);
    }
    g_autoptr(peg_trace) ignored =
        play_files(posed, own, "m.json", NULL, (peg_play_options){.no_pose_groups = true});
    assert_traced(ignored, 4, "part/Left", 1);
    assert_traced(ignored, 0, "part/Right", 1);

    const float other_arm[] = {0, 0, 0, 0, 0, 0, 1, 1, 1};
    g_autoptr(peg_trace) kept =
        play_with(posed, &(peg_play_options){.base_pose = other_arm, .frame_count = 3});
    assert_traced(kept, 2, "part/Left", 0);
    assert_traced(kept, 2, "part/Right", 1);
}

static void odd_files_give_the_same_and_a_warning(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *json, *warning;
    } cases[] = {
        {"\xEF\xBB\xBF{" META ",\r\n'Curves': [" RAMP ",], 'UserData': null}", NULL},
        {"{" META ", 'Curves': [" CURVE("Parameter", "A", 0, 0, 0, 1, 0.8e1) "]}",
         "json-official-syntax"},
        {"{" META ", 'Curves': [" CURVE("Parameter", "\\u0041", 0, 0, 0, 1, 8) "]}",
         "json-official-syntax"},
        {"{" META ", 'Version': 3 , 'Curves': [" RAMP "]}", "json-official-syntax"},
        {"{'Meta': {'Duration': 1, 'FadeInTime': 0, 'FadeOutTime': 0, 'TotalPointCount': 1},"
         " 'Curves': [" RAMP "]}",
         "meta-count"},
        {"{" META ", 'Curves': [" CURVE("Parameter", "Gone", 0, 1) "," RAMP "]}",
         "motion-unknown-parameter"},
        {"{" META ", 'Curves': [" CURVE("Camera", "A", 0, 1) "," RAMP "]}",
         "motion-unknown-target"},
        {"{" META ", 'Curves': [" CURVE("Model", "Shake", 0, 1) "," RAMP "]}",
         "motion-unknown-target"},
        {"{" META ", 'Curves': [" CURVE("Parameter", "B", ) "," RAMP "]}", "motion-empty-curve"},
    };
    g_autoptr(peg_trace) clean = play_curves(RAMP);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(peg_trace) trace = play_text(cases[i].json, (peg_play_options){0});
        assert_int_equal(trace->frame_count, clean->frame_count);
        assert_memory_equal(trace->values, clean->values,
                            clean->frame_count * clean->channel_count * sizeof(float));
        assert_int_equal(trace->warning_count, cases[i].warning != NULL);
        if (cases[i].warning)
            assert_null(strstr(trace_find_warning(trace, cases[i].warning)->message, folder));
    }
    g_autoptr(peg_trace) empty = play_text("{" META ", 'Curves': null}", (peg_play_options){0});
    assert_int_equal(empty->frame_count, 5);
    g_autoptr(peg_trace) endless = play_text("{'Curves': [" RAMP "]}", (peg_play_options){0});
    assert_non_null(trace_find_warning(endless, "motion-no-duration"));

    g_autoptr(peg_trace) face =
        play_text("{'FadeInTime': 0, 'Parameters': [{'Id': 'A', 'Value': 1, 'Blend': 'add'},"
                  " {'Id': 'A', 'Value': 2}, {'Id': 'Gone', 'Value': 1}]}",
                  (peg_play_options){0});
    assert_traced(face, 0, "A", 1);
    assert_non_null(trace_find_warning(face, "expression-unknown-blend"));
    assert_non_null(trace_find_warning(face, "expression-repeated-parameter"));
    assert_non_null(trace_find_warning(face, "expression-unknown-parameter"));
}

static void damaged_files_are_refused_with_the_place(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *json, *message;
    } cases[] = {
        {"", "empty"},
        {"{'Curves': [] 'Meta': {}}", "line 2"},
        {"{'Curves': 3}", "Curves"},
        {"{'Curves': [3]}", "Curves[0]"},
        {"{'Meta': {'Duration': 'long'}, 'Curves': []}", "Meta: Duration"},
        {"{'Curves': [" RAMP "," CURVE("Parameter", "B", 0) "]}", "Curves[1]: Segments: ends"},
        {"{'Curves': [" CURVE("Parameter", "A", 0, 0, 1, 1, 1) "]}", "middle of a segment"},
        {"{'Curves': [" CURVE("Parameter", "A", 0, 0, 4, 1, 1) "]}", "Segments[2]"},
        {"{'Curves': [" CURVE("Parameter", "A", 0, NaN) "]}", "Segments[1]"},
        {"{'Curves': [" CURVE("Parameter", "A", 0, 1e39) "]}", "Segments[1]"},
        {"{'Curves': [" CURVE("Parameter", "A", 0, null) "]}", "Segments[1]"},
        {"{" META ", 'Curves': [" CURVE("Parameter", "A", 0, -3e38, 0, 1, 3e38) "]}",
         "A overflows"},
        {"{'Meta': {'Duration': 1e9}, 'Curves': []}", "limit of 100000"},
        {"{'FadeInTime': 1e9, 'Parameters': []}", "limit of 100000"},
        {"{'Parameters': [{'Id': 'A', 'Value': true}]}", "Parameters[0]: Value"},
        {"{'PhysicsSettings': []}", "neither a motion nor an expression"},
    };
    peg_cue cue = {0, PEG_NONE, path_in(folder, "damaged.json")};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_json(folder, "damaged.json", "%s", cases[i].json);
        peg_error error;
        assert_null(
            peg_model_play(model, &(peg_play_options){.cues = &cue, .cue_count = 1}, &error));
        assert_contains(error.message, folder);
        assert_contains(error.message, cases[i].message);
    }
}

static void a_small_file_cannot_ask_for_endless_work(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_trace) tiny_period =
        play_text("{'Meta': {'Duration': 1e-30, 'Fps': 1e30, 'FadeInTime': 0},"
                  " 'Curves': [" CURVE("Parameter", "A", 0, 1) "]}",
                  (peg_play_options){.loop = true, .frame_count = 100});
    assert_traced(tiny_period, 99, "A", 1);

    g_autoptr(GString) curves = g_string_new(RAMP);
    for (int i = 0; i < 2000; i++)
        g_string_append(curves, "," RAMP);
    g_autofree char *essay = g_strnfill(1 << 20, 'x');
    write_json(folder, "curves.json", "{" META ", 'Curves': [%s]}", curves->str);
    write_json(folder, "events.json",
               "{" META ", 'Curves': [], 'UserData': [{'Time': 0.5, 'Value': '%s'}]}", essay);
    for (int i = 0; i < 2; i++) {
        peg_cue cue = {0, PEG_NONE, path_in(folder, i ? "events.json" : "curves.json")};
        peg_play_options options = {&cue, 1, .frame_count = PEG_MAX_FRAMES, .loop = true};
        peg_error error;
        assert_null(peg_model_play(model, &options, &error));
        assert_int_equal(error.code, PEG_ERROR_LIMIT);
    }
}

// The one source whose digest differs, as "kind id".
static char *only_change(const char *before, const char *after) {
    g_autoptr(peg_trace) old = play_text(before, (peg_play_options){0});
    g_autoptr(peg_trace) new = play_text(after, (peg_play_options){0});
    assert_int_equal(old->source_count, new->source_count);
    GString *changes = g_string_new(NULL);
    for (size_t i = 0; i < old->source_count; i++) {
        const peg_object *source = peg_trace_source(new, i);
        if (source->digests[PEG_ASPECT_ANIMATION] !=
            peg_trace_source(old, i)->digests[PEG_ASPECT_ANIMATION])
            g_string_append_printf(changes, "%s %s", source->kind, source->id);
    }
    return g_string_free(changes, FALSE);
}

static void an_edit_changes_one_source(G_GNUC_UNUSED void **state) {
    const char *motion = "{" META ", 'UserData': [{'Time': 0.5, 'Value': 'hi'}], 'Curves': [" RAMP
                         "," CURVE("PartOpacity", "Left", 0, 3) "]}";
    const char *face =
        "{'FadeInTime': 2, 'Parameters': [{'Id': 'A', 'Value': 3}, {'Id': 'B', 'Value': 4}]}";
    const char *const edits[][4] = {
        {motion, "1, 8", "1, 7", "curve A"},
        {motion, "0, 1, 8", "2, 1, 8", "curve A"},
        {motion, "0, 3", "0, 2", "curve part/Left"},
        {motion, "hi", "ho", "motion clip"},
        {motion, "'FadeInTime': 0", "'FadeInTime': 1", "motion clip"},
        {motion, "1, 8", "1.0, 8.00", ""},
        {face, "4", "5", "expression-value B"},
        {face, "3", "3, 'Blend': 'Overwrite'", "expression-value A"},
        {face, "2", "1", "expression clip"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GString) edited = g_string_new(edits[i][0]);
        assert_int_equal(g_string_replace(edited, edits[i][1], edits[i][2], 1), 1);
        g_autofree char *change = only_change(edits[i][0], edited->str);
        assert_string_equal(change, edits[i][3]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_segment_has_its_shape),
        cmocka_unit_test(fades_build_on_the_frame_before),
        cmocka_unit_test(the_listing_outranks_a_motions_own_fades),
        cmocka_unit_test(model_curves_drive_the_groups),
        cmocka_unit_test(a_loop_repeats_its_values_and_events),
        cmocka_unit_test(a_superseded_motion_stops_where_it_was),
        cmocka_unit_test(an_expression_plays_until_it_has_its_full_effect),
        cmocka_unit_test(one_expression_gives_way_to_the_next),
        cmocka_unit_test(pose_groups_fade_across),
        cmocka_unit_test(odd_files_give_the_same_and_a_warning),
        cmocka_unit_test(damaged_files_are_refused_with_the_place),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_work),
        cmocka_unit_test(an_edit_changes_one_source),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
