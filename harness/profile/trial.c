#include "profile/trial.h"

#include "profile/samples.h"

#include <math.h>
#include <stdlib.h>

const char *const engine_names[] = {"pegbar", "core", "native", "osmesa"};

typedef struct worker {
    const trial_setup *setup;
    peg_instance *instance;
    peg_renderer *renderer;
    core_model *core;
    double cpu_ns;
    bool failed;
    peg_error error;
} worker;

struct trial {
    trial_setup setup;
    size_t passes;
    worker workers[];
};

static bool worker_prepare(worker *self) {
    const trial_setup *setup = self->setup;
    if (setup->engine == ENGINE_CORE)
        return (self->core = core_model_create(setup->moc, &self->error)) != NULL;
    self->instance = peg_instance_create(setup->model, setup->simd, &self->error);
    if (!self->instance || setup->engine == ENGINE_PEGBAR)
        return self->instance != NULL;
    self->renderer = peg_renderer_create(setup->engine == ENGINE_OSMESA ? PEG_RENDERER_OSMESA
                                                                        : PEG_RENDERER_NATIVE,
                                         setup->simd, &self->error);
    return self->renderer != NULL;
}

static bool finish_pose(void *context, G_GNUC_UNUSED size_t index,
                        G_GNUC_UNUSED const peg_frame *frame) {
    worker *self = context;
    if (self->renderer &&
        !peg_render(self->renderer, self->instance, &self->setup->shot, &self->error))
        self->failed = true;
    return !self->failed;
}

static void worker_take(worker *self, size_t first, size_t count) {
    const peg_poses *poses = self->setup->poses;
    if (self->core) {
        for (size_t i = 0; i < count; i++)
            core_model_pose(self->core, pose_at(poses, first + i));
    } else if (!peg_instance_pose_batch(self->instance, pose_at(poses, first), count, finish_pose,
                                        self, &self->error)) {
        self->failed = true;
    }
}

static bool check_workers(const trial *self, peg_error *error) {
    for (int i = 0; i < self->setup.threads; i++) {
        const peg_error *cause = &self->workers[i].error;
        if (self->workers[i].failed)
            return FAIL(error, cause->code, "%s", cause->message);
    }
    return true;
}

bool trial_sample(trial *self, trial_time *time, peg_error *error) {
    int threads = self->setup.threads;
    double started = clock_ns(CLOCK_MONOTONIC);
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (int i = 0; i < threads; i++) {
        worker *one = &self->workers[i];
        double before = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        for (size_t pass = 0; pass < self->passes && !one->failed; pass++)
            worker_take(one, 0, self->setup.poses->count);
        one->cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) - before;
    }
    double poses = (double)(self->passes * self->setup.poses->count) * threads;
    *time = (trial_time){.wall_ns = (clock_ns(CLOCK_MONOTONIC) - started) / poses};
    for (int i = 0; i < threads; i++)
        time->cpu_ns += self->workers[i].cpu_ns / poses;
    return check_workers(self, error);
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

bool trial_percentile(trial *self, double fraction, double *ns, peg_error *error) {
    enum { SAMPLES = 3, ENOUGH_POSES = 20000 };
    worker *one = &self->workers[0];
    size_t poses = self->setup.poses->count;
    size_t count = MIN(SAMPLES * self->passes, ENOUGH_POSES / poses + 1) * poses;
    g_autofree double *times = g_new(double, count);
    double before = clock_ns(CLOCK_MONOTONIC);
    for (size_t i = 0; i < count; i++) {
        worker_take(one, i % poses, 1);
        double after = clock_ns(CLOCK_MONOTONIC);
        times[i] = after - before;
        before = after;
    }
    qsort(times, count, sizeof *times, compare_times);
    *ns = times[(size_t)ceil(fraction * (double)count) - 1];
    return check_workers(self, error);
}

trial *trial_start(const trial_setup *setup, double seconds, peg_error *error) {
    int threads = setup->threads;
    g_autoptr(trial) self = g_malloc0(sizeof(trial) + (size_t)threads * sizeof(worker));
    self->setup = *setup;
    self->passes = 1;
    // Each thread allocates its own memory. Its first pose pays for textures and shaders.
#pragma omp parallel for num_threads(threads) schedule(static, 1)
    for (int i = 0; i < threads; i++) {
        worker *one = &self->workers[i];
        one->setup = &self->setup;
        one->failed = !worker_prepare(one);
        if (!one->failed)
            worker_take(one, 0, 1);
    }
    trial_time warm_up;
    if (!trial_sample(self, &warm_up, error))
        return NULL;
    double pass_ns = fmax(warm_up.cpu_ns * (double)setup->poses->count, 1);
    self->passes = (size_t)fmax(round(seconds * 1e9 / pass_ns), 1);
    return g_steal_pointer(&self);
}

void trial_free(trial *self) {
    if (!self)
        return;
    for (int i = 0; i < self->setup.threads; i++) {
        g_clear_pointer(&self->workers[i].renderer, peg_renderer_free);
        g_clear_pointer(&self->workers[i].instance, peg_instance_free);
        g_clear_pointer(&self->workers[i].core, core_model_free);
    }
    g_free(self);
}
