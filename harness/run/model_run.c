#include "run/model_run.h"

#include "check/checks.h"
#include "explain/explain.h"
#include "platform/stop.h"
#include "run/case_run.h"
#include "run/coverage.h"

#include <stdatomic.h>
#include <string.h>

struct model_run {
    model_request request;
    team *team;
    peg_model *loaded;
    model_under_test model;
    GPtrArray *cases, *chosen; // test_case
    memory_claim claim;
    model_work work;
    explanation *explanation;
    preview_plan *previews;

    // Each phase counts its pieces down, and the thread that ends the last begins the next phase.
    atomic_size_t pieces_left, textures_left;
    atomic_bool was_cut_short, met_tolerated;

    GMutex lock;          // guards the rest
    GPtrArray *differing; // checked_case
    peg_error *explanation_failure;
};

static void free_model_run(model_run *self) {
    g_clear_pointer(&self->chosen, g_ptr_array_unref);
    g_clear_pointer(&self->cases, g_ptr_array_unref);
    g_ptr_array_unref(self->differing);
    snapshot_cache_free(self->model.snapshots);
    peg_model_free(self->loaded);
    g_free(self->explanation_failure);
    g_mutex_clear(&self->lock);
    g_free(self);
}

static void finish(model_run *self) {
    model_request request = self->request;
    team *owner = self->team;
    memory_claim claim = self->claim;
    bool was_cut_short = self->was_cut_short;
    model_coverage *coverage = NULL;
    if (self->chosen->len == 0)
        progress_advance(&owner->progress, request.progress, 0);
    else if (!was_cut_short)
        coverage = coverage_describe(self->loaded, self->work.workers, (size_t)self->work.threads);
    model_work_clear(&self->work);
    free_model_run(self);
    team_release_memory(owner, &claim);
    request.end(request.context, coverage, was_cut_short);
}

// An error after a stop is the stop's doing, and no verdict.
static void hand_over(model_run *self, checked_case *done) {
    if (done->failure && done->failure->code == ERROR_OUTPUT)
        team_abort(self->team, done->failure);
    if (done->failure && run_is_stopping())
        self->was_cut_short = true;
    else
        self->request.take_case(self->request.context, done);
    checked_case_free(done);
}

static bool needs_textures(const GPtrArray *cases) {
    for (guint i = 0; i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        if (!test->skip.kind && case_needs(test) & NEEDS_TEXTURES)
            return true;
    }
    return false;
}

static void preview(void *run, size_t job, int thread) {
    model_run *self = run;
    peg_error error;
    bool draws = previews_job_draws(self->previews, job);
    worker *tools = draws ? model_work_worker(&self->work, thread, true, &error) : NULL;
    if (draws && !tools)
        previews_give_up(self->previews, job, &error);
    else
        previews_work(self->previews, job, tools);
    if (--self->pieces_left > 0)
        return;
    previews_end(g_steal_pointer(&self->previews));
    for (guint i = 0; i < self->differing->len; i++)
        hand_over(self, self->differing->pdata[i]);
    finish(self);
}

static void begin_previews(model_run *self) {
    explanation_end(g_steal_pointer(&self->explanation));
    for (guint i = 0; self->explanation_failure && i < self->differing->len; i++)
        checked_case_fail(self->differing->pdata[i], self->explanation_failure);
    preview_request request = {&self->request.previews, self->request.old_model,
                               needs_textures(self->chosen)};
    size_t jobs = 0;
    self->previews = previews_begin(&request, (checked_case *const *)self->differing->pdata,
                                    self->differing->len, &jobs);
    self->pieces_left = jobs;
    model_work_push(&self->work,
                    (task){preview, self, jobs, .stage = "preview",
                           .is_costly_to_share = self->model.renderer == PEG_RENDERER_OSMESA},
                    URGENCY_JOB, false);
}

static void explain(void *run, size_t job, int thread) {
    model_run *self = run;
    peg_error error;
    worker *tools = model_work_worker(&self->work, thread, false, &error);
    if (tools) {
        explanation_work(self->explanation, job, tools);
    } else {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
        if (!self->explanation_failure)
            self->explanation_failure = g_memdup2(&error, sizeof error);
    }
    if (--self->pieces_left == 0)
        begin_previews(self);
}

static int compare_case_names(const void *first, const void *second) {
    return strcmp((*(checked_case *const *)first)->test->name,
                  (*(checked_case *const *)second)->test->name);
}

static void begin_explaining(model_run *self) {
    if (self->differing->len == 0) {
        finish(self);
        return;
    }
    self->model.met_tolerated = self->met_tolerated;
    g_ptr_array_sort(self->differing, compare_case_names);
    // A case that ran out of time must not take the others' verdicts with it.
    model_work_start_clock(&self->work);
    size_t jobs = 0;
    self->explanation = explanation_begin(
        &self->model, (checked_case *const *)self->differing->pdata, self->differing->len, &jobs);
    g_assert(jobs > 0);
    self->pieces_left = jobs;
    model_work_push(&self->work, (task){explain, self, jobs, .stage = "explain"}, URGENCY_JOB,
                    false);
}

static void end_piece_of_checking(model_run *self) {
    if (--self->pieces_left == 0)
        begin_explaining(self);
}

// A clip without a golden may have one under the name that its file had.
static bool needs_explaining(const model_run *self, const checked_case *done) {
    case_verdict verdict = checked_case_verdict(done);
    return verdict == VERDICT_DIFFERS || (verdict == VERDICT_NO_GOLDEN && done->frames.trace &&
                                          self->model.goldens->format > GOLDENS_WITHOUT_VALUES);
}

