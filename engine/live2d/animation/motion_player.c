#include "live2d/animation/motion.h"
#include "util/error.h"

#include <string.h>

enum { MAX_EVENTS = 1000000 };

typedef struct playing_motion {
    const motion *clip;
    bool started, superseded;
    float start;      // of the current cycle
    float last_clock; // when events were last looked for
    fade_span span;
} playing_motion;

void motion_player_start(motion_player *player, const motion *clip) {
    if (!player->queue)
        player->queue = g_array_new(FALSE, FALSE, sizeof(playing_motion));
    for (guint i = 0; i < player->queue->len; i++)
        g_array_index(player->queue, playing_motion, i).superseded = true;
    playing_motion entry = {.clip = clip};
    g_array_append_val(player->queue, entry);
}

void motion_player_clear(motion_player *player) {
    g_clear_pointer(&player->queue, g_array_unref);
}

static void fade_towards(animation_stage *on, size_t slot, float value, float weight) {
    stage_set(on, slot, mix(on->values[slot], value, weight));
}

static void apply_curves(const playing_motion *entry, animation_stage *on, float now, float time,
                         float period) {
    const motion *clip = entry->clip;
    float weight = fade_weight(entry->span, clip->fades, now);
    bool has_effect[EFFECT_COUNT] = {false};
    float effect[EFFECT_COUNT] = {[EFFECT_BLINK] = 1, [EFFECT_LIP_SYNC] = 0};
    for (size_t i = 0; i < clip->curve_count; i++) {
        const motion_curve *bound = &clip->curves[i];
        float value = curve_value(&bound->line, time, period);
        if (bound->role == ROLE_UNFADED) {
            stage_set(on, bound->slot, value);
        } else if (bound->role == ROLE_PARAMETER) {
            if (bound->in_effect[EFFECT_BLINK])
                value *= effect[EFFECT_BLINK];
            if (bound->in_effect[EFFECT_LIP_SYNC])
                value += effect[EFFECT_LIP_SYNC];
            bool own_fades =
                bound->fades.in != clip->fades.in || bound->fades.out != clip->fades.out;
            fade_towards(on, bound->slot, value,
                         own_fades ? fade_weight(entry->span, bound->fades, now) : weight);
        } else {
            has_effect[bound->role] = true;
            effect[bound->role] = value;
        }
    }
    for (int kind = 0; kind < EFFECT_COUNT; kind++) {
        for (size_t i = 0; has_effect[kind] && i < clip->uncurved[kind].count; i++)
            fade_towards(on, clip->uncurved[kind].slots[i], effect[kind], weight);
    }
}

static bool fire_events(motion_player *player, playing_motion *entry, animation_stage *on,
                        size_t frame, peg_error *error) {
    float from = entry->last_clock - entry->start;
    float to = player->clock - entry->start;
    entry->last_clock = player->clock;
    for (size_t i = 0; i < entry->clip->event_count && entry->clip->events[i].time <= to; i++) {
        const motion_event *event = &entry->clip->events[i];
        if (event->time <= from)
            continue;
        player->event_bytes += strlen(event->value);
        if (on->trace->events->len >= MAX_EVENTS || player->event_bytes > PEG_MAX_TEXT_BYTES)
            return FAIL(error, PEG_ERROR_LIMIT,
                        "%s: UserData: is over the limit of %d events, or %zu MiB of their text, "
                        "in a case; play fewer frames",
                        entry->clip->path, MAX_EVENTS, PEG_MAX_TEXT_BYTES >> 20);
        trace_add_event(on->trace, frame, on->trace->trace.seconds[frame], event->value);
    }
    return true;
}

// A time of exactly one period belongs to the cycle that it ends.
static float time_in_cycle(float elapsed, float period) {
    if (elapsed <= period)
        return elapsed;
    float time = fmodf(elapsed, period);
    return time > 0 ? time : period;
}

// Returns whether the motion goes on.
static bool advance(const motion_player *player, playing_motion *entry, animation_stage *on) {
    const motion *clip = entry->clip;
    float now = player->clock;
    if (!entry->started) {
        entry->started = true;
        entry->start = now;
        bool ends = !player->loop && clip->duration > 0;
        entry->span = (fade_span){now, ends ? now + clip->duration : INFINITY};
    }
    float elapsed = now - entry->start;
    bool wraps = player->loop && clip->duration > 0;
    float time = wraps ? time_in_cycle(elapsed, clip->period) : elapsed;
    apply_curves(entry, on, now, time, wraps ? clip->period : 0);
    if (wraps && elapsed >= clip->period) {
        entry->start = now - time;
        if (player->loop_fade_in)
            entry->span.start = entry->start;
    }
    return (player->loop || elapsed < clip->duration) && entry->span.end >= now;
}

bool motion_player_step(motion_player *player, animation_stage *on, size_t frame, float step,
                        peg_error *error) {
    player->clock += step;
    GArray *queue = player->queue;
    for (guint i = 0; queue && i < queue->len;) {
        playing_motion *entry = &g_array_index(queue, playing_motion, i);
        bool goes_on = advance(player, entry, on);
        if (!fire_events(player, entry, on, frame, error))
            return false;
        if (entry->superseded)
            fade_begin_ending(&entry->span, entry->clip->fades, player->clock);
        if (goes_on)
            i++;
        else
            g_array_remove_index(queue, i);
    }
    return true;
}
