#include "profile/measure.h"

#include "platform/children.h"
#include "profile/breakdown.h"
#include "profile/samples.h"
#include "profile/trial.h"

#include <math.h>

enum { LOAD_REPEATS = 3 };

// Timings are noisy when their quartiles lie further apart, or the threads had less of their cores.
#define NOISY_SPREAD 0.10
#define NOISY_CPU_SHARE 0.85

typedef struct measuring {
    const planned_model *planned;
    const profile_options *options;
    const peg_model *model;
    const core_moc *moc;
    settings chosen;
    json_object *entry, *measurements;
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
    if (!js_get(self->entry, "error"))
        js_set_text(self->entry, "error", message);
}

// Ours from one thread to all, then the peer on one.
static GArray *list_series(const measuring *self, trial_setup setup) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(series));
    g_array_set_clear_func(all, series_clear);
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
static bool take_samples(const profile_options *options, GArray *all, peg_error *error) {
    size_t workloads = 0;
    for (size_t i = 0; i < WORKLOAD_COUNT; i++)
        workloads += options->workloads[i];
    double seconds = options->seconds / (double)(workloads * all->len * options->repeats);
    for (guint i = 0; i < all->len; i++) {
        series *one = &g_array_index(all, series, i);
        if (!(one->trial = trial_start(&one->setup, seconds, error)))
            return false;
    }
    for (size_t turn = 0; turn < options->repeats * all->len; turn++) {
        series *one = &g_array_index(all, series, turn % all->len);
        trial_time time;
        if (!trial_sample(one->trial, &time, error))
            return false;
        samples_add(&one->wall, time.wall_ns);
        samples_add(&one->cpu, time.cpu_ns);
    }
    return true;
}

static void record(const measuring *self, workload kind, const series *one, const series *first) {
    const trial_setup *setup = &one->setup;
    double median = samples_median(&one->wall);
    double cpu = samples_median(&one->cpu);
    double spread = samples_spread(&one->wall);
    json_object *row = js_append_object(self->measurements);
    js_set_text(row, "model", self->planned->key);
    js_set_text(row, "workload", workload_names[kind]);
    js_set_text(row, "engine", engine_names[setup->engine]);
    js_set_count(row, "threads", (size_t)setup->threads);
    js_set_count(row, "poses", setup->poses->count);
    if (kind == WORKLOAD_FRAME)
        js_set_printf(row, "size", "%dx%d", setup->shot.width, setup->shot.height);
    js_set_float(row, "median_ns", median);
    js_set_float(row, "min_ns", samples_quantile(&one->wall, 0));
    js_set_float(row, "max_ns", samples_quantile(&one->wall, 1));
    js_set_float(row, "cpu_ns", cpu);
    js_set_float(row, "spread", spread);
    js_set_float(row, "per_second", 1e9 / median);
    js_set_float(row, "ns_per_vertex",
                 median / (double)peg_model_get_info(self->model)->vertex_count);
    double ratio = samples_median(&first->wall) / median;
    if (setup->engine == first->setup.engine) {
        js_set_float(row, "speedup", ratio);
        js_set_float(row, "efficiency", ratio / setup->threads);
    } else {
        js_set_float(row, "times_slower", 1 / ratio);
    }
    js_set_flag(row, "noisy",
                spread > NOISY_SPREAD || cpu < NOISY_CPU_SHARE * median * setup->threads);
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
    js_set_float(self->entry, "texture_ns", clock_ns(CLOCK_MONOTONIC) - started);
    js_set_count(self->entry, "texture_bytes", bytes);
    setup->engine = ENGINE_NATIVE;
    setup->shot = settings_shot(&self->chosen);
    return peg_model_fit_view(self->model, (peg_fit)self->chosen.fit, setup->poses->values,
                              setup->poses->count, &setup->shot.view, error) &&
           breakdown_drawing(setup, self->entry, error);
}

