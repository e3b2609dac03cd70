// Particles and their emitters. They live in model space divided by their effect's scale.
#ifndef JMX_EFFECT_PARTICLE_H
#define JMX_EFFECT_PARTICLE_H

#include "jmx/format/efp.h"

typedef struct particle particle;
typedef struct emitter emitter;

// A removed particle is kept while it has descendants, which go on reading it.
struct particle {
    vec4s colour, uv_rectangle;
    vec3s position, velocity, scale;
    mat3s rotation, spin, shape, shape_spin;
    vec3s old_position; // with the next three, what descendants follow in this frame
    mat3s old_rotation;
    vec3s shift;
    mat3s turn;
    uint32_t age;
    bool newborn, dead, removed;
    size_t emitter_count;      // of those it owns that still exist
    emitter *source;           // NULL for the effect itself
    particle *older, *younger; // present particles of the same emitter
    particle *next;            // of the same node
};

struct emitter {
    particle *owner;
    double level;
    particle *oldest, *youngest; // of those present
    size_t particle_count;       // removed ones included
    bool listed;
    emitter *next; // of the same node
};

// Changes a particle by its node's commands that are due at its age. Returns the work done.
uint64_t particle_run_program(particle *own, const efp_node *node, uint32_t *random);

// Moves it by its velocity, its spin and its ancestors.
void particle_move(particle *own, const efp_node *node);

// The state of a particle that `own->source` has just emitted.
void particle_inherit(particle *own, const efp_node *node);

// Call these around all that changes a particle in a frame, to record its shift and turn.
void particle_begin_frame(particle *own);
void particle_end_frame(particle *own);

#endif
