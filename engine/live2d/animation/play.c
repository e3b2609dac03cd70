// The frame loop of the official sample application.
#include "live2d/animation/animation.h"
#include "live2d/animation/cycle.h"
#include "live2d/animation/idle.h"
#include "util/error.h"

#include <string.h>

// A loop runs unseen for so long, and at least once, until its physics repeats. What is left of the
// difference between two passes is eased out at its end.
#define SETTLING_SECONDS 6.0F
#define EASING_SECONDS 1.0F
#define MOST_SETTLING_FRAMES 6000.0F

typedef struct playback {
    animation_stage *on;
    script *plan;
    motion_player *motions;
    GArray *expressions;       // expression_player: one, and one more for each cue if they stack
    float *saved;              // the parameters as the motions left them
    idle_player *idle;         // or NULL
    const motion_cycle *cycle; // in place of `motions`, or NULL
    size_t next_cue;
    size_t exercise_start; // a frame, or PEG_NONE
    bool stabilise, stack_expressions;
} playback;

static void clear_player(void *player) {
    expression_player_clear(player);
}

static expression_player *player_for_cue(playback *run) {
    GArray *players = run->expressions;
    if (run->stack_expressions)
        g_array_set_size(players, players->len + 1);
    return &g_array_index(players, expression_player, players->len - 1);
}

static void start_cues(playback *run, size_t frame) {
    const script *plan = run->plan;
    for (; run->next_cue < plan->cue_count && plan->cues[run->next_cue].frame == frame;
         run->next_cue++) {
        const script_cue *cue = &plan->cues[run->next_cue];
        if (cue->motion)
            motion_player_start(run->motions, cue->motion);
        else if (cue->expression)
            expression_player_start(player_for_cue(run), run->on, cue->expression);
        else
            run->exercise_start = frame;
    }
}

static bool play_motions(playback *run, size_t frame, float step, peg_error *error) {
    animation_stage *on = run->on;
    if (run->cycle) {
        cycle_apply(run->cycle, on, frame);
        return true;
    }
    memcpy(on->values, run->saved, on->parameter_count * sizeof(float));
    if (!motion_player_step(run->motions, on, frame, step, error))
        return false;
    memcpy(run->saved, on->values, on->parameter_count * sizeof(float));
    return true;
}

static bool play_frame(playback *run, size_t frame, peg_error *error) {
    animation_stage *on = run->on;
    script *plan = run->plan;
    float step = 1 / plan->fps;
    float seconds = (float)(frame % plan->frame_count) / plan->fps;
    start_cues(run, frame);
    if (!play_motions(run, frame, step, error))
        return false;
    if (run->idle)
        idle_blink(run->idle, on, seconds);
    for (guint i = 0; i < run->expressions->len; i++)
        expression_player_step(&g_array_index(run->expressions, expression_player, i), on, step);
    if (run->idle)
        idle_breathe(run->idle, on, seconds);
    if (run->exercise_start != PEG_NONE)
        physics_exercise_step(&plan->exercise, on, frame - run->exercise_start);
    if (plan->physics && run->stabilise && frame == 0)
        physics_stabilise(plan->physics, on);
    if (plan->physics)
        physics_advance(plan->physics, on, step);
    pose_player_step(&plan->pose_groups, on, step);
    return true;
}

static bool record_frame(const animation_stage *on, size_t frame, peg_error *error) {
    const peg_model *model = on->model;
    float *row = on->trace->poses.values + frame * model->info.control_count;
    for (size_t i = 0; i < model->info.control_count; i++) {
        if (!isfinite(on->values[i]))
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: frame %zu: %s overflows; look for a huge number in the motion, "
                        "expression or physics that drives it",
                        model->info.rig_path, frame, model->controls[i].id);
        row[i] = on->values[i] + 0.0F; // never -0
    }
    return true;
}

