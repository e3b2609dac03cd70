// A trace as a family fills it.
#ifndef MODEL_TRACE_H
#define MODEL_TRACE_H

#include "base/arena.h"
#include "base/warnings.h"

#include <pegbar/play.h>

typedef struct trace_builder {
    // First, so that the caller's pointer frees the whole. The family sets all of it but the
    // event, source and warning counts.
    peg_trace trace;
    arena memory;
    peg_poses poses; // freed with the trace; see model_create_poses
    GArray *events;  // peg_event, in order of time
    GArray *sources; // peg_object
    warning_list warnings;
} trace_builder;

// Free it with peg_trace_free.
trace_builder *trace_builder_new(void);

// These copy their text.
void trace_add_event(trace_builder *builder, size_t frame, float seconds, const char *value);
void trace_add_source(trace_builder *builder, const char *kind, const char *id, const char *file,
                      uint64_t digest);

#endif
