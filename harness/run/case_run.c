// One case on its way: make its frames, compare each check, record those that failed, explain.
#include "explain/blame.h"
#include "preview/preview.h"
#include "run/model_run.h"
#include "select/moves.h"
#include "store/store.h"

enum { MAX_CHECKS = 3 };

typedef enum case_step { STEP_COMPARE, STEP_RECORD, STEP_EXPLAIN } case_step;

typedef struct case_run case_run;

// One check's progress, and its first error.
typedef struct check_run {
    case_run *owner;
    check *check;
    case_step step;
    atomic_size_t jobs_left;
    peg_error *failure;
    size_t failed_job;
} check_run;

struct case_run {
    model_run *model;
    const test_case *test;
    case_frames frames;
    check checks[MAX_CHECKS];
    check_run runs[MAX_CHECKS];
    size_t check_count;
    atomic_size_t checks_left;
};

// The earliest job's error is kept, so that the message does not depend on the threads.
static void note_failure(check_run *self, size_t job, const peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->owner->model->lock);
    if (self->failure && self->failed_job < job)
        return;
    g_free(self->failure);
    self->failure = g_memdup2(error, sizeof *error);
    self->failed_job = job;
}

static void end_case(model_run *model, json_object *row) {
    model_run_add_row(model, row);
    progress_advance(&model->run->progress, 1.0 / model->cases->len, 0);
    model_run_release(model);
}

static json_object *failure_row(model_run *model, const test_case *test, const peg_error *error) {
    if (error->code == ERROR_OUTPUT)
        run_abort(model->run, error);
    return run_is_stopping() ? NULL : model_run_error_row(model, test->name, error);
}

static size_t count_failed_frames(const case_run *self) {
    size_t failed = 0;
    for (size_t frame = 0; frame < self->frames.poses.count; frame++) {
        bool any = false;
        for (size_t i = 0; i < self->check_count; i++) {
            const findings *found = &self->checks[i].found;
            any |= found->differs && frame < found->frame_count && found->frame_amounts[frame] > 0;
        }
        failed += any;
    }
    return failed;
}

static void add_warning(json_object *row, const char *id, const char *message) {
    json_object *warning = js_append_object(js_array_in(row, "warnings"));
    js_set_text(warning, "id", id);
    js_set_text(warning, "message", message);
}

// Also drops the goldens of checks that the case no longer has, but not another renderer's.
static void stage(const case_run *self, json_object *row) {
    const subject *owner = &self->model->subject;
    const json_object *stored = js_get(js_get(owner->index, "cases"), self->test->name);
    for (size_t i = 0; i < self->check_count; i++) {
        const check *one = &self->checks[i];
        if (one->record)
            golden_stage(row, one->name, js_get(stored, one->name), json_object_get(one->record));
    }
    JS_EACH (member, stored) {
        bool is_wanted = false;
        for (size_t i = 0; i < self->check_count; i++)
            is_wanted |= g_str_has_prefix(js_key(member), self->checks[i].type->name);
        if (!is_wanted)
            golden_stage(row, js_key(member), js_value(member), NULL);
    }
    js_set(js_get(row, "staged"), "identity", js_new_digest(model_identity(owner->model)));
}

static bool explain(case_run *self, json_object *row, int thread, peg_error *error) {
    g_autoptr(json_object) causes = json_object_new_array();
    const check *traced = NULL;
    for (size_t i = 0; i < self->check_count; i++) {
        check *one = &self->checks[i];
        traced = one->type == &trace_check && one->golden ? one : traced;
        if (one->found.differs && !blame_check(one, traced, causes, error))
            return false;
        if (one->found.differs && js_get(one->golden, "renderer") &&
            !js_is(one->golden, "renderer", one->subject->renderer_version))
            js_set_text(row, "golden_renderer", js_text(one->golden, "renderer"));
    }
    // Between them, these two cases name every id that came or went.
    case_kind kind = self->test->spec->kind;
    js_set(row, "causes", causes_ranked(causes, kind == CASE_INTERFACE || kind == CASE_KEYS));
    if (js_length(causes) > js_length(js_get(row, "causes")))
        js_set_count(row, "causes_left_out", js_length(causes) - js_length(js_get(row, "causes")));
    js_set_text(row, "message", js_text(js_at(js_get(row, "causes"), 0), "message"));
    js_set_count(row, "failed_frames", count_failed_frames(self));
    if (!previews_wanted(self->checks, self->check_count))
        return true;
    toolkit *tools = model_run_toolkit(self->model, thread, true, error);
    return tools && previews_add(self->checks, self->check_count, tools, row, error);
}

static json_object *make_row(case_run *self, int thread) {
    g_autoptr(json_object) row =
        row_new(self->model->subject.planned->key, self->test->name, OUTCOME_PASS, NULL);
    bool differs = false;
    bool tolerated = false;
    js_set_count(row, "frames", case_frame_count(self->test, &self->frames));
    for (size_t i = 0; i < self->check_count; i++) {
        const check *one = &self->checks[i];
        if (self->runs[i].failure)
            return failure_row(self->model, self->test, self->runs[i].failure);
        differs |= one->found.differs;
        tolerated |= one->found.tolerated;
        if (!one->golden) {
            row_set_outcome(row, OUTCOME_NEW);
            js_set_printf(row, "message", "it has no golden yet (%s)", one->name);
        }
        if (one->type == &pixels_check && !one->has_content)
            add_warning(row, "blank-frames", "every frame is blank, so its pixels prove nothing");
    }
    peg_error error;
    if (differs && !explain(self, row, thread, &error))
        return failure_row(self->model, self->test, &error);
    if (differs)
        row_set_outcome(row, OUTCOME_CHANGED);
    if (row_outcome(row) != OUTCOME_PASS)
        stage(self, row);
    else if (tolerated)
        js_set_flag(row, "within_tolerance", true);
    return g_steal_pointer(&row);
}

