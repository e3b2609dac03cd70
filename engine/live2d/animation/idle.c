#include "live2d/animation/idle.h"

#define LONGEST_WAIT 7.0F
#define CLOSING 0.1F
#define CLOSED 0.05F
#define OPENING 0.15F
#define BLINK_SECONDS (CLOSING + CLOSED + OPENING)
#define SHORTEST_BLINKING_LOOP 1.5F
#define BREATH_WEIGHT 0.5F

typedef struct sway {
    peg_control_role role;
    float offset, peak, period;
} sway;

static const sway sways[] = {{PEG_ROLE_HEAD_TURN, 0, 15, 6.5345F},
                             {PEG_ROLE_HEAD_NOD, 0, 8, 3.5345F},
                             {PEG_ROLE_HEAD_TILT, 0, 10, 5.5345F},
                             {PEG_ROLE_BODY_TURN, 0, 4, 15.5345F},
                             {PEG_ROLE_BREATH, 0.5F, 0.5F, 3.2345F}};

static bool is_eye(const animation_stage *on, size_t slot) {
    return slot < on->parameter_count && on->model->controls[slot].role == PEG_ROLE_EYE_OPEN;
}

static bool moves_the_lids(const motion *clip, const animation_stage *on) {
    for (size_t i = 0; clip && i < clip->curve_count; i++) {
        const motion_curve *bound = &clip->curves[i];
        if (bound->role != ROLE_BLINK &&
            !(bound->role == ROLE_PARAMETER && is_eye(on, bound->slot)))
            continue;
        for (size_t k = 1; k < bound->line.point_count; k++) {
            if (bound->line.points[k].value != bound->line.points[0].value)
                return true;
        }
    }
    return false;
}

static float random_share(const idle_player *player) {
    enum { BITS = 24 };
    uint64_t hash = peg_digest(&player->blink_number, sizeof player->blink_number, player->seed);
    return (float)(hash >> (64 - BITS)) / (1 << BITS);
}

// A loop holds its first blink, however short it is.
static void rewind_blinks(idle_player *player) {
    float room = player->loop_seconds > 0 ? player->loop_seconds - BLINK_SECONDS : LONGEST_WAIT;
    player->blink_number = 0;
    player->blink_start = random_share(player) * fminf(room, LONGEST_WAIT);
}

idle_player idle_player_make(const script *plan, const animation_stage *on,
                             const peg_play_options *options) {
    float seconds = (float)plan->frame_count / plan->fps;
    idle_player player = {.seed = options->seed,
                          .loop_seconds = options->seamless ? seconds : 0,
                          .blinks = !options->seamless || seconds >= SHORTEST_BLINKING_LOOP};
    for (size_t i = 0; i < plan->cue_count; i++)
        player.blinks &= !moves_the_lids(plan->cues[i].motion, on);
    return player;
}

static float openness(idle_player *player, float seconds) {
    if (seconds == 0)
        rewind_blinks(player);
    while (seconds > player->blink_start + BLINK_SECONDS) {
        player->blink_number++;
        // Far on, a float's steps are longer than a wait.
        player->blink_start = fmaxf(player->blink_start + BLINK_SECONDS, seconds - LONGEST_WAIT) +
                              random_share(player) * LONGEST_WAIT;
    }
    float since = seconds - player->blink_start;
    bool is_cut = player->loop_seconds > 0 && player->blink_number > 0 &&
                  player->blink_start + BLINK_SECONDS > player->loop_seconds;
    if (since <= 0 || is_cut)
        return 1;
    return since < CLOSING ? 1 - since / CLOSING : fmaxf(since - CLOSING - CLOSED, 0) / OPENING;
}

// It scales the eyes where the sample application sets them, so that a wink stays one.
void idle_blink(idle_player *player, animation_stage *on, float seconds) {
    float open = player->blinks ? openness(player, seconds) : 1;
    for (size_t slot = 0; open < 1 && slot < on->parameter_count; slot++) {
        if (is_eye(on, slot))
            stage_set(on, slot, on->values[slot] * open);
    }
}

// A loop holds a whole number of each sway. One that must hurry for that gets smaller, not faster.
static float sway_at(const sway *wave, float loop_seconds, float seconds) {
    float period = wave->period;
    if (loop_seconds > 0)
        period = loop_seconds / fmaxf(roundf(loop_seconds / period), 1);
    float phase = 2 * MATHS_PI * (fmodf(seconds, period) / period);
    return wave->offset + wave->peak * fminf(period / wave->period, 1) * maths_sin(phase);
}

void idle_breathe(const idle_player *player, animation_stage *on, float seconds) {
    for (size_t i = 0; i < G_N_ELEMENTS(sways); i++) {
        size_t slot = peg_model_find_role(on->model, sways[i].role);
        if (slot != PEG_NONE)
            stage_set(on, slot,
                      on->values[slot] +
                          BREATH_WEIGHT * sway_at(&sways[i], player->loop_seconds, seconds));
    }
}
