#include "run/team.h"

#include "platform/machine.h"
#include "platform/process.h"
#include "platform/stop.h"

typedef struct waiting_model {
    memory_claim claim;
    task start;
} waiting_model;

typedef struct loading_model {
    team *owner;
    task load;
} loading_model;

team *team_new(const team_options *options, peg_error *error) {
    g_autoptr(peg_renderer) first = peg_renderer_create(options->renderer, options->simd, error);
    timeline *record = first && options->timeline ? timeline_open(options->timeline, error) : NULL;
    if (!first || (options->timeline && !record))
        return NULL;
    team *self = g_new(team, 1);
    *self = (team){.options = *options,
                   .queue = queue_new(record),
                   .timeline = record,
                   .renderer_version = g_strdup(peg_renderer_version(first)),
                   .renderers = g_new0(peg_renderer *, (size_t)options->jobs)};
    self->renderers[0] = g_steal_pointer(&first);
    g_mutex_init(&self->lock);
    return self;
}

static void free_renderers(team *self) {
    for (int i = 0; i < self->options.jobs; i++)
        g_clear_pointer(&self->renderers[i], peg_renderer_free);
}

bool team_close(team *self, peg_error *error) {
    queue_free(self->queue);
    bool ok = timeline_close(self->timeline, error);
    free_renderers(self);
    g_free(self->renderers);
    g_free(self->renderer_version);
    g_mutex_clear(&self->lock);
    g_free(self->fatal);
    g_free(self);
    return ok;
}

run_header *team_begin_header(const team *self) {
    run_header *header = run_header_new();
    header->renderer =
        g_strdup(self->options.renderer == PEG_RENDERER_OSMESA ? "osmesa" : "native");
    header->renderer_version = g_strdup(self->renderer_version);
    return header;
}

// With no model admitted nobody draws, so the renderers can give back what earlier models took.
static bool admit(team *self, const memory_claim *claim) {
    if (!memory_budget_has_room(&self->memory, claim)) {
        if (self->memory.admitted > 0)
            return false;
        bool holds_more = false;
        for (int i = 0; i < self->memory.threads; i++)
            holds_more |= self->memory.scratch[i] > (i < claim->threads ? claim->scratch : 0);
        if (holds_more) {
            free_renderers(self);
            memory_budget_forget_scratch(&self->memory);
        }
    }
    memory_budget_admit(&self->memory, claim);
    return true;
}

static void load_model(void *context, size_t index, int thread) {
    g_autofree loading_model *self = context;
    self->load.run(self->load.context, index, thread);
    self->owner->loading--;
}

static bool offer_another_model(team *self, task *offered) {
    if (run_is_stopping() || !self->source(self->source_context, offered))
        return false;
    g_assert(offered->count == 1);
    self->loading++;
    offered->context = g_memdup2(&(loading_model){self, *offered}, sizeof(loading_model));
    offered->run = load_model;
    return true;
}

static bool offer(void *context, task *offered) {
    team *self = context;
    g_mutex_lock(&self->lock);
    const waiting_model *first = g_queue_peek_head(&self->awaiting_memory);
    bool may_load = !first && self->loading < memory_budget_loaders(&self->memory);
    bool starts = first && admit(self, &first->claim);
    if (starts) {
        *offered = first->start;
        g_free(g_queue_pop_head(&self->awaiting_memory));
    }
    g_mutex_unlock(&self->lock);
    return may_load ? offer_another_model(self, offered) : starts;
}

void team_run(team *self, size_t model_count, bool silently, model_source *source, void *context) {
    uint64_t limit = self->options.memory ? self->options.memory : machine_memory() / 2;
    self->memory = memory_budget_new(limit, process_resident_bytes(), self->options.jobs,
                                     self->options.renderer);
    self->source = source;
    self->source_context = context;
    stop_on_signals();
    progress_begin(&self->progress, model_count, "model", silently);
    queue_run(self->queue, self->memory.threads, offer, self);
    progress_end(&self->progress);
    g_assert(g_queue_is_empty(&self->awaiting_memory) && self->memory.admitted == 0);
    memory_budget_clear(&self->memory);
}

peg_renderer *team_renderer(team *self, int thread, peg_error *error) {
    if (!self->renderers[thread])
        self->renderers[thread] =
            peg_renderer_create(self->options.renderer, self->options.simd, error);
    return self->renderers[thread];
}

void team_abort(team *self, const peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (!self->fatal)
        self->fatal = g_memdup2(error, sizeof *error);
    stop_now();
}

uint64_t team_number_model(team *self) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    return self->models_begun++;
}

void team_await_memory(team *self, const memory_claim *claim, task start) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    g_queue_push_tail(&self->awaiting_memory,
                      g_memdup2(&(waiting_model){*claim, start}, sizeof(waiting_model)));
}

void team_release_memory(team *self, const memory_claim *claim) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    memory_budget_release(&self->memory, claim);
}
