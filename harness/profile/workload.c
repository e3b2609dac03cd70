#include "profile/workload.h"

enum { RANDOM_POSES = 128, FRAME_POSES = 16, MOTION_POSES = 480, MOTION_FPS = 30, SEED = 1 };
enum { MAX_SWEPT_PARAMETERS = 1024 };

// A parameter without keys is a clock, whose whole range would be minutes of simulation a pose.
#define CLOCK_SPAN 2000.0

const char *const workload_names[] = {"random", "sweep", "motion", "frame", NULL};

static double whole_span(const peg_control *control) {
    return (double)control->maximum - control->minimum;
}

static double span(const peg_control *control) {
    return control->key_count > 0 ? whole_span(control) : MIN(whole_span(control), CLOCK_SPAN);
}

static bool can_vary(const peg_control *control) {
    return control->kind == PEG_CONTROL_PARAMETER && whole_span(control) > 0;
}

static bool random_poses(const peg_model *model, size_t count, peg_poses *poses, peg_error *error) {
    if (!peg_model_create_poses(model, count, NULL, poses, error))
        return false;
    poses_randomise(model, SEED, poses);
    for (size_t i = 0; i < poses->width; i++) {
        const peg_control *control = peg_model_control(model, i);
        if (!can_vary(control) || span(control) == whole_span(control))
            continue;
        for (size_t row = 0; row < count; row++) {
            float *value = pose_at(poses, row) + i;
            double fraction = ((double)*value - control->minimum) / whole_span(control);
            *value = (float)(control->minimum + fraction * span(control));
        }
    }
    return true;
}

// The steps avoid the ends of the range, where rest often is: a pose that changed nothing would
// cost pegbar nothing.
static bool sweep_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    size_t parameters = 0;
    for (size_t i = 0; i < peg_model_get_info(model)->control_count; i++)
        parameters += can_vary(peg_model_control(model, i));
    if (!peg_model_create_poses(model, MIN(parameters, MAX_SWEPT_PARAMETERS) * SWEEP_POSES, NULL,
                                poses, error))
        return false;
    for (size_t i = 0, first = 0; first < poses->count; i++) {
        const peg_control *control = peg_model_control(model, i);
        if (!can_vary(control))
            continue;
        for (size_t step = 0; step < SWEEP_POSES - 1; step++) {
            double fraction = ((double)step + 0.5) / (SWEEP_POSES - 1);
            pose_at(poses, first + step)[i] = (float)(control->minimum + fraction * span(control));
        }
        first += SWEEP_POSES;
    }
    return true;
}

static bool is_motion(const peg_clip *clip) {
    return clip->kind == PEG_CLIP_MOTION || clip->kind == PEG_CLIP_ACTION;
}

// Each motion has an equal share of the poses, but at least a second.
static bool motion_poses(const peg_model *model, peg_poses *poses, peg_error *error) {
    const peg_model_info *info = peg_model_get_info(model);
    size_t motions = 0;
    for (size_t i = 0; i < info->clip_count; i++)
        motions += is_motion(peg_model_clip(model, i));
    size_t share = MAX(MOTION_POSES / MAX(motions, 1), MOTION_FPS);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    size_t count = 0;
    for (size_t i = 0; i < info->clip_count && count < MOTION_POSES; i++) {
        if (!is_motion(peg_model_clip(model, i)))
            continue;
        peg_play_options options = {
            .cues = &(peg_cue){.clip = i}, .cue_count = 1, .fps = MOTION_FPS};
        g_autoptr(peg_trace) trace = peg_model_play(model, &options, error);
        if (!trace)
            return false;
        size_t taken = MIN(trace->frame_count, share);
        g_array_append_vals(values, trace->poses, (guint)(taken * info->control_count));
        count += taken;
    }
    return poses_copy(model, (const float *)(void *)values->data, count, poses, error);
}

bool workload_poses(const peg_model *model, workload kind, peg_poses *poses, peg_error *error) {
    if (kind == WORKLOAD_SWEEP)
        return sweep_poses(model, poses, error);
    if (kind == WORKLOAD_MOTION)
        return motion_poses(model, poses, error);
    return random_poses(model, kind == WORKLOAD_FRAME ? FRAME_POSES : RANDOM_POSES, poses, error);
}
