#include "profile/measure.h"

#include "picture/framing.h"
#include "platform/children.h"
#include "profile/breakdown.h"
#include "profile/samples.h"
#include "profile/trial.h"

#include <math.h>

enum { LOAD_REPEATS = 3 };

// Plain C draws so slowly that the instruction sets are compared on fewer frames and repeats.
enum { SIMD_FRAMES = 2, SIMD_REPEATS = 3 };

// Timings are noisy when their quartiles lie further apart, or the threads had less of their cores.
#define NOISY_SPREAD 0.10
#define NOISY_CPU_SHARE 0.85

typedef struct measuring {
    const planned_model *planned;
    const profile_options *options;
    const peg_model *model;
    const core_moc *moc;
    settings chosen;
    model_profile *profile;
} measuring;

typedef struct series {
    trial_setup setup;
    trial *trial;
    samples wall, cpu;
} series;

static void series_clear(void *data) {
    trial_free(((series *)data)->trial);
}

static void note_error(const measuring *self, const peg_error *error) {
    g_autofree char *message = plan_relative_message(self->planned, error->message);
    if (!self->profile->figures.error)
        self->profile->figures.error = model_profile_add_text(self->profile, message);
}

static GArray *series_list_new(void) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(series));
    g_array_set_clear_func(all, series_clear);
    return all;
}

// Ours from one thread to all, then the peer on one.
static GArray *list_series(const measuring *self, trial_setup setup) {
    GArray *all = series_list_new();
    int jobs = self->options->jobs;
    for (int threads = 1; threads < 2 * jobs; threads *= 2) {
        setup.threads = MIN(threads, jobs);
        g_array_append_vals(all, &(series){.setup = setup}, 1);
    }
    bool draws = setup.engine == ENGINE_NATIVE;
    setup.threads = 1;
    setup.engine = draws ? ENGINE_OSMESA : ENGINE_CORE;
    if (draws ? self->options->with_osmesa : self->moc != NULL)
        g_array_append_vals(all, &(series){.setup = setup}, 1);
    return all;
}

// The series take turns, so that a slow spell of the machine falls on all alike.
static bool take_samples(GArray *all, size_t repeats, double seconds, peg_error *error) {
    for (guint i = 0; i < all->len; i++) {
        series *one = &g_array_index(all, series, i);
        if (!(one->trial = trial_start(&one->setup, seconds, error)))
            return false;
    }
    for (size_t turn = 0; turn < repeats * all->len; turn++) {
        series *one = &g_array_index(all, series, turn % all->len);
        trial_time time;
        if (!trial_sample(one->trial, &time, error))
            return false;
        samples_add(&one->wall, time.wall_ns);
        samples_add(&one->cpu, time.cpu_ns);
    }
    return true;
}

static timing summarise(workload kind, const series *one, const series *first) {
    const trial_setup *setup = &one->setup;
    double median = samples_median(&one->wall);
    double ratio = samples_median(&first->wall) / median;
    bool is_ours = setup->engine == first->setup.engine;
    timing row = {.work = kind,
                  .engine = setup->engine,
                  .threads = setup->threads,
                  .poses = setup->poses->count,
                  .width = setup->shot.width,
                  .height = setup->shot.height,
                  .median_ns = median,
                  .min_ns = samples_quantile(&one->wall, 0),
                  .max_ns = samples_quantile(&one->wall, 1),
                  .cpu_ns = samples_median(&one->cpu),
                  .spread = samples_spread(&one->wall),
                  .p99_ns = NAN,
                  .speedup = is_ours ? ratio : NAN,
                  .times_slower = is_ours ? NAN : 1 / ratio,
                  .baseline_ns = NAN};
    row.noisy = row.spread > NOISY_SPREAD || row.cpu_ns < NOISY_CPU_SHARE * median * row.threads;
    return row;
}

static bool time_engines(const measuring *self, workload kind, const trial_setup *setup,
                         double seconds, peg_error *error) {
    g_autoptr(GArray) all = list_series(self, *setup);
    size_t repeats = self->options->repeats;
    if (!take_samples(all, repeats, seconds / (double)(all->len * repeats), error))
        return false;
    for (guint i = 0; i < all->len; i++) {
        const series *one = &g_array_index(all, series, i);
        timing row = summarise(kind, one, &g_array_index(all, series, 0));
        if (row.threads == 1 && !trial_percentile(one->trial, 0.99, &row.p99_ns, error))
            return false;
        g_array_append_val(self->profile->timings, row);
    }
    return true;
}

static bool time_instruction_sets(const measuring *self, workload kind, trial_setup setup,
                                  double seconds, peg_error *error) {
    peg_poses fewer = *setup.poses;
    fewer.count = kind == WORKLOAD_FRAME ? MIN(fewer.count, SIMD_FRAMES) : fewer.count;
    setup.poses = &fewer;
    setup.threads = 1;
    g_autoptr(GArray) all = series_list_new();
    while ((setup.simd = peg_simd_available(all->len)))
        g_array_append_vals(all, &(series){.setup = setup}, 1);
    size_t repeats = MIN(self->options->repeats, SIMD_REPEATS);
    if (!take_samples(all, repeats, seconds / (double)(all->len * repeats), error))
        return false;
    GArray *sets = self->profile->simd_timings;
    for (guint i = 0; i < all->len; i++) {
        const series *one = &g_array_index(all, series, i);
        if (i == sets->len)
            g_array_append_vals(sets, &(simd_timing){one->setup.simd, NAN, NAN}, 1);
        simd_timing *set = &g_array_index(sets, simd_timing, i);
        *(kind == WORKLOAD_FRAME ? &set->frame_ns : &set->random_ns) = samples_median(&one->cpu);
    }
    return true;
}

