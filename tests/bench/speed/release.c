#include "bench/speed/release.h"

#include "common/failure.h"
#include "profile/samples.h"
#include "support/testing.h"

#include <dlfcn.h>
#include <math.h>

// 1.0 has only the function.
#undef peg_loader_create

#define FUNCTIONS(each)                                                                            \
    each(peg_loader_create) each(peg_loader_free) each(peg_model_load) each(peg_model_free)        \
        each(peg_instance_create) each(peg_instance_free) each(peg_instance_pose_batch)            \
            each(peg_renderer_create) each(peg_renderer_free) each(peg_render)
#define MEMBER(name) __typeof__(name) *(name);
#define LOOK_UP(name) &&(library.name = (__typeof__(name) *)dlsym(handle, #name))

struct release_library {
    FUNCTIONS(MEMBER)
};

struct release_trial {
    const release_library *library;
    trial_setup setup;
    peg_loader *loader;
    peg_model *model;
    peg_instance *instance;
    peg_renderer *renderer;
    size_t passes;
};

const release_library *release_open(const char *path, peg_error *error) {
    static release_library library;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (handle FUNCTIONS(LOOK_UP))
        return &library;
    error_set(error, PEG_ERROR_ARGUMENT, "%s; name the libpegbar.so of pegbar 1.0", dlerror());
    return NULL;
}

static bool finish_pose(void *context, G_GNUC_UNUSED size_t index,
                        G_GNUC_UNUSED const peg_frame *frame) {
    release_trial *self = context;
    if (self->renderer)
        assert_non_null(
            self->library->peg_render(self->renderer, self->instance, &self->setup.shot, NULL));
    return true;
}

static void take_poses(release_trial *self, size_t count) {
    assert_true(self->library->peg_instance_pose_batch(self->instance, self->setup.poses->values,
                                                       count, finish_pose, self, NULL));
}

double release_trial_sample(release_trial *self) {
    double before = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    for (size_t pass = 0; pass < self->passes; pass++)
        take_poses(self, self->setup.poses->count);
    return (clock_ns(CLOCK_THREAD_CPUTIME_ID) - before) /
           (double)(self->passes * self->setup.poses->count);
}

release_trial *release_trial_start(const release_library *library, const char *path,
                                   const trial_setup *setup, double seconds) {
    peg_error error;
    release_trial *self = g_new(release_trial, 1);
    *self = (release_trial){library, *setup, library->peg_loader_create(NULL), .passes = 1};
    assert_ok(self->model = library->peg_model_load(self->loader, path, &error), error);
    assert_ok(self->instance = library->peg_instance_create(self->model, PEG_SIMD_AVX2, &error),
              error);
    if (setup->engine == ENGINE_NATIVE)
        assert_ok(self->renderer =
                      library->peg_renderer_create(PEG_RENDERER_NATIVE, PEG_SIMD_AVX2, &error),
                  error);
    take_poses(self, 1);
    double pass_ns = fmax(release_trial_sample(self) * (double)setup->poses->count, 1);
    self->passes = (size_t)fmax(round(seconds * 1e9 / pass_ns), 1);
    return self;
}

void release_trial_free(release_trial *self) {
    if (!self)
        return;
    self->library->peg_renderer_free(self->renderer);
    self->library->peg_instance_free(self->instance);
    self->library->peg_model_free(self->model);
    self->library->peg_loader_free(self->loader);
    g_free(self);
}
