// Poses, playback, cameras and profiles of JMX models.
#include "base/digest.h"
#include "support/jmx_character.h"
#include "support/jmx_test_model.h"
#include "support/samples.h"

enum { SIDE = 64, POSES = 16 };

static jmx_test_model open_made(const char *name) {
    return jmx_open(jmx_path(jmx_loose_root(), name));
}

static uint64_t hash_output(const peg_model *model, peg_instance *instance, peg_renderer *renderer,
                            const float *pose) {
    const peg_model_info *info = peg_model_get_info(model);
    peg_error error;
    const peg_frame *frame = peg_instance_pose(instance, pose, &error);
    assert_ok(frame, error);
    peg_shot shot = {SIDE, SIDE, {48, 48, 48, 255}, {{0, 9, 0}, 12, 12}};
    const peg_image *image = peg_render(renderer, instance, &shot, &error);
    assert_ok(image, error);
    uint64_t hash = 0;
    digest_bytes(&hash, frame->vertices, info->vertex_count * sizeof(float[3]));
    digest_bytes(&hash, frame->states, info->drawable_count * sizeof(peg_state));
    digest_bytes(&hash, image->pixels, SIDE * SIDE * 4);
    return hash;
}

// Mostly later in time, sometimes earlier, and now and then with another option.
static void wander(jmx_test_model *subject, GRand *random) {
    float *time = &subject->pose[peg_model_find_control(subject->model, "time")];
    *time = MAX(*time + (float)g_rand_int_range(random, -200, 500), 0);
    jmx_set(subject, "yaw", (float)g_rand_double_range(random, -500, 500));
    size_t index =
        g_rand_int_range(random, 0, (int)peg_model_get_info(subject->model)->control_count);
    const peg_control *control = peg_model_control(subject->model, index);
    if (control->kind == PEG_CONTROL_OPTION)
        subject->pose[index] = (float)g_rand_int_range(random, 0, 3);
    if (g_rand_int_range(random, 0, 4) == 0)
        jmx_set(subject, "action", (float)g_rand_int_range(random, 0, 3));
}

static void output_depends_on_the_pose_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_auto(GStrv) paths = peg_loader_find_models(loader, jmx_loose_root(), NULL);
    g_autoptr(peg_renderer) fast = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_AUTO);
    g_autoptr(peg_renderer) plain = renderer_open(PEG_RENDERER_NATIVE, PEG_SIMD_SCALAR);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    assert_int_equal(g_strv_length(paths), 25);
    for (char **path = paths; *path; path++) {
        g_auto(jmx_test_model) subject = jmx_open(*path);
        for (int i = 0; i < POSES; i++) {
            wander(&subject, random);
            peg_instance *fresh = peg_instance_create(subject.model, PEG_SIMD_SCALAR, NULL);
            if (hash_output(subject.model, subject.instance, fast, subject.pose) !=
                hash_output(subject.model, fresh, plain, subject.pose))
                fail_msg("%s: pose %d", *path, i);
            peg_instance_free(fresh);
        }
    }
}

// `expected` is "POSE:CONTROL=VALUE" for all that differs from rest.
static void require_alternatives(const char *name, const char *expected) {
    g_auto(jmx_test_model) subject = open_made(name);
    size_t width = peg_model_get_info(subject.model)->control_count;
    peg_poses poses;
    assert_true(peg_model_poses(subject.model, PEG_POSES_ALTERNATIVES, &poses, NULL));
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < poses.count * width; i++) {
        if (poses.values[i] != subject.pose[i % width])
            g_string_append_printf(found, "%s%zu:%s=%g", found->len ? " " : "", i / width,
                                   peg_model_control(subject.model, i % width)->id,
                                   poses.values[i]);
    }
    g_auto(GStrv) each = g_strsplit(expected, " ", -1);
    assert_int_equal(poses.count, g_strv_length(each));
    peg_poses_free(&poses);
    assert_string_equal(found->str, expected);
}

static void alternatives_are_skins_states_and_night(G_GNUC_UNUSED void **state) {
    require_alternatives("static_box", "");
    require_alternatives("knight.cpd", "0:skin=1 1:bind=1");
    require_alternatives("particle_bones", "0:state/status_bad_burn=1 1:bind=1");
    require_alternatives("particle_torch", "0:night=1");
    require_alternatives("building", "0:night=1");
}

static void key_poses_use_every_key(G_GNUC_UNUSED void **state) {
    g_auto(jmx_test_model) walker = open_made("walker");
    const peg_model_info *info = peg_model_get_info(walker.model);
    peg_poses poses;
    assert_true(peg_model_poses(walker.model, PEG_POSES_KEYS, &poses, NULL));
    assert_true(poses.count > 3 && poses.count == info->keyform_count);
    g_autofree bool *used = g_new0(bool, info->keyform_count);
    for (size_t i = 0; i < poses.count; i++) {
        assert_true(i > 1 || memchr(used, false, info->keyform_count));
        peg_model_mark_keyforms(walker.model, poses.values + i * info->control_count, used);
    }
    peg_poses_free(&poses);
    assert_null(memchr(used, false, info->keyform_count));
}

