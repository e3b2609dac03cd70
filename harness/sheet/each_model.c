#include "sheet/each_model.h"

#include "report/progress.h"

#include <stdatomic.h>

typedef struct model_outcome {
    remarks said;
    bool is_done;
} model_outcome;

typedef struct model_round {
    const run_plan *plan;
    const model_job *job;
    model_outcome *outcomes;
    size_t told;
    sheet_tally *tally;
} model_round;

bool shoot_survives(shoot *self, const peg_error *error) {
    if (error->code != ERROR_OUTPUT)
        remarks_add_problem(self->said, self->planned, error);
    return error->code != ERROR_OUTPUT;
}

// No thread waits for a slower one: whoever fills a gap tells of all that were behind it.
static void finish(model_round *state, size_t index) {
    const GPtrArray *models = state->plan->models;
    state->outcomes[index].is_done = true;
    for (; state->told < models->len && state->outcomes[state->told].is_done; state->told++) {
        remarks_print(&state->outcomes[state->told].said, models->pdata[state->told], state->tally);
        if (state->job->tell)
            state->job->tell(state->job->context, state->told);
    }
}

bool sheet_each_model(const run_plan *plan, const sheet_options *options, const model_job *job,
                      sheet_tally *tally, peg_error *error) {
    guint count = plan->models->len;
    g_autofree model_outcome *outcomes = g_new0(model_outcome, count);
    model_round state = {plan, job, outcomes, 0, tally};
    atomic_bool stopped = false;
    progress bar;
    progress_begin(&bar, count, "model", false);
#pragma omp parallel num_threads(count > 1 ? options->jobs : 1)
    {
        g_auto(model_drawer) drawer = sheet_drawer(options);
#pragma omp for schedule(dynamic)
        for (guint i = 0; i < count; i++) {
            g_auto(shoot) self = {.planned = plan->models->pdata[i],
                                  .options = options,
                                  .drawer = &drawer,
                                  .jobs = count > 1 ? 1 : options->jobs,
                                  .said = &outcomes[i].said};
            peg_error failure;
            if (!stopped && !job->work(job->context, i, &self, &failure) &&
                !shoot_survives(&self, &failure) && !atomic_exchange(&stopped, true))
                *error = failure;
            progress_advance(&bar, 1, self.said->problems != NULL);
#pragma omp critical(sheet_each_model)
            finish(&state, i);
        }
    }
    progress_end(&bar);
    return !stopped;
}
