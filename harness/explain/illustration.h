// What it takes to draw one cause before and after. Whoever measured the cause knows this best;
// preview/ takes what is left out from the case's own checks.
#ifndef EXPLAIN_ILLUSTRATION_H
#define EXPLAIN_ILLUSTRATION_H

#include "result/cause.h"

// A repainted mesh. Each pixel of the two pictures is the mean colour of the same cell of its art.
typedef struct repaint {
    size_t drawable, texture; // in today's model; `drawable` is PEG_NONE for a whole texture
    peg_image old_art, new_art;
} repaint;

// All is in the terms of today's model, and is owned. What is not known is NULL or empty.
typedef struct illustration {
    result_cause *cause;
    GArray *drawables; // size_t: those that it changes, the most changed first; never NULL
    float *pose;       // that shows it best

    // An edit of the rig: the old frame in that pose. A vertex without an old place is NAN.
    float *old_vertices;
    peg_state *old_states;

    // An edit of a clip: the old playback, beside that of the case's trace.
    peg_poses old_poses;
    size_t worst_frame;

    GArray *repaints; // repaint, the most changed first; never NULL
} illustration;

// Takes a reference to `cause`.
illustration *illustration_new(const result_cause *cause);
void illustration_free(void *item);

#endif
