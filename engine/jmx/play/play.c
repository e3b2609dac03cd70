#include "jmx/play/play.h"

#include "jmx/family.h"
#include "util/error.h"

#define USUAL_FPS 30.0F

static bool choose_pose(const peg_model *model, const peg_play_options *options, float *pose,
                        peg_error *error) {
    const peg_cue *cue = options->cues;
    if (options->cue_count > 1 ||
        (options->cue_count == 1 && (cue->clip == PEG_NONE || cue->frame > 0)))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: a JMX model plays one of its own actions, from the first frame; name a "
                    "group and an action",
                    model->info.rig_path);
    if (options->base_pose)
        memcpy(pose, options->base_pose, model->info.control_count * sizeof *pose);
    else
        peg_model_rest_pose(model, pose);
    if (options->cue_count == 1)
        select_clip(model, cue->clip, pose);
    if (options->no_physics)
        pose[CONTROL_CLOTH] = 0;
    return true;
}

static double frame_time(size_t frame, float fps) {
    return round((double)frame * 1000 / fps);
}

// One loop of a cyclic clip; otherwise up to the end of the clip or, without one, of the keys.
static size_t count_even_frames(const selection *chosen, uint32_t last_key, float fps) {
    const jmx_clip *clip = chosen->rig->part_count > 0 ? chosen->clips[0].clip : NULL;
    double duration = clip ? (double)MAX(clip->file->duration, 0) : last_key;
    double frames = ceil(duration * fps / 1000) + (clip && clip->file->cyclic ? 0 : 1);
    return (size_t)CLAMP(frames, 1, 1e15);
}

// Frames at even steps.
typedef struct frame_times {
    double start, step;
    size_t count;
} frame_times;

// What goes on for ever has run for a while, so that its cloth and particles have settled. What
// ends is held for a moment, in which a film can dissolve to its start.
static frame_times plan_loop(const selection *chosen, uint32_t last_key, float fps, size_t count) {
    enum { SETTLING_MS = 2000, HOLD_MS = 300 };
    const jmx_clip *clip = chosen->rig->part_count > 0 ? chosen->clips[0].clip : NULL;
    double length = clip ? (double)MAX(clip->file->duration, 0) : last_key;
    frame_times times = {.step = 1000 / (double)fps, .count = count};
    if (clip ? !clip->file->cyclic : chosen->rig->dies_out) {
        times.count = count ? count : (size_t)MIN(ceil((length + HOLD_MS) / times.step) + 1, 1e15);
        return times;
    }
    length = length > 0 ? length : SETTLING_MS;
    times.start = ceil(SETTLING_MS / length) * length;
    if (count == 0) {
        length = clip ? length : times.start;
        times.count = (size_t)CLAMP(round(length / times.step), 1, 1e15);
        times.step = length / (double)times.count;
    }
    return times;
}

static double time_of(const frame_times *loop, size_t frame, float fps) {
    return loop ? round(loop->start + (double)frame * loop->step) : frame_time(frame, fps);
}

// Makes the trace's poses, and says when the last frame ends.
static bool add_frames(const selection *chosen, const peg_play_options *options,
                       trace_builder *trace, uint64_t *end_ms, peg_error *error) {
    const peg_model *model = chosen->model;
    g_autoptr(GArray) keys = trace_key_times(chosen);
    uint32_t last_key = g_array_index(keys, uint32_t, keys->len - 1);
    bool even = options->fps > 0 || options->frame_count > 0 || options->seamless;
    float fps = options->fps > 0 ? options->fps : USUAL_FPS;
    size_t count = even ? options->frame_count : keys->len;
    frame_times planned = plan_loop(chosen, last_key, fps, count);
    const frame_times *loop = options->seamless ? &planned : NULL;
    if (count == 0)
        count = loop ? loop->count : count_even_frames(chosen, last_key, fps);
    if (!model_create_poses(model, count, &trace->poses, error))
        return false;
    double last = even ? time_of(loop, count - 1, fps) : last_key;
    if (last > JMX_MAX_TIME_MS)
        return FAIL(error, PEG_ERROR_LIMIT, "%s: a frame at %.0f ms is over the limit of %d ms",
                    model->info.rig_path, last, JMX_MAX_TIME_MS);
    double end = even ? MAX(time_of(loop, count, fps), last + 1) : last + 1;
    *end_ms = (uint64_t)MIN(end, JMX_MAX_TIME_MS + 1);

    float *seconds = ARENA_NEW(&trace->memory, float, count);
    if (!seconds)
        return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory", model->info.rig_path);
    size_t width = model->info.control_count;
    for (size_t i = 0; i < count; i++) {
        float *pose = memcpy(trace->poses.values + i * width, chosen->pose, width * sizeof *pose);
        pose[CONTROL_TIME] =
            (float)(even ? time_of(loop, i, fps) : g_array_index(keys, uint32_t, i));
        seconds[i] = pose[CONTROL_TIME] / 1000;
    }
    trace->trace.frame_count = count;
    trace->trace.seconds = seconds;
    trace->trace.poses = trace->poses.values;
    return true;
}

static void add_sources(trace_builder *trace, const selection *chosen) {
    const jmx_rig *rig = chosen->rig;
    const peg_object *objects = chosen->model->objects;
    for (size_t i = 0; i < rig->part_count; i++) {
        const jmx_clip *clip = chosen->clips[i].clip;
        if (clip)
            trace_add_source(trace, "clip", objects[clip->object].id, clip->origin.path,
                             clip->file->timing_digest);
    }
    for (size_t i = 0; i < rig->joint_count; i++) {
        const jmx_joint *joint = &rig->joints[i];
        if (chosen->tracks[i])
            trace_add_source(trace, "track", objects[joint->object].id,
                             chosen->clips[joint->part].clip->origin.path,
                             chosen->tracks[i]->digest);
    }
}

bool jmx_play(const peg_model *model, const peg_play_options *options, trace_builder *trace,
              peg_error *error) {
    g_autofree float *pose = g_new(float, model->info.control_count);
    g_auto(selection) chosen = {0};
    selection_init(&chosen, model);
    uint64_t end_ms = 0;
    if (!choose_pose(model, options, pose, error) || !selection_make(&chosen, pose, error) ||
        !selection_check_clip(&chosen, error) ||
        !add_frames(&chosen, options, trace, &end_ms, error))
        return false;
    add_sources(trace, &chosen);
    return trace_add_channels(trace, &chosen, error) &&
           trace_add_sounds(trace, &chosen, end_ms, error);
}
