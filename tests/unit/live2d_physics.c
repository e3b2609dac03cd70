#include "support/animated_model.h"

// A tilts gravity by 3 degrees a unit, Eye moves the root, and B is ten times the arm's angle.
static const char PENDULUM[] =
    "{'Meta': {'Fps': 60, 'PhysicsDictionary': [{'Id': 'Chain', 'Name': 'Hair'}]},"
    " 'PhysicsSettings': [{'Id': 'Chain', 'Input': ["
    "  {'Source': {'Id': 'A'}, 'Type': 'Angle', 'Weight': 100, 'Reflect': false},"
    "  {'Source': {'Id': 'Eye'}, 'Type': 'X', 'Weight': 40}],"
    " 'Output': [{'Destination': {'Id': 'B'}, 'VertexIndex': 1, 'Scale': 10, 'Weight': 100.0,"
    "  'Type': 'Angle'}],"
    " 'Vertices': [{}, {'Mobility': 0.8, 'Delay': 0.9, 'Acceleration': 1.5, 'Radius': 7}],"
    " 'Normalization': {'Position': {'Minimum': -5, 'Default': 0, 'Maximum': 5},"
    "  'Angle': {'Minimum': -30, 'Default': 0.0, 'Maximum': 30}}}]}";

static peg_model *load_edited(const char *old, const char *new) {
    const char *folder = scratch_folder();
    g_autoptr(GString) json = g_string_new(PENDULUM);
    assert_true(!old || g_string_replace(json, old, new, 1) == 1);
    write_json(folder, "p.physics3.json", "%s", json->str);
    write_json(folder, "e.exp3.json", "{'Parameters': [{'Id': 'A', 'Value': 1}]}");
    return animated_model_load(folder, "'Physics': 'p.physics3.json'");
}

static void a_pendulum_comes_to_hang_along_gravity(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = load_edited(NULL, NULL);
    const float tilted[9] = {10};
    peg_play_options options = {.base_pose = tilted, .frame_count = 300};
    g_autoptr(peg_trace) swinging = play_with(model, &options);
    assert_true(trace_value(swinging, 0, "B") < 10 * G_PI / 12);
    assert_traced(swinging, 299, "B", 10 * G_PI / 6);

    options.stabilise = true;
    g_autoptr(peg_trace) settled = play_with(model, &options);
    assert_traced(settled, 0, "B", 10 * G_PI / 6);

    options.no_physics = true;
    g_autoptr(peg_trace) still = play_with(model, &options);
    assert_traced(still, 299, "B", 0);
    assert_int_equal(still->source_count, 0);
}

static void the_physics_clip_steps_and_releases_each_input(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = load_edited(NULL, NULL);
    g_autoptr(peg_trace) trace = play_clip(model, "physics");
    assert_int_equal(trace->frame_count, 61);
    assert_int_equal(trace->warning_count, 0);
    static const float phases[][2] = {{10, 0}, {-10, 0}, {0, 0}, {0, 10}, {0, -10}, {0, 0}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        assert_traced(trace, 1 + 6 * i, "A", phases[i][0]);
        assert_traced(trace, 6 + 6 * i, "Eye", phases[i][1]);
    }
    assert_string_equal(peg_trace_source(trace, 1)->name, "Hair");
}

static void any_setting_changes_the_physics_clip_and_its_source(G_GNUC_UNUSED void **state) {
    static const char *const edits[][2] = {{"'Fps': 60", "'Fps': 50"},
                                           {"'Weight': 100", "'Weight': 99"},
                                           {"false", "true"},
                                           {"'X'", "'Y'"},
                                           {"'Scale': 10", "'Scale': 11"},
                                           {"100.0", "99"},
                                           {"0.8", "0.81"},
                                           {"0.9", "0.91"},
                                           {"1.5", "1.51"},
                                           {"'Radius': 7", "'Radius': 7.1"},
                                           {"-5", "-5.1"},
                                           {"'Default': 0,", "'Default': 0.1,"},
                                           {"'Maximum': 5", "'Maximum': 6"},
                                           {"-30", "-31"},
                                           {"'Default': 0.0", "'Default': 1"},
                                           {"'Maximum': 30", "'Maximum': 31"}};
    g_autoptr(peg_model) model = load_edited(NULL, NULL);
    g_autoptr(peg_trace) before = play_clip(model, "physics");
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(peg_model) edited = load_edited(edits[i][0], edits[i][1]);
        g_autoptr(peg_trace) after = play_clip(edited, "physics");
        assert_memory_not_equal(before->values, after->values,
                                before->frame_count * before->channel_count * sizeof(float));
        for (size_t s = 0; s < 2; s++) {
            const peg_object *source = peg_trace_source(after, s);
            bool changed = source->digests[PEG_ASPECT_ANIMATION] !=
                           peg_trace_source(before, s)->digests[PEG_ASPECT_ANIMATION];
            assert_int_equal(changed, strcmp(source->id, i == 0 ? "Meta.Fps" : "Chain") == 0);
        }
    }
}

