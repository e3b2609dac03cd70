#include "run/memory.h"

#include "check/checks.h"

#define MIB ((uint64_t)1 << 20)

// Measured with Mesa 22: the compiler that all copies of OSMesa share, and one copy with its
// shaders.
#define OSMESA_SHARED_BYTES (48 * MIB)
#define OSMESA_THREAD_BYTES (40 * MIB)
#define THREAD_BYTES (1 * MIB)

// A frame is held as the target, the image, the golden and a layer or two.
enum { COPIES_OF_A_FRAME = 5 };

typedef struct case_sizes {
    uint64_t frame, job; // the largest
    uint64_t checks;
} case_sizes;

static case_sizes size_cases(const peg_model_info *info, const GPtrArray *cases) {
    case_sizes sizes = {0};
    for (guint i = 0; i < cases->len; i++) {
        const test_case *test = cases->pdata[i];
        const check_type *type = NULL;
        for (size_t k = 0; !test->skip.kind && (type = case_check_type(test, k)); k++) {
            uint64_t pixels = (uint64_t)test->settings.width * (uint64_t)test->settings.height;
            sizes.frame = MAX(sizes.frame, type->needs & NEEDS_TEXTURES ? 4 * pixels : 0);
            sizes.job = MAX(sizes.job, type->job_bytes ? type->job_bytes(info) : 0);
            sizes.checks++;
        }
    }
    return sizes;
}

// No list that is derived from the rig has more poses than it has keyforms.
static uint64_t pose_bytes(const peg_model_info *info) {
    return info->keyform_count * info->control_count * sizeof(float);
}

// If every case differs, their findings wait for the explanation. That holds the values of both
// sides, the drawables that each object reaches, and the goldens' poses.
static uint64_t failure_bytes(const peg_model_info *info, uint64_t checks) {
    return checks * info->drawable_count * sizeof(drawable_findings) + 3 * info->rig_bytes +
           info->object_count * info->drawable_count + pose_bytes(info);
}

memory_claim memory_estimate(const peg_model *model, const GPtrArray *cases,
                             peg_renderer_kind renderer) {
    const peg_model_info *info = peg_model_get_info(model);
    case_sizes sizes = size_cases(info, cases);
    uint64_t textures = 0;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; sizes.frame > 0 && (texture = peg_model_texture(model, i)); i++)
        textures += texture->used ? texture->bytes : 0;
    // OpenGL keeps a copy of the textures for each thread.
    uint64_t drawing =
        COPIES_OF_A_FRAME * sizes.frame + (renderer == PEG_RENDERER_OSMESA ? textures : 0);
    return (memory_claim){.rig = info->rig_bytes,
                          .least = info->rig_bytes + textures + info->instance_bytes + drawing,
                          .shared = info->rig_bytes + textures + pose_bytes(info) +
                                    failure_bytes(info, sizes.checks),
                          .each_thread = info->instance_bytes,
                          .scratch = drawing + sizes.job};
}

// Threads may keep a third of the room, so that a large model which comes late still fits.
memory_budget memory_budget_new(uint64_t limit, uint64_t in_use, int threads,
                                peg_renderer_kind renderer) {
    bool is_osmesa = renderer == PEG_RENDERER_OSMESA;
    uint64_t each = is_osmesa ? OSMESA_THREAD_BYTES : THREAD_BYTES;
    uint64_t room = limit - MIN(in_use + (is_osmesa ? OSMESA_SHARED_BYTES : 0), limit);
    uint64_t affordable = CLAMP(room / 3 / each, 1, (uint64_t)threads);
    return (memory_budget){.limit = limit,
                           .room = room - MIN(affordable * each, room),
                           .threads = (int)affordable,
                           .scratch = g_new0(uint64_t, affordable)};
}

// Loading holds a rig beside its file, and may take a tenth of the room.
int memory_budget_loaders(const memory_budget *budget) {
    uint64_t each = 2 * (budget->largest_rig ? budget->largest_rig : 16 * MIB);
    return (int)CLAMP(budget->room / 10 / each, 1, (uint64_t)budget->threads);
}

void memory_budget_clear(memory_budget *budget) {
    g_clear_pointer(&budget->scratch, g_free);
}

bool memory_claim_second_model(const memory_budget *budget, memory_claim *claim) {
    bool fits = claim->shared + claim->least + claim->scratch <= budget->room / 2;
    claim->shared += fits ? claim->least : 0;
    return fits;
}

bool memory_budget_fit(const memory_budget *budget, memory_claim *claim) {
    uint64_t spare = budget->room - MIN(claim->shared, budget->room);
    uint64_t threads = spare / (claim->each_thread + claim->scratch + 1);
    claim->threads = (int)CLAMP(threads, 1, (uint64_t)budget->threads);
    return claim->least <= budget->limit;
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
    budget->largest_rig = MAX(budget->largest_rig, claim->rig);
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
