// A motion3.json, bound to a stage, and the player that fades motions in and out.
#ifndef LIVE2D_ANIMATION_MOTION_H
#define LIVE2D_ANIMATION_MOTION_H

#include "live2d/animation/curve.h"
#include "live2d/animation/fade.h"
#include "live2d/animation/stage.h"

// The groups of model3.json that one curve can drive as a whole.
typedef enum effect_kind { EFFECT_BLINK, EFFECT_LIP_SYNC, EFFECT_COUNT } effect_kind;
enum { MAX_EFFECT_MEMBERS = 64 };

typedef struct effect_group {
    size_t slots[MAX_EFFECT_MEMBERS];
    size_t count;
} effect_group;

typedef enum curve_role {
    ROLE_BLINK = EFFECT_BLINK,
    ROLE_LIP_SYNC = EFFECT_LIP_SYNC,
    ROLE_PARAMETER,
    ROLE_UNFADED, // the model's opacity, or a part's switch
} curve_role;

// In the order in which curves apply.
typedef enum curve_target {
    TARGET_MODEL,
    TARGET_PARAMETER,
    TARGET_PART,
    TARGET_UNKNOWN
} curve_target;

typedef struct motion_curve {
    curve line;
    curve_target target;
    curve_role role;
    size_t slot;
    fade_times fades;
    bool in_effect[EFFECT_COUNT];
} motion_curve;

typedef struct motion_event {
    float time;
    const char *value;
} motion_event;

typedef struct motion {
    const char *path;
    float duration; // as stated
    float period;   // of a loop
    float length;   // of one pass
    fade_times fades;
    motion_curve *curves;
    motion_event *events; // in order of time
    size_t curve_count, event_count;
    effect_group uncurved[EFFECT_COUNT]; // the members of each effect that have no curve
} motion;

// Reads a motion into the stage's memory and adds its sources to the trace. `listed` holds the fade
// times of model3.json.
const motion *motion_read(animation_stage *on, document *file, const char *id, fade_times listed,
                          const effect_group effects[EFFECT_COUNT]);

typedef struct motion_player {
    bool loop, loop_fade_in;
    float clock;
    GArray *queue; // oldest first; NULL before the first motion
    size_t event_bytes;
} motion_player;

void motion_player_start(motion_player *player, const motion *clip);
// Fails only when the playback has fired too many events.
bool motion_player_step(motion_player *player, animation_stage *on, size_t frame, float step,
                        peg_error *error);
void motion_player_clear(motion_player *player);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(motion_player, motion_player_clear)

#endif
