// An exp3.json, bound to a stage, and the player that blends from one expression to the next.
#ifndef LIVE2D_ANIMATION_EXPRESSION_H
#define LIVE2D_ANIMATION_EXPRESSION_H

#include "live2d/animation/document.h"
#include "live2d/animation/fade.h"
#include "live2d/animation/stage.h"

typedef enum expression_blend { BLEND_ADD, BLEND_MULTIPLY, BLEND_OVERWRITE } expression_blend;

typedef struct expression_value {
    size_t slot; // first, for bsearch
    expression_blend blend;
    float value;
} expression_value;

typedef struct expression {
    const char *path;
    fade_times fades;
    expression_value *values; // by slot
    size_t value_count;
} expression;

// Reads an expression into the stage's memory and adds its sources to the trace.
const expression *expression_read(animation_stage *on, document *file, const char *id);

typedef struct expression_player {
    float clock;
    GArray *queue; // oldest first; NULL before the first expression
    bool *listed;  // by slot: some expression so far has had a value for it
} expression_player;

void expression_player_start(expression_player *player, const animation_stage *on,
                             const expression *clip);
void expression_player_step(expression_player *player, animation_stage *on, float step);
void expression_player_clear(expression_player *player);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(expression_player, expression_player_clear)

#endif
