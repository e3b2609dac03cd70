#include "plan/settle.h"

static bool has_physics(const peg_model *model) {
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if (clip->kind == PEG_CLIP_PHYSICS)
            return true;
    }
    return false;
}

bool poses_settle(const peg_model *model, peg_poses *poses, peg_error *error) {
    size_t count = has_physics(model) ? poses->count : 0;
    for (size_t row = 0; row < count; row++) {
        float *pose = pose_at(poses, row);
        peg_play_options options = {
            .base_pose = pose, .frame_count = 1, .stabilise = true, .no_pose_groups = true};
        g_autoptr(peg_trace) trace = peg_model_play(model, &options, error);
        if (!trace)
            return false;
        for (size_t i = 0; i < poses->width; i++) {
            if (pose[i] == peg_model_control(model, i)->rest)
                pose[i] = trace->poses[i];
        }
    }
    return true;
}
