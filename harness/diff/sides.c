#include "diff/sides.h"

#include "common/families.h"
#include "common/terminal.h"
#include "select/moves.h"
#include "select/orphans.h"

static run_plan *plan_side(const char *name, const settings *overrides, peg_simd simd,
                           peg_error *error) {
    if (g_str_has_suffix(name, ".yaml") || g_str_has_suffix(name, ".yml")) {
        error_set(error, PEG_ERROR_ARGUMENT,
                  "%s: is a manifest; name two models or two folders, with --manifest for its "
                  "tolerances, or give --base",
                  name);
        return NULL;
    }
    g_autoptr(run_plan) side =
        plan_ignoring_manifests((char *[]){(char *)name, NULL}, overrides, simd, error);
    if (side && !plan_check_has_models(side, error)) {
        error_set(error, error->code, "%s: %s", name, error->message);
        return NULL;
    }
    return g_steal_pointer(&side);
}

static const char *first_key(const run_plan *side) {
    return ((const planned_model *)side->models->pdata[0])->key;
}

// A folder's scope is all that lies below it, and a model's is its own key.
static bool names_a_model(const run_plan *side) {
    return !plan_covers(side, "");
}

static peg_model *load_first(const run_plan *side) {
    const planned_model *first = side->models->pdata[0];
    return peg_model_load(first->loader, first->path, NULL);
}

static bool check_same_family(const diff_sides *sides, peg_error *error) {
    g_autoptr(peg_model) before = load_first(sides->old_plan);
    g_autoptr(peg_model) after = load_first(sides->new_plan);
    if (!before || !after ||
        peg_model_get_info(before)->family == peg_model_get_info(after)->family)
        return true;
    return FAIL(error, PEG_ERROR_ARGUMENT,
                "%s and %s: one is %s and the other %s; name two exports of one model",
                sides->old_name, sides->new_name, model_family_name(before),
                model_family_name(after));
}

bool diff_sides_open(const char *old_name, const char *new_name, const settings *overrides,
                     peg_simd simd, diff_sides *sides, peg_error *error) {
    *sides = (diff_sides){.old_name = old_name, .new_name = new_name};
    if (!(sides->old_plan = plan_side(old_name, overrides, simd, error)) ||
        !(sides->new_plan = plan_side(new_name, overrides, simd, error)))
        return false;
    guint old_count = sides->old_plan->models->len;
    guint new_count = sides->new_plan->models->len;
    sides->is_one_pair = old_count == 1 && new_count == 1;
    if (sides->is_one_pair && !check_same_family(sides, error))
        return false;
    if (sides->is_one_pair)
        plan_rename_only_model(sides->old_plan, first_key(sides->new_plan));
    else if (names_a_model(sides->old_plan) || names_a_model(sides->new_plan))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds %u models, but the other side is one; name two models, or "
                    "two folders",
                    old_count > 1 ? old_name : new_name, MAX(old_count, new_count));
    return true;
}

static GHashTable *find_patched_keys(const run_plan *side, int jobs) {
    GHashTable *keys = g_hash_table_new(g_str_hash, g_str_equal);
#pragma omp parallel for schedule(dynamic, 16) num_threads(jobs)
    for (guint i = 0; i < side->models->len; i++) {
        const planned_model *model = side->models->pdata[i];
        if (peg_loader_is_patched(model->loader, model->path)) {
#pragma omp critical(patched_keys)
            g_hash_table_add(keys, (char *)model->key);
        }
    }
    return keys;
}

bool diff_sides_open_patched(const char *name, const settings *overrides, peg_simd simd, int jobs,
                             diff_sides *sides, peg_error *error) {
    g_autofree char *patches = g_strjoinv(" + ", (char **)overrides->patches);
    *sides =
        (diff_sides){.old_name = name, .patched_name = g_strconcat(name, " + ", patches, NULL)};
    sides->new_name = sides->patched_name;
    settings unpatched = *overrides;
    unpatched.patches = NULL;
    if (!(sides->old_plan = plan_side(name, &unpatched, simd, error)) ||
        !(sides->new_plan = plan_side(name, overrides, simd, error)))
        return false;
    guint all = sides->new_plan->models->len;
    g_autoptr(GHashTable) keys = find_patched_keys(sides->new_plan, jobs);
    plan_keep_only(sides->old_plan, keys);
    plan_keep_only(sides->new_plan, keys);
    sides->is_one_pair = all == 1 && sides->old_plan->models->len == 1;
    say_line(stderr, STYLE_PLAIN, "%s touches %u of %u model%s", patches, g_hash_table_size(keys),
             all, plural(all));
    return true;
}

void diff_sides_clear(diff_sides *sides) {
    g_clear_pointer(&sides->patched_name, g_free);
    g_clear_pointer(&sides->old_plan, plan_free);
    g_clear_pointer(&sides->new_plan, plan_free);
    g_clear_pointer(&sides->old_tree, old_tree_free);
    g_clear_pointer(&sides->old_root, g_free);
    g_clear_pointer(&sides->old_patches, g_strfreev);
    g_clear_pointer(&sides->left_out, g_hash_table_unref);
    g_clear_pointer(&sides->notices, g_ptr_array_unref);
}

static bool is_left_out(const diff_sides *sides, const planned_model *model) {
    return sides->left_out && g_hash_table_contains(sides->left_out, model->key);
}

static void add_pair(GArray *pairs, model_pair pair, char *const *filters) {
    if (globs_may_match(filters, model_pair_key(&pair)))
        g_array_append_val(pairs, pair);
}

GArray *diff_sides_pair(const diff_sides *sides, char *const *filters) {
    const run_plan *before = sides->old_plan;
    const run_plan *after = sides->new_plan;
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(model_pair));
    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    for (guint i = 0; i < after->models->len; i++) {
        planned_model *model = after->models->pdata[i];
        const planned_model *old = g_hash_table_lookup(before->library, model->key);
        if (is_left_out(sides, model))
            continue;
        if (old)
            add_pair(pairs, (model_pair){old, model}, filters);
        else
            g_ptr_array_add(newcomers, model);
    }
    g_autofree former_model *formers = g_new(former_model, before->models->len);
    size_t count = 0;
    for (guint i = 0; i < before->models->len; i++) {
        const planned_model *old = before->models->pdata[i];
        if (!g_hash_table_contains(after->library, old->key) && !is_left_out(sides, old) &&
            !model_may_be_hidden(after, old->key))
            formers[count++] = (former_model){.key = old->key, .planned = old};
    }
    moves_find(after, formers, count, newcomers);
    g_autoptr(GHashTable) moved = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        add_pair(pairs, (model_pair){formers[i].planned, formers[i].moved_to}, filters);
        g_hash_table_add(moved, (planned_model *)formers[i].moved_to);
    }
    for (guint i = 0; i < newcomers->len; i++) {
        if (!g_hash_table_contains(moved, newcomers->pdata[i]))
            add_pair(pairs, (model_pair){NULL, newcomers->pdata[i]}, filters);
    }
    return pairs;
}