static bool measure_workload(const measuring *self, workload kind, peg_error *error) {
    g_auto(pose_list) poses = {0};
    if (!workload_poses(self->model, kind, &poses, error))
        return false;
    if (poses.count == 0 ||
        (kind == WORKLOAD_FRAME && !peg_model_get_info(self->model)->has_pixels)) {
        js_append_printf(js_array_in(self->entry, "skipped"), "%s", workload_names[kind]);
        return true;
    }
    trial_setup setup = {
        .simd = self->options->simd, .model = self->model, .poses = &poses, .moc = self->moc};
    if ((kind == WORKLOAD_RANDOM && !breakdown_deformation(&setup, self->entry, error)) ||
        (kind == WORKLOAD_FRAME && !prepare_drawing(self, &setup, error)))
        return false;
    g_autoptr(GArray) all = list_series(self, setup);
    if (!take_samples(self->options, all, error))
        return false;
    for (guint i = 0; i < all->len; i++)
        record(self, kind, &g_array_index(all, series, i), &g_array_index(all, series, 0));
    return true;
}

static peg_model *load(const planned_model *planned, json_object *entry, peg_error *error) {
    peg_model *model = NULL;
    samples times = {0};
    for (size_t i = 0; i < LOAD_REPEATS; i++) {
        g_clear_pointer(&model, peg_model_free);
        double started = clock_ns(CLOCK_MONOTONIC);
        if (!(model = peg_model_load(planned->loader, planned->path, error)))
            return NULL;
        samples_add(&times, clock_ns(CLOCK_MONOTONIC) - started);
    }
    const peg_model_info *info = peg_model_get_info(model);
    js_set_count(entry, "vertices", info->vertex_count);
    js_set_count(entry, "drawables", info->drawable_count);
    js_set_float(entry, "load_ns", samples_median(&times));
    js_set_count(entry, "rig_bytes", info->rig_bytes);
    js_set_count(entry, "instance_bytes", info->instance_bytes);
    return model;
}

static json_object *measure_here(const plan *whole, const planned_model *planned,
                                 const profile_options *options, json_object *measurements) {
    measuring self = {.planned = planned,
                      .options = options,
                      .chosen = plan_settings(whole, planned),
                      .entry = json_object_new_object(),
                      .measurements = measurements};
    js_set_text(self.entry, "model", planned->key);
    peg_error error;
    g_autoptr(peg_model) model = load(planned, self.entry, &error);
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
    return self.entry;
}

typedef struct measuring_apart {
    const plan *whole;
    const planned_model *planned;
    const profile_options *options;
    json_object *result; // the entry and its measurements
    peg_error error;
} measuring_apart;

static GVariant *measure_in_child(void *context, G_GNUC_UNUSED size_t index) {
    const measuring_apart *job = context;
    g_autoptr(json_object) result = json_object_new_object();
    js_set(
        result, "entry",
        measure_here(job->whole, job->planned, job->options, js_array_in(result, "measurements")));
    return g_variant_new_bytestring(js_line(result));
}

static void take_result(void *context, G_GNUC_UNUSED size_t index, GVariant *answer,
                        const char *cause) {
    measuring_apart *job = context;
    if (answer) {
        job->result = js_parse(g_variant_get_bytestring(answer), job->planned->key, &job->error);
        return;
    }
    g_autofree char *words = cubism_core_crash_words(job->options->core, job->planned->key, cause);
    failure_set(&job->error, PEG_ERROR_FORMAT, "%s", words);
}

// With Core, all of a model is measured in a child process, so that the two still take turns.
json_object *measure_model(const plan *whole, const planned_model *planned,
                           const profile_options *options, json_object *measurements) {
    profile_options without_core = *options;
    without_core.core = NULL;
    if (!options->core || cubism_core_other_family(planned->path))
        return measure_here(whole, planned, &without_core, measurements);
    measuring_apart job = {.whole = whole, .planned = planned, .options = options};
    children_run(&(child_jobs){1, 1, measure_in_child, take_result, &job}, &job.error);
    g_autoptr(json_object) result = job.result;
    if (!result) {
        json_object *entry = measure_here(whole, planned, &without_core, measurements);
        js_set_text(entry, "error", job.error.message);
        return entry;
    }
    const json_object *rows = js_get(result, "measurements");
    for (size_t i = 0; i < js_length(rows); i++)
        json_object_array_add(measurements, json_object_get(js_at(rows, i)));
    return json_object_get(js_get(result, "entry"));
}
