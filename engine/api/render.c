// Joins models to renderers.
#include "model/view.h"
#include "osmesa/osmesa.h"
#include "raster/native.h"
#include "simd/kernels.h"
#include "util/error.h"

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

typedef struct stacked {
    int32_t order;
    uint32_t drawable;
} stacked;

static int compare_stacked(const void *first, const void *second) {
    const stacked *a = first, *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->drawable > b->drawable) - (a->drawable < b->drawable);
}

// Families count on render orders that run from 0 without a gap or a tie.
static peg_state *renumber_states(const peg_state *states, size_t count) {
    g_autofree stacked *stack = g_new(stacked, count + 1);
    for (uint32_t i = 0; i < count; i++)
        stack[i] = (stacked){states[i].render_order, i};
    qsort(stack, count, sizeof *stack, compare_stacked);
    peg_state *renumbered = g_new(peg_state, count + 1);
    for (size_t i = 0; i < count; i++) {
        renumbered[stack[i].drawable] = states[stack[i].drawable];
        renumbered[stack[i].drawable].render_order = (int32_t)i;
    }
    return renumbered;
}

const peg_image *peg_render_frame(peg_renderer *renderer, peg_instance *instance,
                                  const peg_frame *frame, const peg_shot *shot, peg_error *error) {
    g_autofree peg_state *states =
        renumber_states(frame->states, instance->model->info.drawable_count);
    peg_frame own = instance->frame;
    instance->frame = (peg_frame){frame->vertices, states};
    const peg_image *image = peg_render(renderer, instance, shot, error);
    instance->frame = own;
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
