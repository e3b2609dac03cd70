#include "jmx/effect/run.h"

#include "jmx/rig/random.h"

// Moving a particle or making one costs about as much as this many commands.
enum { PARTICLE_WORK = 4 };

static particle *take_particle(effect_run *run) {
    particle *own = run->pool->spare_particles;
    if (own)
        run->pool->spare_particles = own->next;
    else
        own = g_new(particle, 1);
    *own = (particle){0};
    run->record_count++;
    return own;
}

static void add_emitter(effect_run *run, size_t node, particle *owner) {
    emitter *own = run->pool->spare_emitters;
    if (own)
        run->pool->spare_emitters = own->next;
    else
        own = g_new(emitter, 1);
    *own = (emitter){.owner = owner, .listed = true};
    run->record_count++;
    owner->emitter_count++;
    node_population *population = &run->nodes[node];
    *(population->emitters ? &population->last_emitter->next : &population->emitters) = own;
    population->last_emitter = own;
}

static void release_emitter(effect_run *run, emitter *own);

// These two give a record back if nothing reads it any more, and then those that it was reading.
static void release_particle(effect_run *run, particle *own) {
    if (!own->removed || own->emitter_count > 0)
        return;
    emitter *source = own->source;
    own->next = run->pool->spare_particles;
    run->pool->spare_particles = own;
    run->record_count--;
    if (source) {
        source->particle_count--;
        release_emitter(run, source);
    }
}

static void release_emitter(effect_run *run, emitter *own) {
    if (own->listed || own->particle_count > 0)
        return;
    own->next = run->pool->spare_emitters;
    run->pool->spare_emitters = own;
    run->record_count--;
    own->owner->emitter_count--;
    release_particle(run, own->owner);
}

// All particles of a node live equally long, so the one to go is always the oldest.
static void remove_oldest(effect_run *run, node_population *population) {
    particle *own = population->particles;
    population->particles = own->next;
    own->source->oldest = own->younger;
    *(own->younger ? &own->younger->older : &own->source->youngest) = NULL;
    own->source->level -= 1;
    own->removed = true;
    release_particle(run, own);
}

static void drop_spent_emitters(effect_run *run, node_population *population) {
    for (emitter **place = &population->emitters; *place;) {
        emitter *own = *place;
        if (own->owner->removed && !own->oldest) {
            *place = own->next;
            own->listed = false;
            release_emitter(run, own);
        } else {
            population->last_emitter = own;
            place = &own->next;
        }
    }
}

static void add_particle(effect_run *run, size_t index, emitter *source) {
    const efp_node *nodes = run->file->nodes;
    node_population *population = &run->nodes[index];
    particle *own = take_particle(run);
    own->source = source;
    own->older = source->youngest;
    *(own->older ? &own->older->younger : &source->oldest) = own;
    source->youngest = own;
    source->particle_count++;
    *(population->particles ? &population->last_particle->next : &population->particles) = own;
    population->last_particle = own;
    particle_inherit(own, &nodes[index]);
    for (size_t child = index + 1; child < nodes[index].end; child = nodes[child].end)
        add_emitter(run, child, own);
    run->pool->work += PARTICLE_WORK;
}

static bool can_emit(const efp_emitter *settings) {
    return settings->interval > 0 && settings->amount > 0 && settings->max_live > 0;
}

static uint32_t count_births(emitter *own, const efp_emitter *settings) {
    uint32_t since = own->owner->age - settings->delay;
    if (own->owner->removed || own->owner->age < settings->delay || since >= settings->duration ||
        !can_emit(settings) || since % settings->interval != 0)
        return 0;
    double before = own->level;
    own->level = MIN(before + settings->amount, settings->max_live);
    return (uint32_t)CLAMP(floor(own->level) - floor(before), 0, UINT32_MAX);
}

static bool emit(effect_run *run, size_t index) {
    for (emitter *own = run->nodes[index].emitters; own; own = own->next) {
        run->pool->work++;
        for (uint32_t left = count_births(own, &run->file->nodes[index].emitter); left > 0;
             left--) {
            add_particle(run, index, own);
            if (run->record_count > MAX_RUN_RECORDS)
                return false;
        }
    }
    return true;
}

static void grow_older(particle *own, const efp_node *node, bool restarts) {
    own->age++;
    if (node->ageing == EFP_NEVER_DIES) {
        own->age = 1;
    } else if (own->age >= node->life) {
        own->dead = node->ageing != EFP_LOOPS && !restarts;
        own->age = own->dead ? own->age : 0;
    }
}

static bool advance_node(effect_run *run, size_t index) {
    const efp_node *nodes = run->file->nodes, *node = &nodes[index];
    node_population *population = &run->nodes[index];
    run->pool->work++;
    while (population->particles && population->particles->dead)
        remove_oldest(run, population);
    drop_spent_emitters(run, population);
    for (particle *own = population->particles; own; own = own->next) {
        particle_begin_frame(own);
        particle_move(own, node);
    }
    if (!emit(run, index))
        return false;
    for (particle *own = population->particles; own; own = own->next) {
        run->pool->work += PARTICLE_WORK + particle_run_program(own, node, &run->random);
        if (run->pool->work > MAX_EFFECT_WORK)
            return false;
        if (node->end > index + 1)
            particle_end_frame(own);
    }
    for (size_t child = index + 1; child < node->end; child = nodes[child].end) {
        if (!advance_node(run, child))
            return false;
    }
    for (particle *own = population->particles; own; own = own->next)
        grow_older(own, node, run->kept && index == 0);
    return true;
}

effect_run *effect_run_start(effect_pool *pool, const efp_file *file, uint32_t start_ms,
                             bool kept) {
    effect_run *run = g_malloc0(sizeof *run + file->node_count * sizeof(node_population));
    run->file = file;
    run->pool = pool;
    run->kept = kept;
    run->start_ms = start_ms;
    run->random = RANDOM_START;
    run->self = take_particle(run);
    run->self->newborn = true;
    add_emitter(run, 0, run->self);
    return run;
}

bool effect_run_frame(effect_run *run, vec3s position, mat3s rotation) {
    particle *self = run->self;
    particle_begin_frame(self);
    self->position = glms_vec3_divs(position, run->file->scale);
    self->rotation = rotation;
    self->age = run->frame_count++;
    particle_end_frame(self);
    return advance_node(run, 0) && run->pool->work <= MAX_EFFECT_WORK;
}

bool effect_run_is_over(const effect_run *run) {
    const efp_emitter *settings = &run->file->nodes[0].emitter;
    // The effect itself and its emitter are two records.
    return run->record_count == 2 &&
           (!can_emit(settings) ||
            run->frame_count >= (uint64_t)settings->delay + settings->duration);
}

void effect_run_free(effect_run *run) {
    run->self->removed = true;
    for (size_t i = 0; i < run->file->node_count; i++) {
        while (run->nodes[i].particles)
            remove_oldest(run, &run->nodes[i]);
        drop_spent_emitters(run, &run->nodes[i]);
    }
    g_free(run);
}

void effect_pool_clear(effect_pool *pool) {
    for (particle *next, *own = pool->spare_particles; own; own = next) {
        next = own->next;
        g_free(own);
    }
    for (emitter *next, *own = pool->spare_emitters; own; own = next) {
        next = own->next;
        g_free(own);
    }
    *pool = (effect_pool){0};
}
