// Playbacks that loop without a seam, and the blinking and breathing of an idle model.
#include "support/animated_model.h"
#include "support/samples.h"

#include <math.h>

// A's segments over 2 seconds, with the default fades of one second.
static peg_trace *loop_of(peg_model **model, const char *segments) {
    const char *folder = scratch_folder();
    write_json(folder, "m.motion3.json",
               "{'Meta': {'Duration': 2}, 'Curves': [{'Target': 'Parameter', 'Id': 'A', "
               "'Segments': [%s]}]}",
               segments);
    *model = animated_model_load(folder, "");
    return play_with(*model,
                     &(peg_play_options){.cues = &(peg_cue){.clip = clip_named(*model, "m")},
                                         .cue_count = 1,
                                         .seamless = true});
}

// The largest change of a control, or of its speed, between two frames; the last leads to the
// first.
static float largest_step(const peg_trace *trace, const char *id, size_t from, bool of_speed) {
    size_t count = trace->frame_count;
    float most = 0;
    for (size_t i = from; i < count; i++) {
        float now = trace_value(trace, i, id);
        float step = trace_value(trace, (i + 1) % count, id) - now;
        float before = now - trace_value(trace, (i + count - 1) % count, id);
        most = fmaxf(most, fabsf(of_speed ? step - before : step));
    }
    return most;
}

static void a_motion_that_loops_already_is_played_as_it_is(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = NULL;
    g_autoptr(peg_trace) trace = loop_of(&model, "0, 3, 0, 1, 6, 0, 2, 3");
    assert_int_equal(trace->frame_count, 60);
    for (size_t i = 0; i < 60; i++)
        assert_traced(trace, i, "A", 6 - fabs(3 - 0.1 * i));
}

static void one_that_ends_elsewhere_goes_back_smoothly(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = NULL;
    g_autoptr(peg_trace) trace = loop_of(&model, "0, 0, 0, 1, 6, 0, 2, 6");
    assert_traced(trace, 0, "A", 0);
    assert_traced(trace, 35, "A", 6);
    assert_true(largest_step(trace, "A", 0, false) < 0.5F);
}

static void a_wheel_is_not_wound_back(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_model) model = NULL;
    g_autoptr(peg_trace) trace = loop_of(&model, "0, -10, 0, 2, 10");
    assert_traced(trace, 57, "A", 9);
}

static peg_trace *idle(const peg_model *model, peg_play_options options) {
    options.idle = true;
    return play_with(model, &options);
}

static void physics_and_breath_meet_themselves(G_GNUC_UNUSED void **state) {
    sample puppet = sample_open(source_path("cases/puppet"));
    const size_t lengths[] = {0, 20, 47};
    const char *const ids[] = {"ParamAngleX", "ParamBreath", "ParamHairSide", "ParamHairBack"};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(peg_trace) trace =
            idle(puppet.model, (peg_play_options){.frame_count = lengths[i], .seamless = true});
        for (size_t k = 0; k < G_N_ELEMENTS(ids); k++) {
            size_t last = trace->frame_count - 1;
            float fastest = 0;
            for (size_t frame = 0; frame < last; frame++)
                fastest = fmaxf(fastest, fabsf(trace_value(trace, frame + 1, ids[k]) -
                                               trace_value(trace, frame, ids[k])));
            assert_true(fastest > 0);
            assert_true(largest_step(trace, ids[k], last, false) < 1.1F * fastest);
            assert_true(largest_step(trace, ids[k], last, true) < 0.5F * fastest);
        }
    }
    sample_close(&puppet);
}

static size_t first_shut(const peg_trace *trace, const char *id) {
    for (size_t i = 0; i < trace->frame_count; i++) {
        if (trace_value(trace, i, id) == 0)
            return i;
    }
    return PEG_NONE;
}

static void idling_follows_the_sample_application(G_GNUC_UNUSED void **state) {
    sample puppet = sample_open(source_path("cases/puppet"));
    g_autoptr(peg_trace) trace = idle(puppet.model, (peg_play_options){.fps = 100});
    assert_int_equal(trace->frame_count, 800);
    assert_traced(trace, 100, "ParamAngleX", 7.5 * sin(2 * G_PI / 6.5345));
    assert_traced(trace, 100, "ParamBreath", 0.25 + 0.25 * sin(2 * G_PI / 3.2345));
    size_t shut = first_shut(trace, "ParamEyeLOpen");
    assert_in_range(shut, 11, 711);
    assert_int_equal(first_shut(trace, "ParamEyeROpen"), shut);
    assert_traced(trace, shut - 11, "ParamEyeLOpen", 1);
    assert_float_equal(trace_value(trace, shut - 5, "ParamEyeLOpen"), 0.45, 0.051);
    assert_traced(trace, shut + 4, "ParamEyeLOpen", 0);
    assert_traced(trace, shut + 20, "ParamEyeLOpen", 1);

    g_autoptr(peg_trace) again = idle(puppet.model, (peg_play_options){.fps = 100});
    g_autoptr(peg_trace) other = idle(puppet.model, (peg_play_options){.fps = 100, .seed = 1});
    assert_int_equal(first_shut(again, "ParamEyeLOpen"), shut);
    assert_int_not_equal(first_shut(other, "ParamEyeLOpen"), shut);
    sample_close(&puppet);
}

static void a_loop_blinks_whole_and_not_over_a_motions_own(G_GNUC_UNUSED void **state) {
    sample puppet = sample_open(source_path("cases/puppet"));
    for (uint32_t seed = 0; seed < 40; seed++) {
        g_autoptr(peg_trace) trace = idle(
            puppet.model, (peg_play_options){.frame_count = 90, .seed = seed, .seamless = true});
        assert_int_not_equal(first_shut(trace, "ParamEyeLOpen"), PEG_NONE);
        assert_true(largest_step(trace, "ParamEyeLOpen", 0, false) < 0.34F);
    }
    peg_play_options playing = {.cues = &(peg_cue){.clip = clip_named(puppet.model, "idle")},
                                .cue_count = 1,
                                .frame_count = 240};
    g_autoptr(peg_trace) plain = play_with(puppet.model, &playing);
    g_autoptr(peg_trace) idling = idle(puppet.model, playing);
    for (size_t i = 0; i < plain->frame_count; i++)
        assert_traced(idling, i, "ParamEyeLOpen", trace_value(plain, i, "ParamEyeLOpen"));

    playing.cues = &(peg_cue){.frame = 5, .clip = clip_named(puppet.model, "idle")};
    playing.seamless = true;
    assert_null(peg_model_play(puppet.model, &playing, NULL));
    sample_close(&puppet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_motion_that_loops_already_is_played_as_it_is),
        cmocka_unit_test(one_that_ends_elsewhere_goes_back_smoothly),
        cmocka_unit_test(a_wheel_is_not_wound_back),
        cmocka_unit_test(physics_and_breath_meet_themselves),
        cmocka_unit_test(idling_follows_the_sample_application),
        cmocka_unit_test(a_loop_blinks_whole_and_not_over_a_motions_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
