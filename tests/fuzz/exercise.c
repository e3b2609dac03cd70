// Everything that the engine can be asked to do with a model, a little of each.
#include "common/js.h"
#include "fuzz/fuzz.h"
#include "support/random_rig.h"

enum { POSE_COUNT = 4, SIDE = 24, MAX_CLIPS_PLAYED = 4, MAX_TEXTURE_BYTES = 1 << 20 };

// Passes on whether a call worked.
static bool worked(bool ok, const peg_error *error) {
    if (!ok)
        fuzz_check_error(error);
    return ok;
}

static void describe(const peg_model *model) {
    for (peg_description what = PEG_DESCRIBE_INTERFACE; what <= PEG_DESCRIBE_CONTENTS; what++) {
        char *text = peg_model_describe(model, what);
        g_assert(g_utf8_validate(text, -1, NULL));
        peg_text_free(text);
    }
    const peg_model_info *info = peg_model_get_info(model);
    g_autofree bool *reached = g_new0(bool, info->drawable_count + 1);
    for (size_t i = 0; i < MIN(info->object_count, 64); i++)
        peg_model_mark_reach(model, i, reached);
    for (size_t i = 0; i < info->warning_count; i++)
        g_assert(g_utf8_validate(peg_model_warning(model, i)->message, -1, NULL));
}

static void digest_texels(const peg_model *model) {
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; i < 8 && (drawable = peg_model_drawable(model, i)); i++) {
        peg_error error = {0};
        uint64_t digest = 0;
        if (drawable->texture_count > 0)
            worked(peg_model_digest_texels(model, drawable->textures[0], i, &digest, &error),
                   &error);
    }
}

static void play(const peg_model *model, size_t clip, size_t frame_count) {
    peg_error error = {0};
    peg_play_options options = {.cues = &(peg_cue){.clip = clip},
                                .cue_count = 1,
                                .fps = frame_count ? 2 : 0,
                                .frame_count = frame_count,
                                .loop = frame_count > 0,
                                .stabilise = frame_count > 0};
    g_autoptr(peg_trace) trace = peg_model_play(model, &options, &error);
    for (size_t i = 0; worked(trace, &error) && i < trace->event_count; i++)
        g_assert(g_utf8_validate(peg_trace_event(trace, i)->value, -1, NULL));
}

// The same poses for the same model. JMX time stays short, since simulations start from 0.
static float *make_poses(const peg_model *model) {
    size_t width = peg_model_get_info(model)->control_count;
    float *poses = g_new0(float, POSE_COUNT *width + 1);
    peg_model_rest_pose(model, poses);
    for (size_t i = width; i < POSE_COUNT * width; i++) {
        const peg_control *control = peg_model_control(model, i % width);
        size_t turn = i / width + i % width;
        float values[] = {control->minimum, control->maximum,
                          control->key_count ? control->keys[turn % control->key_count] : 1,
                          control->minimum * 0.3F + control->maximum * 0.7F};
        poses[i] = values[turn % G_N_ELEMENTS(values)];
        if (peg_model_get_info(model)->family == PEG_JMX && g_str_equal(control->id, "time"))
            poses[i] = 330.0F * (float)turn;
    }
    return poses;
}

static void draw(const peg_model *model, const float *poses, peg_simd simd, peg_fit fit) {
    const peg_model_info *info = peg_model_get_info(model);
    peg_error error = {0};
    peg_shot shot = {.width = SIDE, .height = SIDE};
    g_autoptr(peg_renderer) renderer = peg_renderer_create(PEG_RENDERER_NATIVE, simd, &error);
    g_autoptr(peg_instance) instance = peg_instance_create(model, simd, &error);
    if (!worked(instance && peg_model_fit_view(model, fit, poses, 1, &shot.view, &error), &error))
        return;
    g_autofree bool *used = g_new0(bool, info->keyform_count + 1);
    for (size_t i = simd == PEG_SIMD_SCALAR; i < POSE_COUNT; i += 2) {
        const float *pose = poses + i * info->control_count;
        peg_model_mark_keyforms(model, pose, used);
        worked(peg_instance_pose(instance, pose, &error) &&
                   peg_render(renderer, instance, &shot, &error),
               &error);
    }
}

// Large textures are within the limits, but slow.
static bool has_small_textures(const peg_model *model) {
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++) {
        if (texture->bytes > MAX_TEXTURE_BYTES)
            return false;
    }
    return true;
}

static void use_model(peg_loader *loader, const char *path) {
    peg_error error = {0};
    g_autoptr(peg_model) model = peg_model_load(loader, path, &error);
    if (!worked(model, &error))
        return;
    describe(model);
    for (peg_pose_set set = PEG_POSES_KEYS; set <= PEG_POSES_ALTERNATIVES; set++) {
        g_auto(peg_poses) found = {0};
        worked(peg_model_poses(model, set, &found, &error), &error);
    }
    bool is_live2d = peg_model_get_info(model)->family == PEG_LIVE2D;
    for (size_t i = 0; i < MIN(peg_model_get_info(model)->clip_count, MAX_CLIPS_PLAYED); i++)
        play(model, i, is_live2d ? 3 : 0);
    g_autofree float *poses = make_poses(model);
    if (is_live2d)
        assert_paths_agree(model, poses, POSE_COUNT);
    if (!has_small_textures(model))
        return;
    digest_texels(model);
    draw(model, poses, PEG_SIMD_SCALAR, PEG_FIT_CONTENT);
    draw(model, poses, PEG_SIMD_AUTO, PEG_FIT_CANVAS);
}

void exercise_model(const fuzz_sample *sample) {
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    peg_texts_free(peg_loader_list_files(loader, sample->subject));
    use_model(loader, sample->subject);
}

void exercise_archive(const fuzz_sample *sample) {
    peg_error error = {0};
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    char **models = peg_loader_find_models(loader, sample->subject, &error);
    if (worked(models, &error) && models[0]) {
        peg_text_free(peg_loader_canonical_path(loader, models[0]));
        use_model(loader, models[0]);
    }
    peg_texts_free(models);
}

void exercise_clips(const fuzz_sample *sample) {
    peg_error error = {0};
    g_autoptr(peg_loader) loader = peg_loader_create(NULL);
    g_autoptr(peg_model) model = peg_model_load(loader, sample->subject, &error);
    const peg_clip *clip = NULL;
    for (size_t i = 0; worked(model, &error) && (clip = peg_model_clip(model, i)); i++) {
        if (g_strcmp0(clip->path, sample->file) == 0) {
            play(model, i, 0);
            play(model, i, 12);
        }
    }
}

void exercise_poses(const fuzz_sample *sample) {
    static peg_model *model;
    static peg_loader *loader;
    peg_error error = {0};
    if (!model)
        assert_ok(model = peg_model_load(loader = peg_loader_create(NULL), sample->subject, &error),
                  error);
    g_autofree float *base = make_poses(model);
    g_auto(peg_poses) poses = {0};
    if (worked(peg_model_read_poses(model, sample->file, base, &poses, &error), &error))
        assert_paths_agree(model, poses.values, MIN(poses.count, POSE_COUNT));
}

void exercise_image(const fuzz_sample *sample) {
    peg_error error = {0};
    g_auto(peg_bytes) file = {0};
    g_auto(peg_image) image = {0};
    worked(peg_read_file(sample->file, PEG_MAX_FILE_BYTES, &file, &error) &&
               peg_image_decode(&file, sample->file, &image, &error),
           &error);
}