// The pass before the last leads into the last one's first frame, so that one ends as it did.
static bool play_loop(playback *run, peg_error *error) {
    animation_stage *on = run->on;
    size_t count = run->plan->frame_count;
    size_t width = on->model->info.control_count;
    float settling = fminf(SETTLING_SECONDS * run->plan->fps, MOST_SETTLING_FRAMES);
    size_t unseen = ((size_t)settling / count + 1) * count;
    for (size_t frame = 0; frame < unseen; frame++) {
        if (!play_frame(run, frame, error) || !record_frame(on, frame % count, error))
            return false;
    }
    float easing = fminf(EASING_SECONDS * run->plan->fps, (float)count);
    g_autofree float *before = g_new(float, width);
    for (size_t frame = 0; frame < count; frame++) {
        float *row = on->trace->poses.values + frame * width;
        memcpy(before, row, width * sizeof(float));
        if (!play_frame(run, unseen + frame, error) || !record_frame(on, frame, error))
            return false;
        float share = fade_ease(easing - (float)(count - frame), easing);
        for (size_t i = 0; i < width; i++)
            row[i] = mix(row[i], before[i], share);
    }
    return true;
}

static bool prepare_trace(animation_stage *on, const script *plan, peg_error *error) {
    const peg_model *model = on->model;
    trace_builder *builder = on->trace;
    if (!model_create_poses(model, plan->frame_count, &builder->poses, error))
        return false;
    float *seconds = ARENA_NEW(&builder->memory, float, plan->frame_count);
    const char **ids = ARENA_NEW(&builder->memory, const char *, model->info.control_count);
    on->values = ARENA_NEW(&on->memory, float, on->slot_count);
    if (!seconds || !ids || !on->values)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to play it",
                    model->info.rig_path);
    for (size_t frame = 0; frame < plan->frame_count; frame++)
        seconds[frame] = (float)frame / plan->fps;
    for (size_t i = 0; i < model->info.control_count; i++)
        ids[i] = model->controls[i].id;
    builder->trace = (peg_trace){.frame_count = plan->frame_count,
                                 .seconds = seconds,
                                 .poses = builder->poses.values,
                                 .channel_count = model->info.control_count,
                                 .channel_ids = ids,
                                 .values = builder->poses.values};
    return true;
}

bool animation_play(const peg_model *model, const peg_play_options *options, trace_builder *trace,
                    peg_error *error) {
    g_auto(animation_stage) on = {0};
    stage_init(&on, model, trace);
    script plan;
    if (!script_read(&plan, &on, options, error) || !prepare_trace(&on, &plan, error))
        return false;
    for (size_t i = 0; i < model->info.control_count; i++) {
        const peg_control *control = &model->controls[i];
        float resting = options->no_pose_groups ? control->rig_default : control->rest;
        on.values[i] = options->base_pose ? options->base_pose[i] : resting;
    }

    g_auto(motion_player)
        motions = {.loop = options->loop, .loop_fade_in = !options->no_loop_fade_in};
    g_autoptr(GArray) expressions = g_array_new(FALSE, TRUE, sizeof(expression_player));
    g_array_set_clear_func(g_array_set_size(expressions, 1), clear_player);
    g_autofree float *saved = g_memdup2(on.values, model->info.control_count * sizeof(float));
    idle_player idle = idle_player_make(&plan, &on, options);
    motion_cycle cycle;
    playback run = {.on = &on,
                    .plan = &plan,
                    .motions = &motions,
                    .expressions = expressions,
                    .stack_expressions = options->stack_expressions,
                    .idle = options->idle ? &idle : NULL,
                    .cycle = options->seamless ? &cycle : NULL,
                    .saved = saved,
                    .exercise_start = PEG_NONE,
                    .stabilise = options->stabilise || options->seamless || options->idle};
    if (options->seamless)
        return cycle_record(&cycle, &plan, &on, options, error) && play_loop(&run, error);
    for (size_t frame = 0; frame < plan.frame_count; frame++) {
        if (!play_frame(&run, frame, error) || !record_frame(&on, frame, error))
            return false;
    }
    return true;
}
