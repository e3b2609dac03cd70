// The blinking and breathing that the official sample application adds to a model.
#ifndef LIVE2D_ANIMATION_IDLE_H
#define LIVE2D_ANIMATION_IDLE_H

#include "live2d/animation/script.h"

// Long enough for a blink after the longest wait.
#define IDLE_SECONDS 8.0F

typedef struct idle_player {
    uint32_t seed;
    float loop_seconds; // after which it repeats, or 0
    bool blinks;        // not while a motion does that itself
    uint32_t blink_number;
    float blink_start;
} idle_player;

idle_player idle_player_make(const script *plan, const animation_stage *on,
                             const peg_play_options *options);

// `seconds` starts from 0 in each loop.
void idle_blink(idle_player *player, animation_stage *on, float seconds);
void idle_breathe(const idle_player *player, animation_stage *on, float seconds);

#endif