static void links_that_cannot_work_are_warned_of(G_GNUC_UNUSED void **state) {
    static const char *const edits[][3] = {
        {"'Id': 'B'", "'Id': 'Gone'", "physics-unknown-parameter"},
        {"'VertexIndex': 1", "'VertexIndex': 2", "physics-dead-output"},
        {"'VertexIndex': 1", "'VertexIndex': -1", "physics-dead-output"},
        {"'Type': 'Angle'}", "'Type': 'X'}", "physics-dead-output"},
        {"'Vertices'", "'Unused'", "physics-dead-output"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(peg_model) model = load_edited(edits[i][0], edits[i][1]);
        g_autoptr(peg_trace) trace = play_clip(model, "physics");
        assert_non_null(trace_find_warning(trace, edits[i][2]));
        assert_traced(trace, 6, "B", 0);
    }
}

static void a_vertex_without_an_arm_stays_put(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = load_edited("0.9, 'Acceleration': 1.5, 'Radius': 7", "0");
    g_autoptr(peg_trace) trace = play_clip(model, "physics");
    assert_traced(trace, 6, "B", trace_value(trace, 5, "B"));
}

static void damage_fails_only_playbacks_with_physics(G_GNUC_UNUSED void **state) {
    static const char *const edits[][3] = {
        {"]}", "", "line"},
        {"'Fps': 60", "'Fps': 1e9", "limit of 1000"},
        {"0.9", "'slow'", "PhysicsSettings[0].Vertices[1]: Delay"},
        {"'X'", "'Z'", "PhysicsSettings[0].Input[1]: Type"},
        {"0.9", "1e38", "B overflows"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(peg_model) model = load_edited(edits[i][0], edits[i][1]);
        peg_error error = play_failure(model, "physics");
        assert_contains(error.message, edits[i][2]);
        error = play_failure(model, "e");
        assert_contains(error.message, edits[i][2]);
        peg_cue cue = {.clip = clip_named(model, "e")};
        g_autoptr(peg_trace) trace =
            play_with(model, &(peg_play_options){&cue, 1, .no_physics = true});
        assert_traced(trace, 30, "A", 1);
    }
}

static void each_playback_has_the_file_as_it_then_is(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = load_edited(NULL, NULL);
    g_autofree char *folder = g_path_get_dirname(peg_model_file(model, 0)->path);
    const float tilted[9] = {10};
    peg_play_options options = {.base_pose = tilted, .frame_count = 1, .stabilise = true};
    static const int scales[] = {10, 10, 11};
    for (size_t i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(GString) json = g_string_new(PENDULUM);
        g_autofree char *scale = g_strdup_printf("'Scale': %d", scales[i]);
        g_string_replace(json, "'Scale': 10", scale, 1);
        write_json(folder, "p.physics3.json", "%s", json->str);
        g_autoptr(peg_trace) trace = play_with(model, &options);
        assert_traced(trace, 0, "B", scales[i] * G_PI / 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_comes_to_hang_along_gravity),
        cmocka_unit_test(the_physics_clip_steps_and_releases_each_input),
        cmocka_unit_test(any_setting_changes_the_physics_clip_and_its_source),
        cmocka_unit_test(links_that_cannot_work_are_warned_of),
        cmocka_unit_test(a_vertex_without_an_arm_stays_put),
        cmocka_unit_test(damage_fails_only_playbacks_with_physics),
        cmocka_unit_test(each_playback_has_the_file_as_it_then_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
