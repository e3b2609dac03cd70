// A physics3.json: chains of pendulums that read parameters, swing, and write other parameters.
#ifndef LIVE2D_ANIMATION_PHYSICS_H
#define LIVE2D_ANIMATION_PHYSICS_H

#include "live2d/animation/document.h"
#include "live2d/animation/stage.h"

typedef struct vector2 {
    float x, y;
} vector2;

typedef enum physics_quantity {
    PHYSICS_X,
    PHYSICS_Y,
    PHYSICS_ANGLE,
    PHYSICS_QUANTITIES
} physics_quantity;

typedef struct physics_link {
    size_t slot;
    physics_quantity quantity;
    float weight; // 1 is all of it
    bool reflect;
} physics_link;

typedef struct physics_output {
    physics_link link;
    size_t vertex; // 0 if the file names none that swings
    float scale;
    float previous, current; // radians, in the last two steps
} physics_output;

typedef struct physics_vertex {
    float mobility, delay, acceleration, radius;
    vector2 position, velocity;
} physics_vertex;

typedef struct physics_range {
    float minimum, middle, maximum;
} physics_range;

typedef struct physics_chain {
    const char *id;
    physics_link *inputs;
    physics_output *outputs;
    physics_vertex *vertices;
    size_t input_count, output_count, vertex_count;
    physics_range position_range, angle_range;
    vector2 gravity; // in the last step
} physics_chain;

// The settings and the state of one playback.
typedef struct physics {
    float fps; // 0: one step a frame
    physics_chain *chains;
    size_t chain_count;
    size_t step_work;
    float remainder;
    bool has_history, has_stepped;
    float *history, *scratch; // one per parameter
} physics;

// Reads the settings into the stage's memory and adds their sources to the trace.
physics *physics_read(animation_stage *on, document *file);

// Puts the chains at rest for the current parameters.
void physics_stabilise(physics *world, animation_stage *on);
void physics_advance(physics *world, animation_stage *on, float seconds);

// The made-up clip that exercises the physics: each input in turn, by id, is held at its maximum,
// then at its minimum, and then released.
typedef struct physics_exercise {
    const size_t *slots;
    size_t slot_count;
    size_t phase_frames, frame_count;
} physics_exercise;

bool physics_plan_exercise(const physics *world, animation_stage *on, float fps,
                           const peg_play_options *options, physics_exercise *plan);
void physics_exercise_step(const physics_exercise *plan, animation_stage *on, size_t frame);

#endif
