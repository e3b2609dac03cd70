#include "run/memory.h"

#include "check/checks.h"

memory_claim memory_estimate(const peg_model *model, const GPtrArray *cases,
                             peg_renderer_kind renderer) {
    // A frame is held as the target, the image, the golden and a layer or two.
    enum { COPIES_OF_A_FRAME = 5 };
    const peg_model_info *info = peg_model_get_info(model);
    uint64_t frame_bytes = 0;
    for (guint i = 0; i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        if (!test->skip.kind && case_needs(test) & NEEDS_TEXTURES)
            frame_bytes = MAX(frame_bytes,
                              (uint64_t)test->settings.width * (uint64_t)test->settings.height * 4);
    }
    uint64_t texture_bytes = 0;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; frame_bytes > 0 && (texture = peg_model_texture(model, i)); i++)
        texture_bytes += texture->used ? texture->bytes : 0;
    // OpenGL keeps a copy of the textures for each thread.
    return (memory_claim){.shared = info->rig_bytes + texture_bytes,
                          .each_thread = info->instance_bytes,
                          .scratch = COPIES_OF_A_FRAME * frame_bytes +
                                     (renderer == PEG_RENDERER_OSMESA ? texture_bytes : 0)};
}

memory_budget memory_budget_new(uint64_t limit, uint64_t in_use, int threads) {
    return (memory_budget){.limit = limit,
                           .room = limit - MIN(in_use, limit),
                           .threads = threads,
                           .scratch = g_new0(uint64_t, (size_t)threads)};
}

void memory_budget_clear(memory_budget *budget) {
    g_clear_pointer(&budget->scratch, g_free);
}

bool memory_budget_fit(const memory_budget *budget, memory_claim *claim) {
    uint64_t spare = budget->room - MIN(claim->shared, budget->room);
    uint64_t threads = spare / (claim->each_thread + claim->scratch + 1);
    claim->threads = (int)CLAMP(threads, 1, (uint64_t)budget->threads);
    return memory_claim_least(claim) <= budget->limit;
}

static uint64_t own_bytes(const memory_claim *claim) {
    return claim->shared + (uint64_t)claim->threads * claim->each_thread;
}

bool memory_budget_has_room(const memory_budget *budget, const memory_claim *claim) {
    uint64_t total = budget->of_models + own_bytes(claim);
    for (int i = 0; i < budget->threads; i++)
        total += MAX(budget->scratch[i], i < claim->threads ? claim->scratch : 0);
    return total <= budget->room;
}

void memory_budget_admit(memory_budget *budget, const memory_claim *claim) {
    budget->admitted++;
    budget->of_models += own_bytes(claim);
    for (int i = 0; i < claim->threads; i++)
        budget->scratch[i] = MAX(budget->scratch[i], claim->scratch);
}

void memory_budget_release(memory_budget *budget, const memory_claim *claim) {
    g_assert(budget->admitted > 0 && budget->of_models >= own_bytes(claim));
    budget->admitted--;
    budget->of_models -= own_bytes(claim);
}

void memory_budget_forget_scratch(memory_budget *budget) {
    g_assert(budget->admitted == 0);
    memset(budget->scratch, 0, (size_t)budget->threads * sizeof *budget->scratch);
}
