// Each check of a case goes through two steps by itself: compare, then record. A step is planned by
// one thread, which says how many jobs it has; those run on any threads, and whichever ends the
// last of them plans the next step. A step may have no jobs, as recording has when the check
// passed, and a failure skips what is left. The thread that ends the last check hands the case on.
#include "run/case_run.h"

#include <stdatomic.h>

typedef enum check_step { STEP_COMPARE, STEP_RECORD, STEP_DONE } check_step;

typedef struct case_run case_run;

typedef struct check_run {
    case_run *owner;
    check *check;
    check_step step;
    atomic_size_t jobs_left;
    peg_error *failure;
    size_t failed_job;
} check_run;

struct case_run {
    model_work *work;
    checked_case *checked;
    bool replaces_damaged;
    case_handler *handle;
    void *context;
    GMutex lock; // guards the failures
    atomic_size_t checks_left;
    check_run checks[];
};

// The earliest job's error is kept, so that the message does not depend on the threads.
static void note_failure(check_run *self, size_t job, const peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->owner->lock);
    if (self->failure && self->failed_job < job)
        return;
    g_free(self->failure);
    self->failure = g_memdup2(error, sizeof *error);
    self->failed_job = job;
}

static void conclude(case_run *self) {
    for (size_t i = 0; i < self->checked->check_count; i++) {
        if (self->checks[i].failure)
            checked_case_fail(self->checked, self->checks[i].failure);
        g_free(self->checks[i].failure);
    }
    self->handle(self->context, self->checked);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static void advance(void *run, size_t index, int thread);

static void run_job(void *run, size_t job, int thread) {
    check_run *self = run;
    const check_type *type = self->check->type;
    peg_error error;
    worker *tools =
        model_work_worker(self->owner->work, thread, type->needs & NEEDS_RENDERER, &error);
    check_job *work = self->step == STEP_COMPARE ? type->compare : type->record;
    gint64 start = g_get_monotonic_time();
    if (!tools || !work(self->check, job, tools, &error))
        note_failure(self, job, &error);
    self->owner->checked->microseconds += g_get_monotonic_time() - start;
    if (--self->jobs_left == 0) {
        self->step++;
        advance(self, 0, thread);
    }
}

static void forget_damaged_golden(check_run *self) {
    check *one = self->check;
    if (!self->failure || self->failure->code != ERROR_DAMAGED_GOLDEN ||
        !self->owner->replaces_damaged || !one->golden)
        return;
    g_clear_pointer(&self->failure, g_free);
    check_clear(one);
    check_init(one, one->type, one->model, one->test, one->frames);
    one->golden = NULL;
}

// Plans steps until one has jobs, or the check is done.
static void advance(void *run, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    check_run *self = run;
    model_work *work = self->owner->work;
    for (; self->step < STEP_DONE; self->step++) {
        forget_damaged_golden(self);
        if (self->failure)
            break;
        peg_error error;
        size_t jobs = 0;
        check_planner *plan_step =
            self->step == STEP_COMPARE ? check_plan_comparison : check_plan_recording;
        // Textures are left undecoded after a stop or a timeout.
        if (!model_work_may_continue(work, &error) || !plan_step(self->check, &jobs, &error)) {
            note_failure(self, 0, &error);
        } else if (jobs > 0) {
            self->jobs_left = jobs;
            // Each thread that draws a model with OpenGL first copies its textures.
            bool copies = check_needs(self->check, NEEDS_RENDERER) &&
                          work->model->renderer == PEG_RENDERER_OSMESA;
            model_work_push(work,
                            (task){run_job, self, jobs, .stage = self->check->type->name,
                                   .is_costly_to_share = copies},
                            URGENCY_JOB, false);
            return;
        }
    }
    if (--self->owner->checks_left == 0)
        conclude(self->owner);
}

void case_run_start(model_work *work, checked_case *checked, bool replaces_damaged,
                    case_handler *handle, void *context) {
    peg_error error;
    gint64 start = g_get_monotonic_time();
    if (!checked->test->skip.kind &&
        !(model_work_may_continue(work, &error) && checked_case_prepare(checked, &error)))
        checked_case_fail(checked, &error);
    checked->microseconds = g_get_monotonic_time() - start;
    size_t count = checked->check_count;
    if (count == 0) {
        handle(context, checked);
        return;
    }
    case_run *self = g_malloc(sizeof *self + count * sizeof *self->checks);
    *self = (case_run){.work = work,
                       .checked = checked,
                       .replaces_damaged = replaces_damaged,
                       .handle = handle,
                       .context = context,
                       .checks_left = count};
    g_mutex_init(&self->lock);
    // The case may be gone as soon as its last check is pushed.
    for (size_t i = 0; i < count; i++) {
        self->checks[i] = (check_run){.owner = self, .check = &checked->checks[i]};
        model_work_push(work, (task){advance, &self->checks[i], 1, .stage = "check"}, URGENCY_JOB,
                        check_needs(&checked->checks[i], NEEDS_TEXTURES));
    }
}
