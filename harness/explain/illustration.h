// What it takes to draw one cause before and after. Whoever measured the cause knows this best;
// preview/ takes what is left out from the case's own checks.
#ifndef EXPLAIN_ILLUSTRATION_H
#define EXPLAIN_ILLUSTRATION_H

#include "result/cause.h"

// A repainted mesh. Each pixel of the two pictures is the mean colour of the same cell of its art.
typedef struct repaint {
    // In today's model. `drawable` is PEG_NONE for a whole texture, and both for a removed mesh.
    size_t drawable, texture;
    peg_image old_art, new_art;
} repaint;

// A mesh that today's model lacks, as it lay in the illustration's pose.
typedef struct lost_mesh {
    char *id;
    float *vertices;
    uint16_t *indices;
    size_t vertex_count, index_count;
} lost_mesh;

// All is in the terms of today's model, and is owned. What is not known is NULL or empty.
typedef struct illustration {
    result_cause *cause;
    GArray *drawables; // size_t: those that it changes, the most changed first; never NULL
    float *pose;       // that shows it best

    // The old frame in that pose. A vertex without an old place is where it is today.
    float *old_vertices;
    peg_state *old_states;
    bool is_replayed; // that frame is today's rig with the old values of its controls or bones
    lost_mesh lost;

    // An edit of a clip: the old values, in the channels of a trace that one of the cases owns.
    const peg_trace *trace;
    float *old_values;
    size_t old_frame_count;

    GArray *repaints; // repaint, the most changed first; never NULL
} illustration;

// Takes a reference to `cause`.
illustration *illustration_new(const result_cause *cause);
void illustration_free(void *item);

#endif
