#include "live2d/animation/pose_player.h"

#include "base/digest.h"

#include <math.h>

#define SWITCH_THRESHOLD 0.001F
// How much of the background may show through two parts that fade across.
#define MAX_SHOW_THROUGH 0.15F

static size_t count_parts(const pose3_group *group) {
    size_t count = group->member_count;
    for (size_t i = 0; i < group->member_count; i++)
        count += group->members[i].link_count;
    return count;
}

static void add_part(pose_player *player, animation_stage *on, const pose3_part *part,
                     uint64_t *digest) {
    part_slots *slots = &player->parts[player->part_count++];
    slots->opacity = stage_part_slot(on, part->id);
    slots->switch_value = stage_parameter_slot(on, part->id);
    digest_text(digest, part->id);
}

bool pose_player_init(pose_player *player, animation_stage *on, const pose3 *alternatives,
                      const char *path) {
    size_t count = 0;
    for (size_t g = 0; g < alternatives->group_count; g++)
        count += count_parts(&alternatives->groups[g]);
    *player = (pose_player){.groups = alternatives->groups,
                            .group_count = alternatives->group_count,
                            .fade_seconds = alternatives->fade_seconds,
                            .parts = ARENA_NEW(&on->memory, part_slots, count)};
    for (size_t g = 0; player->parts && g < player->group_count; g++) {
        const pose3_group *group = &player->groups[g];
        const part_slots *first = &player->parts[player->part_count];
        uint64_t digest = 0;
        digest_float(&digest, player->fade_seconds);
        for (size_t i = 0; i < group->member_count; i++)
            add_part(player, on, &group->members[i].part, &digest);
        for (size_t i = 0; i < group->member_count; i++) {
            digest_int(&digest, (int64_t)group->members[i].link_count);
            for (size_t k = 0; k < group->members[i].link_count; k++)
                add_part(player, on, &group->members[i].links[k], &digest);
        }
        stage_add_source(on, "pose-group", group->members[0].part.id,
                         stage_slot_name(on, first->opacity), path, digest);
    }
    return player->parts != NULL;
}

// The first member, unless the pose that playing starts from has made another one more opaque.
static size_t first_choice(const animation_stage *on, const part_slots *members, size_t count) {
    size_t chosen = 0;
    for (size_t i = 1; i < count; i++) {
        size_t slot = members[i].opacity;
        if (!stage_is_virtual(on, slot) && on->values[slot] != on->model->controls[slot].rest &&
            on->values[slot] >= on->values[members[chosen].opacity])
            chosen = i;
    }
    return chosen;
}

static void start_group(animation_stage *on, const pose3_group *group, const part_slots *parts) {
    size_t chosen = first_choice(on, parts, group->member_count);
    for (size_t i = 0; i < group->member_count; i++) {
        on->values[parts[i].opacity] = i == chosen ? 1 : 0;
        stage_set(on, parts[i].switch_value, i == chosen ? 1 : 0);
    }
    for (size_t i = group->member_count, end = count_parts(group); i < end; i++)
        stage_set(on, parts[i].switch_value, 1);
}

static void fade_group(const pose_player *player, animation_stage *on, const pose3_group *group,
                       const part_slots *members, float step) {
    size_t chosen = 0;
    while (chosen < group->member_count &&
           !(on->values[members[chosen].switch_value] > SWITCH_THRESHOLD))
        chosen++;
    float shown = 1;
    if (chosen < group->member_count && player->fade_seconds > 0)
        shown = fminf(1, on->values[members[chosen].opacity] + step / player->fade_seconds);
    // With no switch on, the official player shows the first member of the first group only.
    if (chosen == group->member_count && group == player->groups)
        chosen = 0;
    float cap =
        shown * (1 - shown) > MAX_SHOW_THROUGH ? 1 - MAX_SHOW_THROUGH / (1 - shown) : 1 - shown;
    for (size_t i = 0; i < group->member_count; i++) {
        float *opacity = &on->values[members[i].opacity];
        *opacity = i == chosen ? shown : fminf(*opacity, cap);
    }
}

static void follow_members(animation_stage *on, const pose3_group *group, const part_slots *parts) {
    const part_slots *link = parts + group->member_count;
    for (size_t i = 0; i < group->member_count; i++) {
        for (size_t k = 0; k < group->members[i].link_count; k++)
            on->values[link++->opacity] = on->values[parts[i].opacity];
    }
}

void pose_player_step(pose_player *player, animation_stage *on, float step) {
    enum { START, FADE, FOLLOW };
    for (int pass = player->started ? FADE : START; pass <= FOLLOW; pass++) {
        const part_slots *parts = player->parts;
        for (size_t g = 0; g < player->group_count; g++) {
            const pose3_group *group = &player->groups[g];
            if (pass == START)
                start_group(on, group, parts);
            else if (pass == FADE)
                fade_group(player, on, group, parts, step);
            else
                follow_members(on, group, parts);
            parts += count_parts(group);
        }
    }
    player->started = true;
}