static void conclude(case_run *self, int thread) {
    model_run *model = self->model;
    json_object *row = make_row(self, thread);
    for (size_t i = 0; i < self->check_count; i++) {
        check_clear(&self->checks[i]);
        g_free(self->runs[i].failure);
    }
    case_frames_clear(&self->frames);
    g_free(self);
    end_case(model, row);
}

static void advance(void *run, size_t index, int thread);

static void run_job(void *run, size_t job, int thread) {
    check_run *self = run;
    const check_type *type = self->check->type;
    peg_error error;
    toolkit *tools = model_run_toolkit(self->owner->model, thread, type == &pixels_check, &error);
    check_job *work = self->step == STEP_COMPARE ? type->compare : type->record;
    if (!tools || !work(self->check, job, tools, &error))
        note_failure(self, job, &error);
    if (--self->jobs_left == 0) {
        self->step++;
        advance(self, 0, thread);
    }
}

// --update was asked to write goldens, so one that is damaged counts as missing.
static void forget_damaged_golden(check_run *self) {
    check *one = self->check;
    if (!self->failure || self->failure->code != ERROR_DAMAGED_GOLDEN ||
        !self->owner->model->run->options->update || !one->golden)
        return;
    g_clear_pointer(&self->failure, g_free);
    check_clear(one);
    check_init(one, one->type, one->subject, one->test, one->frames);
    one->golden = NULL;
}

// Plans steps until one has jobs, or the check is done.
static void advance(void *run, G_GNUC_UNUSED size_t index, int thread) {
    check_run *self = run;
    model_run *model = self->owner->model;
    for (; self->step < STEP_EXPLAIN; self->step++) {
        forget_damaged_golden(self);
        peg_error error;
        size_t jobs = 0;
        check_planner *plan_step =
            self->step == STEP_COMPARE ? check_plan_comparison : check_plan_recording;
        if (self->failure)
            break;
        // Textures are left undecoded after a stop or a timeout.
        if (!model_run_toolkit(model, thread, false, &error) ||
            !plan_step(self->check, &jobs, &error)) {
            note_failure(self, 0, &error);
        } else if (jobs > 0) {
            self->jobs_left = jobs;
            // Each thread that draws a model with OpenGL first copies its textures.
            bool copies = self->check->type == &pixels_check &&
                          model->subject.renderer == PEG_RENDERER_OSMESA;
            model_run_push(model,
                           (task){run_job, self, jobs, .stage = self->check->type->name,
                                  .is_costly_to_share = copies},
                           URGENCY_JOB, false);
            return;
        }
    }
    if (--self->owner->checks_left == 0)
        conclude(self->owner, thread);
}

static json_object *row_for_lack(const model_run *model, const test_case *test) {
    const subject *owner = &model->subject;
    const json_object *golden = js_get(js_get(owner->index, "cases"), test->name);
    g_autofree char *reason = skip_reason_text(&test->skip);
    if (!golden)
        return row_new(owner->planned->key, test->name, OUTCOME_SKIPPED, reason);
    json_object *row = orphan_row(owner->planned->key, test->name, golden);
    js_set_text(row, "message", reason);
    if (!test->settings.checks)
        return row;
    json_object *cause = cause_add(js_get(row, "causes"), "removed", test->skip.id, SEEN_IN_DATA);
    cause_set_file(cause, owner, NULL);
    js_set_text(cause, "message", reason);
    row_set_outcome(row, OUTCOME_CHANGED);
    return row;
}

void case_run_start(void *context, size_t index, int thread) {
    model_run *model = context;
    const test_case *test = model->cases->pdata[index];
    if (test->skip.kind) {
        end_case(model, row_for_lack(model, test));
        return;
    }
    peg_error error;
    case_run *self = g_new0(case_run, 1);
    self->model = model;
    self->test = test;
    if (!model_run_toolkit(model, thread, false, &error) ||
        !case_frames_make(test, model->subject.model, &self->frames, &error)) {
        case_frames_clear(&self->frames);
        g_free(self);
        end_case(model, failure_row(model, test, &error));
        return;
    }
    for (const check_type *const *type = check_types; *type; type++) {
        if (!(test->settings.checks & (int)(*type)->flag))
            continue;
        check *one = &self->checks[self->check_count];
        check_init(one, *type, &model->subject, test, &self->frames);
        self->runs[self->check_count++] = (check_run){.owner = self, .check = one};
    }
    // The case may be gone as soon as its last check is pushed.
    size_t count = self->check_count;
    self->checks_left = count;
    for (size_t i = 0; i < count; i++)
        model_run_push(model, (task){advance, &self->runs[i], 1, .stage = "check"}, URGENCY_JOB,
                       self->checks[i].type->needs_textures);
}
