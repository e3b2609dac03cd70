#include "jmx/effect/lifetime.h"

#include "jmx/effect/run.h"

enum { MOST_FRAMES = 10000 / JMX_STEP_MS, LEAST_ENDLESS_FRAMES = 2000 / JMX_STEP_MS };

static size_t count_drawn(const effect_run *run, const effect_style *styles) {
    size_t count = 0;
    for (size_t node = 0; node < run->file->node_count; node++) {
        for (const particle *own = run->nodes[node].particles; own && styles[node].drawn;
             own = own->next)
            count++;
    }
    return count;
}

// Until the first particle of every node has been born and, if it ages, has died.
static uint32_t first_generation(const efp_file *file) {
    uint64_t longest = 0;
    for (size_t i = 0; i < file->node_count; i++) {
        uint64_t frames = file->nodes[i].ageing == EFP_NEVER_DIES ? 0 : file->nodes[i].life;
        for (size_t node = i; node != PEG_NONE; node = file->nodes[node].parent)
            frames += file->nodes[node].emitter.delay;
        longest = MAX(longest, frames);
    }
    return (uint32_t)CLAMP(longest, LEAST_ENDLESS_FRAMES, MOST_FRAMES);
}

effect_lifetime effect_measure(const jmx_effect *effect, uint32_t asked_frame) {
    effect_lifetime life = {0};
    effect_pool pool = {0};
    effect_run *run = effect_run_start(&pool, effect->file, 0, false);
    size_t most = 0;
    uint32_t frame = 0;
    for (; frame <= MOST_FRAMES && !effect_run_is_over(run) &&
           effect_run_frame(run, glms_vec3_zero(), glms_mat3_identity());
         frame++) {
        size_t count = count_drawn(run, effect->styles);
        if (count == 0)
            continue;
        life.first = most == 0 ? frame : life.first;
        life.last = frame;
        life.fullest = count > most ? frame : life.fullest;
        life.shows_when_asked |= frame == asked_frame;
        most = MAX(most, count);
    }
    life.is_endless = frame > MOST_FRAMES;
    if (life.is_endless)
        life.last = MAX(MIN(life.last, first_generation(effect->file)), life.first);
    life.fullest = MIN(life.fullest, life.last);
    effect_run_free(run);
    effect_pool_clear(&pool);
    return life;
}
