// One started effect: the births and deaths of its particles, a frame at a time.
#ifndef JMX_EFFECT_RUN_H
#define JMX_EFFECT_RUN_H

#include "jmx/effect/particle.h"

// Counted as particles and emitters together. A strip through this many fits 16-bit indices.
enum { MAX_RUN_RECORDS = 10000 };
enum { MAX_EFFECT_WORK = 50000000 };

// What the runs of one instance share: records to use again, and a budget.
typedef struct effect_pool {
    particle *spare_particles;
    emitter *spare_emitters;
    uint64_t work; // since time 0
} effect_pool;

// Oldest first.
typedef struct node_population {
    particle *particles, *last_particle;
    emitter *emitters, *last_emitter;
} node_population;

typedef struct effect_run {
    const efp_file *file;
    effect_pool *pool;
    bool kept;
    uint32_t start_ms, frame_count, random;
    size_t record_count;
    particle *self;
    node_population nodes[];
} effect_run;

effect_run *effect_run_start(effect_pool *pool, const efp_file *file, uint32_t start_ms, bool kept);
void effect_run_free(effect_run *run);

// Runs a frame with the host there, in model space. False past either limit above.
bool effect_run_frame(effect_run *run, vec3s position, mat3s rotation);

// Whether it has no particles and will have none.
bool effect_run_is_over(const effect_run *run);

// Call this once its runs have been freed.
void effect_pool_clear(effect_pool *pool);

#endif
