// The pieces of a playback.
#ifndef JMX_PLAY_PLAY_H
#define JMX_PLAY_PLAY_H

#include "jmx/effect/player.h"

// Whether a trace holds a mod's values: it is active, or is in a named state and the default
// action plays. Such a state has no clip of its own.
bool trace_follows_mod(const selection *chosen, size_t mod);

// The ascending times, as uint32_t ms, that between them show every key of the clips and mods.
GArray *trace_key_times(const selection *chosen);

// Adds a row of channels for each of the trace's poses.
bool trace_add_channels(trace_builder *trace, const selection *chosen, peg_error *error);

// Adds the sounds from time 0 to just before `end_ms`.
bool trace_add_sounds(trace_builder *trace, const selection *chosen, uint64_t end_ms,
                      peg_error *error);

// The time of one of the trace's poses.
uint32_t trace_time(const trace_builder *trace, const selection *chosen, size_t frame);

#endif
