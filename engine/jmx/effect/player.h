// Playing a model's Particle entries: starting their effects and keeping them on their bones.
#ifndef JMX_EFFECT_PLAYER_H
#define JMX_EFFECT_PLAYER_H

#include "jmx/effect/run.h"
#include "jmx/evaluate/selection.h"

typedef struct source_runs {
    GPtrArray *runs; // effect_run, by start; those that are over have gone
    size_t started;
} source_runs;

typedef struct effect_player {
    const selection *chosen;
    source_runs *sources;
    effect_pool pool;
    uint32_t time;
    size_t record_count; // in the runs that have reached `time`
} effect_player;

typedef struct particle_visit {
    const particle *own;
    const effect_style *style;
    float scale; // from the effect's space to the model's
} particle_visit;

// The player must not be moved afterwards.
void effect_player_init(effect_player *player, const selection *chosen);
void effect_player_clear(effect_player *player);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(effect_player, effect_player_clear)

// Back to before time 0. Call it when the selection changes, and after a failure.
void effect_player_rewind(effect_player *player);

// Sets the time that each source is to be advanced to next, rewinding if it lies in the past.
void effect_player_seek(effect_player *player, uint32_t time);
bool effect_player_advance(effect_player *player, size_t source, peg_error *error);

bool effect_source_plays(const selection *chosen, size_t source);

// Visits a source's particles in the order in which they are drawn.
void effect_player_visit(const effect_player *player, size_t source,
                         void (*visit)(void *context, const particle_visit *at), void *context);

#endif