static void clips_are_the_actions_that_have_one(G_GNUC_UNUSED void **state) {
    g_auto(jmx_test_model) walker = open_made("walker");
    const char *ids[] = {"default/0", "default/1", "default/2", "sword/2"};
    assert_int_equal(peg_model_get_info(walker.model)->clip_count, G_N_ELEMENTS(ids));
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        assert_string_equal(peg_model_clip(walker.model, i)->id, ids[i]);

    peg_play_options options = {.cues = &(peg_cue){.clip = 3}, .cue_count = 1};
    g_autoptr(peg_trace) trace = peg_model_play(walker.model, &options, NULL);
    assert_true(trace->poses[peg_model_find_control(walker.model, "group/sword")] == 1);
    assert_float_equal(trace->seconds[trace->frame_count - 1], 0.8, 1e-6);
    assert_int_equal(trace->channel_count, 15 * 7);
    assert_string_equal(trace->channel_ids[0], "Root/x");
    assert_int_equal(trace->event_count, 1);
    const peg_event *swing = peg_trace_event(trace, 0);
    assert_true(trace->seconds[swing->frame] <= 0.32F && trace->seconds[swing->frame + 1] > 0.32F);
    assert_string_equal(peg_trace_source(trace, 0)->id, "attack");
    assert_string_equal(peg_trace_source(trace, 1)->kind, "track");

    g_auto(jmx_test_model) box = open_made("static_box");
    assert_int_equal(peg_model_get_info(box.model)->clip_count, 0);
}

static void a_clip_plays_at_its_keys_or_at_a_rate(G_GNUC_UNUSED void **state) {
    g_auto(jmx_test_model) character = jmx_open(jmx_character_write(scratch_folder()));
    g_autoptr(peg_trace) keys = jmx_play_pose(&character, 0, 0);
    assert_int_equal(keys->frame_count, 31);
    assert_float_equal(keys->seconds[30], 0.999, 1e-6);
    g_autoptr(peg_trace) even = jmx_play_pose(&character, 10, 0);
    assert_int_equal(even->frame_count, 10);
    assert_memory_equal(even->values + even->channel_count, keys->values + 3 * keys->channel_count,
                        keys->channel_count * sizeof(float));

    peg_error error = {0};
    assert_null(peg_model_play(character.model,
                               &(peg_play_options){.fps = 0.001F, .frame_count = 2}, &error));
    assert_int_equal(error.code, PEG_ERROR_LIMIT);
}

static void one_view_holds_the_model_from_every_side(G_GNUC_UNUSED void **state) {
    const char *names[] = {"knight.cpd", "yard.cpd", "sword", "envmap"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(jmx_test_model) subject = open_made(names[i]);
        size_t count = peg_model_get_info(subject.model)->vertex_count;
        peg_shot shot = jmx_fit_shot(&subject, 100);
        g_autofree float *pixels = g_new(float, 2 * count);
        float farthest = 0;
        for (int yaw = 0; yaw < 360; yaw += 15) {
            jmx_set(&subject, "yaw", (float)yaw);
            peg_model_project(subject.model, subject.pose, &shot, jmx_pose(&subject)->vertices,
                              count, pixels);
            for (size_t k = 0; k < 2 * count; k++)
                farthest = MAX(farthest, ABS(pixels[k] - 50));
        }
        assert_in_range(farthest, 44, 49);
    }
}

static void a_profile_counts_bones_and_vertices(G_GNUC_UNUSED void **state) {
    g_auto(jmx_test_model) character = jmx_open(jmx_character_write(scratch_folder()));
    peg_profile *profile = peg_instance_profile(character.instance, character.pose, 1, NULL);
    assert_string_equal(profile->stages[1].name, "bones");
    assert_int_equal(profile->stages[1].keyforms, 2 * JMX_CHARACTER_BONES);
    assert_int_equal(profile->stages[2].points, JMX_CHARACTER_VERTICES);
    assert_int_equal(profile->objects[jmx_object(&character, "mesh", "left_arm")].points, 1000);
    assert_int_equal(profile->objects[jmx_object(&character, "bone", "body3")].keyforms, 2);
    peg_profile_free(profile);
}

static void the_interface_holds_what_the_game_binds_to(G_GNUC_UNUSED void **state) {
    static const char *const facts[][3] = {
        {"walker", "/bones/L Hand", "bone"},
        {"walker", "/actions/default~11/distance", "17"},
        {"walker", "/actions/sword~12/clip", "prim/ani/made/attack.ban"},
        {"walker", "/sounds/default~11~1Sound/sets/0/tracks/2/timeMs", "1336"},
        {"particle_bones", "/states/status_bad_burn", "true"},
        {"building", "/navigation/hut/navCells", "2"},
        {"building", "/collision/main/hasMatrix", "1"},
        {"knight.cpd", "/resources/sword/attachBone", "R Hand"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        g_auto(jmx_test_model) subject = open_made(facts[i][0]);
        g_autoptr(json_object) interface = jmx_describe(&subject, PEG_DESCRIBE_INTERFACE);
        json_object *value = NULL;
        assert_int_equal(json_pointer_get(interface, facts[i][1], &value), 0);
        assert_string_equal(json_object_get_string(value), facts[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_depends_on_the_pose_alone),
        cmocka_unit_test(alternatives_are_skins_states_and_night),
        cmocka_unit_test(key_poses_use_every_key),
        cmocka_unit_test(clips_are_the_actions_that_have_one),
        cmocka_unit_test(a_clip_plays_at_its_keys_or_at_a_rate),
        cmocka_unit_test(one_view_holds_the_model_from_every_side),
        cmocka_unit_test(a_profile_counts_bones_and_vertices),
        cmocka_unit_test(the_interface_holds_what_the_game_binds_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
