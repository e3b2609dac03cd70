#include "select/filters.h"

#include "plan/cases.h"
#include "result/row.h"
#include "store/index.h"

#include <stdatomic.h>

static bool matches_golden(char *const *glob, const char *key, const char *folder) {
    g_autoptr(golden_index) index = golden_index_read(folder, NULL);
    g_autoptr(GPtrArray) names = index ? golden_index_cases(index) : NULL;
    for (guint i = 0; names && i < names->len; i++) {
        if (case_matches(glob, key, names->pdata[i]))
            return true;
    }
    return !index;
}

static bool matches_case(char *const *glob, const run_plan *plan, const planned_model *planned) {
    g_autoptr(peg_model) model = peg_model_load(planned->loader, planned->path, NULL);
    g_autoptr(GPtrArray) cases = model ? cases_list(plan, planned, model, NULL, NULL) : NULL;
    for (guint i = 0; cases && i < cases->len; i++) {
        if (case_matches(glob, planned->key, ((const test_case *)cases->pdata[i])->name))
            return true;
    }
    return !cases;
}

// The cheapest ways first: most filters are settled without loading a model.
static bool matches_model(char *const *glob, const filter_scope *scope, const run_plan *plan,
                          const planned_model *planned) {
    if (!globs_may_match(glob, planned->key))
        return false;
    if (case_matches(glob, planned->key, LOAD_CASE) || case_matches(glob, planned->key, MOVE_CASE))
        return true;
    g_autofree char *folder =
        scope->goldens ? orphans_locate(scope->orphans, scope->goldens, planned->key) : NULL;
    return (folder && matches_golden(glob, planned->key, folder)) ||
           matches_case(glob, plan, planned);
}

static bool matches_plan(char *const *glob, const filter_scope *scope, const run_plan *plan) {
    atomic_bool found = false;
    guint count = plan ? plan->models->len : 0;
#pragma omp parallel for num_threads(scope->jobs) schedule(dynamic)
    for (guint i = 0; i < count; i++) {
        if (!found && matches_model(glob, scope, plan, plan->models->pdata[i]))
            found = true;
    }
    return found;
}

static bool matches_orphan(char *const *glob, const filter_scope *scope) {
    for (guint i = 0; scope->goldens && i < scope->orphans->orphans->len; i++) {
        const orphan *one = scope->orphans->orphans->pdata[i];
        if (plan_covers(scope->plan, one->key) && globs_may_match(glob, one->key) &&
            matches_golden(glob, one->key, one->folder))
            return true;
    }
    return false;
}

bool filters_check(char *const *filters, const filter_scope *scope, peg_error *error) {
    for (size_t i = 0; filters && filters[i]; i++) {
        char *glob[] = {filters[i], NULL};
        if (!matches_plan(glob, scope, scope->plan) &&
            !matches_plan(glob, scope, scope->other_plan) && !matches_orphan(glob, scope))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "--filter \"%s\" matches no case; a filter is matched against key:case, as "
                        "`pegbar list` prints them",
                        filters[i]);
    }
    return true;
}
