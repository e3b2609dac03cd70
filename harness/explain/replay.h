// The frames of a vertex golden, in today's terms: on today's controls, and by today's drawables.
#ifndef EXPLAIN_REPLAY_H
#define EXPLAIN_REPLAY_H

#include "explain/revision.h"
#include "store/table.h"

typedef struct stored_mesh {
    const char *id;
    size_t index; // among the golden's drawables; PEG_NONE if it has no such
    size_t first_vertex, vertex_count;
} stored_mesh;

typedef struct replay {
    const revision *owner;
    const check *source;
    size_t frame_count;
    const peg_poses *poses;
    peg_poses replayed;
    // For each frame, the id of a control that it sets and that is gone, or NULL.
    const char **lost_controls;

    stored_mesh *meshes; // one for each of today's drawables
    GArray *gone;        // stored_mesh, of those that today's model lacks
    size_t vertex_count, drawable_count;
    table_reader chunk;
    size_t next_frame; // in `chunk`; PEG_NONE if none is open
} replay;

typedef struct stored_frame {
    const float *vertices; // NULL if it cannot be read
    const peg_state *states;
} stored_frame;

// False if the golden cannot be read.
bool replay_open(replay *self, const revision *owner, const check *source);
void replay_clear(replay *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(replay, replay_clear)

// Cheapest in ascending order. The frame is valid until the next is asked for.
stored_frame replay_frame(replay *self, size_t frame);

#endif
