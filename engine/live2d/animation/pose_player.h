// Fading between the alternative parts of a pose3.json.
#ifndef LIVE2D_ANIMATION_POSE_PLAYER_H
#define LIVE2D_ANIMATION_POSE_PLAYER_H

#include "live2d/animation/stage.h"
#include "live2d/json/pose3.h"

typedef struct part_slots {
    size_t opacity, switch_value;
} part_slots;

// Zeroed, it does nothing.
typedef struct pose_player {
    const pose3_group *groups;
    size_t group_count;
    float fade_seconds;
    part_slots *parts; // group by group: the members, then each member's links
    size_t part_count;
    bool started;
} pose_player;

// Adds the groups' sources to the trace. Fails only for want of memory.
bool pose_player_init(pose_player *player, animation_stage *on, const pose3 *alternatives,
                      const char *path);
void pose_player_step(pose_player *player, animation_stage *on, float step);

#endif
