#include "lint/lint.h"

#include "lint/inspection.h"
#include "lint/unused.h"
#include "platform/machine.h"

// Keeps the decoded textures of the models in hand within a limit, unless one alone exceeds it.
typedef struct memory_gate {
    GMutex lock;
    GCond freed;
    uint64_t limit, in_use;
} memory_gate;

static void gate_enter(memory_gate *gate, uint64_t bytes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&gate->lock);
    while (gate->in_use > 0 && gate->in_use + bytes > gate->limit)
        g_cond_wait(&gate->freed, &gate->lock);
    gate->in_use += bytes;
}

static void gate_leave(memory_gate *gate, uint64_t bytes) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&gate->lock);
    gate->in_use -= bytes;
    g_cond_broadcast(&gate->freed);
}

// Says whether the model loaded.
static bool inspect_model(inspection *self, memory_gate *gate) {
    peg_error error;
    peg_model *model = plan_load_model(self->planned, &error);
    if (!model) {
        inspection_add_error(self, FINDING_MODEL_UNREADABLE, &error);
        return false;
    }
    self->model = model;
    g_autoptr(peg_audit) audit = peg_model_audit(model);
    inspection_add_warnings(self, (warning_source){.model = model});
    inspection_add_warnings(self, (warning_source){.audit = audit});
    inspect_atlases(self);
    inspect_budgets(self);
    uint64_t bytes = model_texture_bytes(model);
    gate_enter(gate, bytes);
    if ((self->instance = peg_instance_create(model, self->simd, &error))) {
        inspect_motion(self);
        inspect_pictures(self);
    } else {
        inspection_add_error(self, FINDING_NOT_CHECKED, &error);
    }
    peg_instance_free(self->instance);
    peg_model_free(model);
    gate_leave(gate, bytes);
    return true;
}

static bool is_silenced(const run_plan *plan, const planned_model *planned, const char *id) {
    bool silenced = lint_rules_silence(&plan->manifest->lint, id);
    for (const GSList *link = planned->suites; link; link = link->next)
        silenced |= lint_rules_silence(&((const suite *)link->data)->lint, id);
    return silenced;
}

static int compare_findings(const void *first, const void *second) {
    const lint_finding *a = first;
    const lint_finding *b = second;
    int order = (int)b->severity - (int)a->severity;
    return order ? order : g_strcmp0(a->id, b->id);
}

// Returns how many there were.
static size_t drop_silenced(const inspection *self) {
    size_t before = self->found->len;
    for (guint i = self->found->len; i-- > 0;) {
        if (is_silenced(self->plan, self->planned, g_array_index(self->found, lint_finding, i).id))
            g_array_remove_index(self->found, i);
    }
    return before - self->found->len;
}

static void set_severities(const inspection *self) {
    for (guint i = 0; i < self->found->len; i++) {
        lint_finding *finding = &g_array_index(self->found, lint_finding, i);
        peg_severity *severity = &finding->severity;
        *severity = lint_rules_severity(&self->plan->manifest->lint, finding->id, *severity);
        for (const GSList *link = self->planned->suites; link; link = link->next)
            *severity =
                lint_rules_severity(&((const suite *)link->data)->lint, finding->id, *severity);
    }
}

static void clear_atlas(void *item) {
    g_free(((atlas_use *)item)->id);
}

static lint_result lint_model(const lint_request *request, size_t index, const file_census *census,
                              memory_gate *gate) {
    const planned_model *planned = request->plan->models->pdata[index];
    lint_result result = {planned->key, findings_new(),
                          .atlases = g_array_new(FALSE, FALSE, sizeof(atlas_use))};
    g_array_set_clear_func(result.atlases, clear_atlas);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    inspection self = {.plan = request->plan,
                       .planned = planned,
                       .simd = request->simd,
                       .found = result.findings,
                       .atlases = result.atlases,
                       .portrait = request->with_portraits ? &result.portrait : NULL,
                       .told = told};
    // A model that does not load may use more than it lets on.
    if (inspect_model(&self, gate))
        census_report_unused(census, index, self.found);
    result.silenced = drop_silenced(&self);
    set_severities(&self);
    g_array_sort(self.found, compare_findings);
    return result;
}

void lint_plan(const lint_request *request) {
    memory_gate gate = {.limit = machine_memory() / 2};
    g_mutex_init(&gate.lock);
    g_cond_init(&gate.freed);
    file_census *census = census_take(request->plan, request->jobs);
#pragma omp parallel for ordered schedule(dynamic) num_threads(request->jobs)
    for (guint i = 0; i < request->plan->models->len; i++) {
        if (!request->chosen[i])
            continue;
        lint_result result = lint_model(request, i, census, &gate);
#pragma omp ordered
        request->listener(request->context, &result);
        g_array_unref(result.findings);
        g_array_unref(result.atlases);
        peg_bytes_free(&result.portrait);
    }
    census_free(census);
    g_cond_clear(&gate.freed);
    g_mutex_clear(&gate.lock);
}
