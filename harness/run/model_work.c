#include "run/model_work.h"

#include "platform/stop.h"

void model_work_init(model_work *self, team *owner, const model_under_test *model, int threads) {
    *self = (model_work){.team = owner,
                         .model = model,
                         .number = team_number_model(owner),
                         .threads = threads,
                         .workers = g_new0(worker, (size_t)threads),
                         .awaiting_textures = g_array_new(FALSE, FALSE, sizeof(task))};
    g_mutex_init(&self->lock);
}

void model_work_clear(model_work *self) {
    for (int i = 0; i < self->threads; i++) {
        peg_instance_free(self->workers[i].instance);
        g_free(self->workers[i].keyforms_used);
        g_free(self->workers[i].drawables_seen);
    }
    g_free(self->workers);
    g_array_unref(self->awaiting_textures);
    g_mutex_clear(&self->lock);
}

void model_work_start_clock(model_work *self) {
    double timeout = self->team->options.timeout;
    self->deadline =
        timeout > 0 ? g_get_monotonic_time() + (gint64)(MIN(timeout, 1e9) * G_USEC_PER_SEC) : 0;
}

bool model_work_may_continue(const model_work *self, peg_error *error) {
    if (run_is_stopping())
        return FAIL(error, PEG_ERROR_ARGUMENT, "the run was stopped");
    if (self->deadline && g_get_monotonic_time() > self->deadline)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "the model took longer than the limit of %g s; raise --timeout, or check less",
                    self->team->options.timeout);
    return true;
}

static bool may_continue(void *context, peg_error *error) {
    return model_work_may_continue(context, error);
}

worker *model_work_worker(model_work *self, int thread, bool draws, peg_error *error) {
    g_assert(thread < self->threads);
    worker *tools = &self->workers[thread];
    peg_renderer *renderer = NULL;
    if (!model_work_may_continue(self, error) ||
        (draws && !(renderer = team_renderer(self->team, thread, error))))
        return NULL;
    if (!tools->instance) {
        const model_under_test *model = self->model;
        peg_instance *instance = peg_instance_create(model->model, self->team->options.simd, error);
        if (!instance)
            return NULL;
        *tools = (worker){.model = model->model,
                          .instance = instance,
                          .keyforms_used = g_new0(bool, model->info->keyform_count + 1),
                          .drawables_seen = g_new0(bool, model->info->drawable_count + 1),
                          .may_continue = may_continue,
                          .context = self};
    }
    tools->renderer = renderer;
    return tools;
}

void model_work_push(model_work *self, task added, task_urgency urgency, bool needs_textures) {
    added.rank = 1 + self->number * URGENCY_LEVELS + urgency;
    added.model = self->model->planned->key;
    added.threads = self->threads;
    task_queue *queue = self->team->queue;
    g_mutex_lock(&self->lock);
    bool waits = needs_textures && !self->has_textures;
    if (waits)
        g_array_append_val(self->awaiting_textures, added);
    g_mutex_unlock(&self->lock);
    if (!waits)
        queue_push(queue, added);
}

void model_work_textures_are_ready(model_work *self) {
    g_mutex_lock(&self->lock);
    self->has_textures = true;
    g_mutex_unlock(&self->lock);
    for (guint i = 0; i < self->awaiting_textures->len; i++)
        queue_push(self->team->queue, g_array_index(self->awaiting_textures, task, i));
}