static bool prepare_drawing(const measuring *self, trial_setup *setup, peg_error *error) {
    double started = clock_ns(CLOCK_MONOTONIC);
    size_t bytes = 0;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(self->model, i)); i++) {
        if (texture->used && !peg_model_decode_texture(self->model, i, error))
            return false;
        bytes += texture->used ? texture->bytes : 0;
    }
    self->profile->figures.texture_ns = clock_ns(CLOCK_MONOTONIC) - started;
    self->profile->figures.texture_bytes = bytes;
    setup->engine = ENGINE_NATIVE;
    setup->shot = settings_shot(&self->chosen);
    return framing_fit_view(self->model, setup->poses, &self->chosen, &setup->shot.view,
                            &(bool){false}, error) &&
           breakdown_drawing(setup, self->profile, error);
}

static bool measure_workload(const measuring *self, workload kind, peg_error *error) {
    g_auto(peg_poses) poses = {0};
    if (!workload_poses(self->model, kind, &poses, error) ||
        (kind == WORKLOAD_MOTION && !breakdown_playback(self->model, self->profile, error)))
        return false;
    if (poses.count == 0 ||
        (kind == WORKLOAD_FRAME && !peg_model_get_info(self->model)->has_pixels)) {
        self->profile->figures.skipped[kind] = true;
        return true;
    }
    trial_setup setup = {
        .simd = self->options->simd, .model = self->model, .poses = &poses, .moc = self->moc};
    if ((kind == WORKLOAD_RANDOM && !breakdown_deformation(&setup, self->profile, error)) ||
        (kind == WORKLOAD_FRAME && !prepare_drawing(self, &setup, error)))
        return false;
    size_t workloads = 0;
    for (size_t i = 0; i < WORKLOAD_COUNT; i++)
        workloads += self->options->workloads[i];
    double seconds = self->options->seconds / (double)workloads;
    bool compares_sets =
        setup.simd == PEG_SIMD_AUTO && (kind == WORKLOAD_RANDOM || kind == WORKLOAD_FRAME);
    return time_engines(self, kind, &setup, seconds, error) &&
           (!compares_sets || time_instruction_sets(self, kind, setup, seconds / 4, error));
}

static peg_model *load(const planned_model *planned, model_figures *figures, peg_error *error) {
    peg_model *model = NULL;
    samples times = {0};
    for (size_t i = 0; i < LOAD_REPEATS; i++) {
        g_clear_pointer(&model, peg_model_free);
        double started = clock_ns(CLOCK_MONOTONIC);
        if (!(model = plan_load_model(planned, error)))
            return NULL;
        samples_add(&times, clock_ns(CLOCK_MONOTONIC) - started);
    }
    const peg_model_info *info = peg_model_get_info(model);
    figures->is_loaded = true;
    figures->vertices = info->vertex_count;
    figures->drawables = info->drawable_count;
    figures->load_ns = samples_median(&times);
    figures->rig_bytes = info->rig_bytes;
    figures->instance_bytes = info->instance_bytes;
    return model;
}

static model_profile *measure_here(const run_plan *plan, const planned_model *planned,
                                   const profile_options *options) {
    measuring self = {.planned = planned,
                      .options = options,
                      .chosen = plan_settings(plan, planned),
                      .profile = model_profile_create(planned->key)};
    peg_error error;
    g_autoptr(peg_model) model = load(planned, &self.profile->figures, &error);
    bool wants_core = model && options->core;
    g_autoptr(core_moc) moc = wants_core ? core_moc_load(options->core, model, &error) : NULL;
    if (!model || (wants_core && !moc))
        note_error(&self, &error);
    self.model = model;
    self.moc = moc;
    for (workload kind = 0; model && kind < WORKLOAD_COUNT; kind++) {
        if (options->workloads[kind] && !measure_workload(&self, kind, &error))
            note_error(&self, &error);
    }
    return self.profile;
}

typedef struct measuring_apart {
    const run_plan *plan;
    const planned_model *planned;
    const profile_options *options;
    model_profile *result;
    peg_error error;
} measuring_apart;

static GVariant *measure_in_child(void *context, G_GNUC_UNUSED size_t index) {
    const measuring_apart *job = context;
    model_profile *profile = measure_here(job->plan, job->planned, job->options);
    GVariant *packed = model_profile_pack(profile);
    model_profile_free(profile);
    return packed;
}

static void take_result(void *context, G_GNUC_UNUSED size_t index, GVariant *answer,
                        const char *cause) {
    measuring_apart *job = context;
    if (answer) {
        job->result = model_profile_unpack(answer);
        return;
    }
    g_autofree char *words = cubism_core_crash_words(job->options->core, job->planned->key, cause);
    error_set(&job->error, PEG_ERROR_FORMAT, "%s", words);
}

// With Core, all of a model is measured in a child process, so that the two still take turns.
model_profile *measure_model(const run_plan *plan, const planned_model *planned,
                             const profile_options *options) {
    profile_options without_core = *options;
    without_core.core = NULL;
    if (!options->core || cubism_core_other_family(planned->path))
        return measure_here(plan, planned, &without_core);
    measuring_apart job = {.plan = plan, .planned = planned, .options = options};
    children_run(&(child_jobs){1, 1, measure_in_child, take_result, &job}, &job.error);
    if (!job.result) {
        job.result = measure_here(plan, planned, &without_core);
        job.result->figures.error = model_profile_add_text(job.result, job.error.message);
    }
    return job.result;
}
