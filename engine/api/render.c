// Joins models to renderers.
#include "base/error.h"
#include "model/view.h"
#include "osmesa/osmesa.h"
#include "raster/native.h"
#include "simd/kernels.h"

struct peg_renderer {
    const draw_backend *backend;
    void *state;
};

static const draw_backend *const backends[] = {
    [PEG_RENDERER_NATIVE] = &native_backend,
    [PEG_RENDERER_OSMESA] = &osmesa_backend,
};

peg_renderer *peg_renderer_create(peg_renderer_kind kind, peg_simd simd, peg_error *error) {
    if ((size_t)kind >= G_N_ELEMENTS(backends)) {
        error_set(error, PEG_ERROR_ARGUMENT, "there is no renderer of kind %d", (int)kind);
        return NULL;
    }
    if (!simd_resolve(&simd, error))
        return NULL;
    peg_renderer renderer = {backends[kind], backends[kind]->create(simd, error)};
    return renderer.state ? g_memdup2(&renderer, sizeof renderer) : NULL;
}

void peg_renderer_free(peg_renderer *renderer) {
    if (renderer)
        renderer->backend->destroy(renderer->state);
    g_free(renderer);
}

const char *peg_renderer_version(const peg_renderer *renderer) {
    return renderer->backend->version(renderer->state);
}

// Renderers know nothing of files, so the model's is added here.
static void blame_model(const peg_instance *instance, peg_error *error) {
    if (error)
        error_set(error, error->code, "%s: %s", instance->model->info.rig_path, error->message);
}

const peg_image *peg_render(peg_renderer *renderer, peg_instance *instance, const peg_shot *shot,
                            peg_error *error) {
    draw_list list;
    if (!view_build_draw_list(instance, shot, &list, error))
        return NULL;
    const peg_image *image = renderer->backend->draw(renderer->state, &list, error);
    if (!image)
        blame_model(instance, error);
    return image;
}

bool peg_count_drawing(peg_instance *instance, const peg_shot *shot, peg_draw_counts *counts,
                       peg_error *error) {
    draw_list list;
    if (!view_build_draw_list(instance, shot, &list, error))
        return false;
    bool ok = native_count(&list, counts, error);
    if (!ok)
        blame_model(instance, error);
    return ok;
}
