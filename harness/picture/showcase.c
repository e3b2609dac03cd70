#include "picture/showcase.h"

#include <string.h>

enum { MOST_CLIPS_TRIED = 8, FRAMES_TRIED = 8, TRIAL_FPS = 30 };

size_t showcase_idle_clip(const peg_model *model) {
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if (clip->is_idle)
            return i;
    }
    return PEG_NONE;
}

size_t showcase_first_clip(const peg_model *model) {
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if (clip_moves(clip))
            return i;
    }
    return PEG_NONE;
}

// How much a pose covers, in model units; NAN if it cannot be drawn.
static float coverage(model_drawer *drawer, const peg_model *model, const float *pose) {
    peg_view view;
    if (!peg_model_fit_view(model, PEG_FIT_CONTENT, pose, 1, &view, NULL))
        return NAN;
    window frame = window_of_view(&view);
    g_auto(probe) drawn = {0};
    if (!probe_draw(drawer, model, pose, &frame, NULL, &drawn, NULL))
        return NAN;
    size_t sum = 0;
    for (int i = 0; i < PROBE_SIDE * PROBE_SIDE; i++) {
        uint8_t alpha = probe_pixel(&drawn, i % PROBE_SIDE, i / PROBE_SIDE)[3];
        sum += alpha >= FAINTEST_ALPHA ? alpha : 0;
    }
    return (float)sum * area_side(drawn.square) * area_side(drawn.square);
}

static bool take_fullest(model_drawer *drawer, const peg_model *model, size_t clip, float *pose) {
    size_t width = peg_model_get_info(model)->control_count;
    peg_play_options options = {
        .cues = &(peg_cue){.clip = clip}, .cue_count = 1, .base_pose = pose, .fps = TRIAL_FPS};
    g_autoptr(peg_trace) trace = peg_model_play(model, &options, NULL);
    float most = 0;
    for (size_t i = 0; trace && i < FRAMES_TRIED; i++) {
        const float *tried =
            trace->poses + i * (trace->frame_count - 1) / (FRAMES_TRIED - 1) * width;
        float covered = coverage(drawer, model, tried);
        if (covered > most) {
            most = covered;
            memcpy(pose, tried, width * sizeof(float));
        }
    }
    return most > 0;
}

size_t showcase_mend_blank(model_drawer *drawer, const peg_model *model, float *pose) {
    if (showcase_first_clip(model) == PEG_NONE || coverage(drawer, model, pose) != 0)
        return PEG_NONE;
    size_t idle = showcase_idle_clip(model);
    if (idle != PEG_NONE && take_fullest(drawer, model, idle, pose))
        return idle;
    const peg_clip *clip = NULL;
    for (size_t i = 0, tried = 0; tried < MOST_CLIPS_TRIED && (clip = peg_model_clip(model, i));
         i++) {
        if (!clip_moves(clip) || i == idle)
            continue;
        if (take_fullest(drawer, model, i, pose))
            return i;
        tried++;
    }
    return PEG_NONE;
}
