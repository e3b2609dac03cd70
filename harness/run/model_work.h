// One model's share of the team: the rank of its tasks, a worker for each thread, and its time
// limit.
#ifndef RUN_MODEL_WORK_H
#define RUN_MODEL_WORK_H

#include "check/model.h"
#include "check/worker.h"
#include "run/team.h"

// Within a model, finishing what is begun comes before beginning more.
typedef enum task_urgency { URGENCY_JOB, URGENCY_NEW_CASE, URGENCY_LEVELS } task_urgency;

typedef struct model_work {
    team *team;
    const model_under_test *model;
    uint64_t number;
    int threads;
    worker *workers; // one for each of those, made when it is first asked for
    gint64 deadline; // 0 for none

    GMutex lock; // guards the rest
    bool has_textures;
    GArray *awaiting_textures; // task
} model_work;

void model_work_init(model_work *self, team *owner, const model_under_test *model, int threads);
void model_work_clear(model_work *self);

// Gives the model the time that --timeout allows, from now. No task of it may be running.
void model_work_start_clock(model_work *self);

// False, with an error, after a stop or past the deadline.
bool model_work_may_continue(const model_work *self, peg_error *error);

// Fails as that does. `draws` asks for a renderer too.
worker *model_work_worker(model_work *self, int thread, bool draws, peg_error *error);

// Fills in the task's rank, model and threads.
void model_work_push(model_work *self, task added, task_urgency urgency, bool needs_textures);

// Lets the tasks run that need the textures.
void model_work_textures_are_ready(model_work *self);

#endif