static void end_case(void *run, checked_case *done) {
    model_run *self = run;
    for (size_t i = 0; i < done->check_count; i++) {
        if (done->checks[i].found.tolerated)
            self->met_tolerated = true;
    }
    if (needs_explaining(self, done)) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
        g_ptr_array_add(self->differing, done);
    } else {
        hand_over(self, done);
    }
    progress_advance(&self->team->progress, self->request.progress / self->chosen->len, 0);
    end_piece_of_checking(self);
}

static void begin_case(void *run, size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = run;
    case_run_start(&self->work, checked_case_new(&self->model, self->chosen->pdata[index]),
                   self->request.replaces_damaged, end_case, self);
}

static void decode_texture(void *run, size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = run;
    if (peg_model_texture(self->loaded, index)->used && model_work_may_continue(&self->work, NULL))
        snapshot_cache_add_texture(self->model.snapshots, index);
    if (--self->textures_left == 0)
        model_work_textures_are_ready(&self->work);
    end_piece_of_checking(self);
}

// Textures are the longest tasks, and all drawing waits for them, so they go before anything else.
static void begin_checking(void *run, G_GNUC_UNUSED size_t index, G_GNUC_UNUSED int thread) {
    model_run *self = run;
    size_t textures = needs_textures(self->chosen) ? self->model.info->texture_count : 0;
    model_work_start_clock(&self->work);
    self->textures_left = textures;
    self->pieces_left = 1 + textures + self->chosen->len;
    if (textures == 0)
        model_work_textures_are_ready(&self->work);
    queue_push(self->team->queue,
               (task){decode_texture, self, textures, .stage = "texture",
                      .model = self->model.planned->key, .threads = self->claim.threads});
    model_work_push(&self->work, (task){begin_case, self, self->chosen->len, .stage = "case"},
                    URGENCY_NEW_CASE, false);
    end_piece_of_checking(self);
}

static void drop_value_checks(GPtrArray *cases) {
    for (guint i = cases->len; i-- > 0;) {
        test_case *test = cases->pdata[i];
        test->settings.checks &= ~(CHECK_VALUES | CHECK_TEXTURE_VALUES);
        if (test->spec->kind == CASE_VALUES)
            g_ptr_array_remove_index(cases, i);
    }
}

model_run *model_run_load(team *owner, const model_request *request, GArray *applied,
                          peg_error *error) {
    const planned_model *planned = request->planned;
    peg_model *loaded = plan_load_model(planned, error);
    if (!loaded)
        return NULL;
    model_run *self = g_new(model_run, 1);
    *self = (model_run){
        .request = *request, .team = owner, .loaded = loaded, .differing = g_ptr_array_new()};
    g_mutex_init(&self->lock);
    self->cases = cases_list(request->plan, planned, loaded, applied, error);
    if (self->cases && request->goldens->format == GOLDENS_WITHOUT_VALUES && !request->upgrades)
        drop_value_checks(self->cases);
    for (guint i = 0; self->cases && i < self->cases->len; i++)
        case_take_up_stored_checks(self->cases->pdata[i], request->goldens,
                                   owner->options.renderer);
    self->model = (model_under_test){
        .planned = planned,
        .model = loaded,
        .info = peg_model_get_info(loaded),
        .cases = self->cases,
        .goldens = request->goldens,
        .golden_folder = request->golden_folder,
        .staged_folder = request->staged_folder,
        .ignores_file_names = request->ignores_file_names,
        .snapshots = snapshot_cache_new(loaded, request->golden_folder, request->staged_folder),
        .renderer = owner->options.renderer,
        .renderer_version = owner->renderer_version};
    if (self->cases)
        return self;
    free_model_run(self);
    return NULL;
}

const GPtrArray *model_run_cases(const model_run *self) {
    return self->cases;
}

// Playing a clip or searching for a cover takes one thread, so the others would wait for it last.
static bool is_slow_to_begin(const test_case *test) {
    return test->clip != PEG_NONE || test->spec->kind == CASE_COVER;
}

static int slow_cases_first(const void *first, const void *second) {
    return is_slow_to_begin(*(test_case *const *)second) -
           is_slow_to_begin(*(test_case *const *)first);
}

bool model_run_start(model_run *self, GPtrArray *chosen, peg_error *error) {
    team *owner = self->team;
    self->chosen = chosen;
    g_ptr_array_sort(chosen, slow_cases_first);
    self->claim = memory_estimate(self->loaded, chosen, owner->options.renderer);
    // Previews may load the old model again, if there is room for both.
    if (self->request.old_model && !memory_claim_second_model(&owner->memory, &self->claim))
        self->request.old_model = NULL;
    if (!memory_budget_fit(&owner->memory, &self->claim)) {
        g_autofree char *needed = g_format_size_full(self->claim.least, G_FORMAT_SIZE_IEC_UNITS);
        g_autofree char *allowed = g_format_size_full(owner->memory.limit, G_FORMAT_SIZE_IEC_UNITS);
        error_set(error, PEG_ERROR_LIMIT,
                  "%s: needs %s of memory on one thread, over the limit of %s; raise --memory, "
                  "or lower the size",
                  self->model.planned->path, needed, allowed);
        free_model_run(self);
        return false;
    }
    model_work_init(&self->work, owner, &self->model, self->claim.threads);
    team_await_memory(
        owner, &self->claim,
        (task){begin_checking, self, 1, .stage = "start", .model = self->model.planned->key});
    return true;
}
