// Everything that one playback needs, read from its files, and how long it lasts.
#ifndef LIVE2D_ANIMATION_SCRIPT_H
#define LIVE2D_ANIMATION_SCRIPT_H

#include "live2d/animation/expression.h"
#include "live2d/animation/motion.h"
#include "live2d/animation/physics.h"
#include "live2d/animation/pose_player.h"

// It has a motion, an expression or, for the physics clip, neither.
typedef struct script_cue {
    size_t frame;
    const motion *motion;
    const expression *expression;
} script_cue;

typedef struct script {
    float fps;
    size_t frame_count;
    script_cue *cues; // by frame, then as given
    size_t cue_count;
    physics *physics; // NULL if none is simulated
    physics_exercise exercise;
    pose_player pose_groups;
} script;

// All of it lives in the stage's memory. Refuses a playback that would take too long.
bool script_read(script *plan, animation_stage *on, const peg_play_options *options,
                 peg_error *error);

#endif
