#include "model/trace.h"

#include "base/sized.h"
#include "model/model.h"
#include "util/error.h"

#include <math.h>

trace_builder *trace_builder_new(void) {
    trace_builder *builder = g_new0(trace_builder, 1);
    builder->events = g_array_new(FALSE, FALSE, sizeof(peg_event));
    builder->sources = g_array_new(FALSE, FALSE, sizeof(peg_object));
    return builder;
}

void trace_add_event(trace_builder *builder, size_t frame, float seconds, const char *value) {
    peg_event event = {frame, seconds, arena_text(&builder->memory, value)};
    g_array_append_val(builder->events, event);
}

void trace_add_source(trace_builder *builder, const char *kind, const char *id, const char *file,
                      uint64_t digest) {
    peg_object source = {.kind = arena_text(&builder->memory, kind),
                         .id = arena_text(&builder->memory, id),
                         .file = arena_text(&builder->memory, file),
                         .parent = PEG_NONE,
                         .digests[PEG_ASPECT_ANIMATION] = digest};
    g_array_append_val(builder->sources, source);
}

static bool check_options(const peg_model *model, const peg_play_options *options,
                          peg_error *error) {
    const char *path = model->info.rig_path;
    if (!isfinite(options->fps) || options->fps < 0)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: the frame rate must be positive", path);
    if (options->frame_count > PEG_MAX_FRAMES)
        return FAIL(error, PEG_ERROR_LIMIT, "%s: %zu frames is over the limit of %d in a case",
                    path, options->frame_count, PEG_MAX_FRAMES);
    if (options->cue_count > 0 && !options->cues)
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: cue_count is set, but cues is NULL", path);
    for (size_t i = 0; i < options->cue_count; i++) {
        const peg_cue *cue = &options->cues[i];
        bool named = cue->clip == PEG_NONE ? cue->path != NULL : cue->clip < model->info.clip_count;
        if (!named || cue->frame >= PEG_MAX_FRAMES)
            return FAIL(error, PEG_ERROR_ARGUMENT, "%s: cue %zu names no clip or frame", path, i);
    }
    for (size_t i = 0; i < options->stepped_count; i++) {
        if (options->stepped[i] != PEG_NONE && options->stepped[i] >= model->info.control_count)
            return FAIL(error, PEG_ERROR_ARGUMENT, "%s: step %zu names no control", path, i);
    }
    for (size_t i = 0; options->base_pose && i < model->info.control_count; i++) {
        if (!isfinite(options->base_pose[i]))
            return FAIL(error, PEG_ERROR_ARGUMENT, "%s: %s is not a finite number", path,
                        model->controls[i].id);
    }
    return true;
}

peg_trace *peg_model_play_sized(size_t options_size, const peg_model *model,
                                const peg_play_options *options, peg_error *error) {
    peg_play_options chosen = {0};
    SIZED_READ(&chosen, options, options_size);
    if (!check_options(model, &chosen, error))
        return NULL;
    trace_builder *builder = trace_builder_new();
    if (!model->family->play(model, &chosen, builder, error)) {
        peg_trace_free(&builder->trace);
        return NULL;
    }
    builder->trace.event_count = builder->events->len;
    builder->trace.source_count = builder->sources->len;
    builder->trace.warning_count = warnings_count(&builder->warnings);
    return &builder->trace;
}

void peg_trace_free(peg_trace *trace) {
    if (!trace)
        return;
    trace_builder *builder = (trace_builder *)trace;
    warnings_clear(&builder->warnings);
    g_array_unref(builder->sources);
    g_array_unref(builder->events);
    peg_poses_free(&builder->poses);
    arena_clear(&builder->memory);
    g_free(builder);
}

const peg_event *peg_trace_event(const peg_trace *trace, size_t index) {
    const trace_builder *builder = (const trace_builder *)trace;
    return index < trace->event_count ? &g_array_index(builder->events, peg_event, index) : NULL;
}

const peg_object *peg_trace_source(const peg_trace *trace, size_t index) {
    const trace_builder *builder = (const trace_builder *)trace;
    return index < trace->source_count ? &g_array_index(builder->sources, peg_object, index) : NULL;
}

const peg_occurrence *peg_trace_occurrence(const peg_trace *trace, size_t index) {
    return warnings_occurrence(&((const trace_builder *)trace)->warnings, index);
}

const peg_warning *peg_trace_warning(const peg_trace *trace, size_t index) {
    return warnings_at(&((const trace_builder *)trace)->warnings, index);
}
