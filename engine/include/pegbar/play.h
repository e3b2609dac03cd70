// Playing clips: time in, poses out. Any number of threads may play one model at once.
#ifndef PEGBAR_PLAY_H
#define PEGBAR_PLAY_H

#include <pegbar/model.h>

typedef enum peg_clip_kind {
    PEG_CLIP_MOTION,     // a motion3.json
    PEG_CLIP_EXPRESSION, // an exp3.json
    PEG_CLIP_PHYSICS,    // made by pegbar: each physics input stepped and released
    PEG_CLIP_ACTION,     // a JMX group and action
} peg_clip_kind;

typedef struct peg_clip {
    peg_clip_kind kind;
    const char *id;    // unique within its kind: the file's stem, "physics", or "GROUP/ACTION"
    const char *alias; // "GROUP/INDEX" or the Name that model3.json gives it; NULL if unlisted
    const char *path;
    bool is_idle; // the model plays it while nothing else happens
} peg_clip;

// Starts a clip of the model or, with `clip` PEG_NONE, a motion3.json or exp3.json at `path`.
typedef struct peg_cue {
    size_t frame;
    size_t clip;
    const char *path;
} peg_cue;

typedef struct peg_play_options {
    const peg_cue *cues;
    size_t cue_count;
    const float *base_pose; // where the controls start; by default at rest
    float fps;              // by default 30; for JMX, a frame at each key of the clip
    size_t frame_count;     // by default until every cue has had its full effect
    bool no_physics;
    bool no_pose_groups;    // ignore pose3.json, and start from each `rig_default`
    bool stabilise;         // settle the physics on frame 0
    bool loop;              // repeat motions
    bool no_loop_fade_in;   // fade a looping motion in only once
    bool stack_expressions; // each applies on top of those before it, instead of replacing them
    // The controls that the physics clip steps in turn, where PEG_NONE is a pause. By default they
    // are the inputs of the physics, in the order of their ids.
    const size_t *stepped;
    size_t stepped_count;
    uint32_t seed; // of the times at which `idle` blinks
    bool idle;     // Live2D: blink and breathe; without a motion, for 8 seconds
    // The last frame leads into the first, physics included. All cues start at frame 0, and at most
    // one is a motion. Where a model has a clock, its cloth and particles cannot be made to repeat.
    bool seamless;
} peg_play_options;

typedef struct peg_event {
    size_t frame;
    float seconds;
    const char *value;
} peg_event;

// All that a playback gave. It does not outlive its model.
typedef struct peg_trace {
    size_t frame_count;
    const float *seconds; // per frame
    const float *poses;   // a row per frame
    // The animated values, a row per frame: for Live2D the pose itself; for JMX the bones, the
    // animated material values and a summary of each effect.
    size_t channel_count;
    const char *const *channel_ids;
    const float *values;
    size_t event_count, source_count, warning_count;
} peg_trace;

PEG_API const peg_clip *peg_model_clip(const peg_model *model, size_t index);

// `options` may be NULL.
PEG_API peg_trace *peg_model_play(const peg_model *model, const peg_play_options *options,
                                  peg_error *error);
PEG_API peg_trace *peg_model_play_sized(size_t options_size, const peg_model *model,
                                        const peg_play_options *options, peg_error *error);
#define peg_model_play(...) peg_model_play_sized(sizeof(peg_play_options), __VA_ARGS__)
PEG_API void peg_trace_free(peg_trace *trace);

PEG_API const peg_event *peg_trace_event(const peg_trace *trace, size_t index);
PEG_API const peg_warning *peg_trace_warning(const peg_trace *trace, size_t index);
PEG_API const peg_occurrence *peg_trace_occurrence(const peg_trace *trace, size_t index);

// The authored things that fed the playback, each with its PEG_ASPECT_ANIMATION digest: a "curve",
// "expression-value" or "track" under the id of what it drives, a "physics" setting, a
// "pose-group", and the "motion", "expression" or "clip" itself for timing, fades and events.
PEG_API const peg_object *peg_trace_source(const peg_trace *trace, size_t index);

#endif
