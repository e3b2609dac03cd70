#include "live2d/animation/cycle.h"

#include "util/error.h"

#include <string.h>

// How long a motion that does not end where it began takes to get back.
#define RETURN_SECONDS 0.7F
// Of a parameter's range.
#define NEARLY_ALL 0.9F

static float *row_at(const motion_cycle *cycle, const animation_stage *on, size_t frame) {
    return cycle->rows + frame * on->slot_count;
}

static bool find_motion(motion_cycle *cycle, const script *plan, const animation_stage *on,
                        peg_error *error) {
    for (size_t i = 0; i < plan->cue_count; i++) {
        const script_cue *cue = &plan->cues[i];
        if (cue->frame > 0 || (cue->motion ? cycle->clip != NULL : !cue->expression))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "%s: a loop takes expressions and at most one motion, all from its first "
                        "frame",
                        on->model->info.rig_path);
        cycle->clip = cue->motion ? cue->motion : cycle->clip;
    }
    return true;
}

// Takes one row more than the cycle has: where the motion is when the next pass begins.
static bool sample(motion_cycle *cycle, animation_stage *on, float step, peg_error *error) {
    motion unfaded = cycle->clip ? *cycle->clip : (motion){0};
    g_autofree motion_curve *curves =
        g_memdup2(unfaded.curves, unfaded.curve_count * sizeof *curves);
    unfaded.curves = curves;
    unfaded.fades = (fade_times){0};
    for (size_t i = 0; i < unfaded.curve_count; i++)
        curves[i].fades = unfaded.fades;
    // It holds its last values, where it would have faded out.
    unfaded.duration = INFINITY;
    g_auto(motion_player) player = {0};
    motion_player_start(&player, &unfaded);
    for (size_t frame = 0; frame <= cycle->frame_count; frame++) {
        if (!motion_player_step(&player, on, MIN(frame, cycle->frame_count - 1), step, error))
            return false;
        memcpy(row_at(cycle, on, frame), on->values, on->slot_count * sizeof(float));
    }
    return true;
}

// A wheel or a falling petal runs through its range at speed and starts over, by design.
static bool starts_over(const motion_cycle *cycle, const animation_stage *on, size_t slot,
                        float gap) {
    const peg_control *control = &on->model->controls[slot];
    size_t count = cycle->frame_count;
    if (fabsf(gap) < NEARLY_ALL * (control->maximum - control->minimum))
        return false;
    float usual = -gap / (float)count;
    float first = row_at(cycle, on, 1)[slot] - row_at(cycle, on, 0)[slot];
    float last = row_at(cycle, on, count)[slot] - row_at(cycle, on, count - 1)[slot];
    return control->repeats || (first / usual > 0.5F && last / usual > 0.5F);
}

static void close_gaps(motion_cycle *cycle, const animation_stage *on, float fps) {
    size_t count = cycle->frame_count;
    float frames = fminf(RETURN_SECONDS * fps, (float)count / 2);
    for (size_t slot = 0; slot < on->parameter_count; slot++) {
        float gap = row_at(cycle, on, 0)[slot] - row_at(cycle, on, count)[slot];
        if (gap == 0 || starts_over(cycle, on, slot, gap))
            continue;
        for (size_t frame = count / 2; frame < count; frame++) {
            float *value = &row_at(cycle, on, frame)[slot];
            float share = fade_ease(frames - (float)(count - frame), frames);
            *value = stage_clamp(on, slot, *value + gap * share);
        }
    }
}

bool cycle_record(motion_cycle *cycle, const script *plan, animation_stage *on,
                  const peg_play_options *options, peg_error *error) {
    *cycle = (motion_cycle){.frame_count = plan->frame_count};
    if (!find_motion(cycle, plan, on, error))
        return false;
    cycle->rows = ARENA_NEW(&on->memory, float, (plan->frame_count + 1) * on->slot_count);
    if (!cycle->rows)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to play it",
                    on->model->info.rig_path);
    // A whole motion is stretched to a whole number of frames, by half a frame at most.
    bool is_whole = cycle->clip && cycle->clip->length > 0 && options->frame_count == 0;
    float step = is_whole ? cycle->clip->length / (float)plan->frame_count : 1 / plan->fps;
    g_autofree float *base = g_memdup2(on->values, on->slot_count * sizeof(float));
    if (!sample(cycle, on, step, error))
        return false;
    memcpy(on->values, base, on->slot_count * sizeof(float));
    close_gaps(cycle, on, plan->fps);
    return true;
}

void cycle_apply(const motion_cycle *cycle, animation_stage *on, size_t frame) {
    const float *row = row_at(cycle, on, frame % cycle->frame_count);
    memcpy(on->values, row, on->parameter_count * sizeof(float));
    for (size_t i = 0; cycle->clip && i < cycle->clip->curve_count; i++) {
        const motion_curve *bound = &cycle->clip->curves[i];
        if (bound->role == ROLE_UNFADED || bound->role == ROLE_PARAMETER)
            on->values[bound->slot] = row[bound->slot];
    }
}
