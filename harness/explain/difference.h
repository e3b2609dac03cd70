// How each drawable differs between two frames.
#ifndef EXPLAIN_DIFFERENCE_H
#define EXPLAIN_DIFFERENCE_H

#include "explain/replay.h"

typedef struct drawable_difference {
    float amounts[CHANGE_TYPES];
    bool is_shown;   // in either frame, or it clips one that is
    size_t passed;   // with CHANGE_ORDER: a drawable that it overlaps and changed places with
    bool renumbered; // its draw order is another number
} drawable_difference;

// Writes one for each drawable. `meshes` says where the old frame keeps them; NULL if as today.
void frames_compare(const revision *self, const stored_frame *old, const stored_mesh *meshes,
                    const peg_frame *now, drawable_difference *differences);

// A pose and, in a playback whose trace is not its poses, the trace's values; else NULL.
typedef struct moment {
    const float *pose, *values;
    bool is_rounded; // it differs from the other only by rounding, so a switch merely flips sooner
} moment;

const peg_frame *moment_frame(const revision *self, moment when);

// The effect of going from one to the other on today's rig, noted as that frame of that case. It
// returns the strength of this change alone.
float moments_compare(revision *self, moment old, moment now, sighting where, effect *measured);

// The longer side of the box around some vertices, in pixels.
float vertices_extent(const revision *self, const float *vertices, size_t count);

#endif
