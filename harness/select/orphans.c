#include "select/orphans.h"

#include "common/digest.h"
#include "common/files.h"
#include "select/moves.h"
#include "store/folders.h"
#include "store/index.h"

typedef struct orphan_search {
    const run_plan *plan;
    const char *goldens;
    GHashTable *without_goldens; // a folder's digest to the planned_model
    GPtrArray *other_bases;      // folders that another run's keys may start from
    GPtrArray *unclaimed;        // orphan
    orphan_goldens found;
} orphan_search;

static void free_orphan(void *item) {
    orphan *self = item;
    g_free(self->key);
    g_free(self->folder);
    g_free(self->other);
    g_free(self);
}

// An unreadable folder or archive is planned like a model, and may hide any below it.
bool model_may_be_hidden(const run_plan *plan, const char *key) {
    g_autofree char *folder = g_strdup(key);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(plan->library, folder))
            return true;
    }
    return g_hash_table_contains(plan->library, ".");
}

// Without a manifest a key depends on the folder that was named, so the goldens may be those of a
// wider run: of a folder above, or of the manifest beside them.
static GPtrArray *list_other_bases(const run_plan *plan, const char *goldens) {
    GPtrArray *bases = g_ptr_array_new_with_free_func(g_free);
    if (!plan->may_share_goldens || plan->models->len == 0)
        return bases;
    const char *own = ((const planned_model *)plan->models->pdata[0])->base;
    for (const char *folder = own; strlen(folder) > 1; folder = bases->pdata[bases->len - 1])
        g_ptr_array_add(bases, g_path_get_dirname(folder));
    g_autofree char *holder = g_path_get_dirname(goldens);
    if (!g_str_equal(holder, own))
        g_ptr_array_add(bases, g_steal_pointer(&holder));
    return bases;
}

// The folder from which this key still names a model, or NULL.
static const char *find_other_base(const orphan_search *search, const char *key) {
    for (guint i = 0; i < search->other_bases->len; i++) {
        const planned_model *any = search->plan->models->pdata[0];
        g_autofree char *path = g_canonicalize_filename(key, search->other_bases->pdata[i]);
        g_auto(GStrv) found = peg_loader_find_models(any->loader, path, NULL);
        if (found && found[0])
            return search->other_bases->pdata[i];
    }
    return NULL;
}

static void visit_folder(void *context, const char *name) {
    orphan_search *search = context;
    if (g_hash_table_remove(search->without_goldens, GSIZE_TO_POINTER(hash_text(0, name))))
        return;
    g_autofree char *folder = g_build_filename(search->goldens, name, NULL);
    g_autoptr(golden_index) index = golden_index_read(folder, NULL);
    g_autofree char *expected = index && index->model ? golden_folder_name(index->model) : NULL;
    const char *key = expected && g_str_equal(expected, name) ? index->model : NULL;
    if (key && model_may_be_hidden(search->plan, key))
        return;
    orphan found = {key ? ORPHAN_GONE : ORPHAN_MISPLACED, g_strdup(key ? key : name),
                    g_steal_pointer(&folder), NULL};
    g_ptr_array_add(search->unclaimed, g_memdup2(&found, sizeof found));
}

// Says whether an orphan is plainly another run's. Where this run has goldens too, and no manifest
// accounts for the others, it may as well be a deleted model with a namesake above.
static bool is_of_another_run(orphan_search *search, orphan *found) {
    const char *base = found->kind == ORPHAN_GONE ? find_other_base(search, found->key) : NULL;
    if (!base)
        return false;
    g_autofree char *shown = short_path(base);
    g_autofree char *manifest_path = g_build_filename(base, MANIFEST_NAME, NULL);
    if (g_hash_table_size(search->without_goldens) < search->plan->models->len &&
        !g_file_test(manifest_path, G_FILE_TEST_EXISTS)) {
        found->kind = ORPHAN_MAY_BE_ANOTHERS;
        found->other = g_steal_pointer(&shown);
        return false;
    }
    if (!search->found.other_base || strcmp(shown, search->found.other_base) < 0) {
        g_free(search->found.other_base);
        search->found.other_base = g_steal_pointer(&shown);
    }
    return true;
}

static int compare_models(const void *first, const void *second) {
    return strcmp((*(const planned_model *const *)first)->key,
                  (*(const planned_model *const *)second)->key);
}

// Takes the orphans in `gone`.
static void settle_moves(orphan_search *search, const GPtrArray *gone) {
    g_autofree former_model *formers = g_new(former_model, gone->len);
    for (guint i = 0; i < gone->len; i++) {
        const orphan *one = gone->pdata[i];
        formers[i] = (former_model){.key = one->key, .golden_folder = one->folder};
    }
    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, search->without_goldens);
    for (void *model; g_hash_table_iter_next(&each, NULL, &model);)
        g_ptr_array_add(newcomers, model);
    g_ptr_array_sort(newcomers, compare_models);
    moves_find(search->plan, formers, gone->len, newcomers);
    for (guint i = 0; i < gone->len; i++) {
        orphan *one = gone->pdata[i];
        if (formers[i].moved_to) {
            g_hash_table_insert(search->found.moves, (char *)formers[i].moved_to->key,
                                g_strdup(one->key));
            free_orphan(one);
            continue;
        }
        if (formers[i].may_be_at) {
            one->kind = ORPHAN_MAY_HAVE_MOVED;
            one->other = g_strdup(formers[i].may_be_at->key);
        }
        g_ptr_array_add(search->found.orphans, one);
    }
}

orphan_goldens orphans_find(const run_plan *plan, const char *goldens) {
    g_autoptr(GHashTable) without_goldens = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) other_bases = list_other_bases(plan, goldens);
    g_autoptr(GPtrArray) unclaimed = g_ptr_array_new();
    orphan_search search = {plan,
                            goldens,
                            without_goldens,
                            other_bases,
                            unclaimed,
                            {.moves = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                             .orphans = g_ptr_array_new_with_free_func(free_orphan)}};
    GHashTableIter models;
    g_hash_table_iter_init(&models, plan->library);
    for (void *key, *model; g_hash_table_iter_next(&models, &key, &model);) {
        g_autofree char *name = golden_folder_name(key);
        g_hash_table_insert(without_goldens, GSIZE_TO_POINTER(hash_text(0, name)), model);
    }
    golden_each_folder(goldens, visit_folder, &search);
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (guint i = 0; i < unclaimed->len; i++) {
        orphan *one = unclaimed->pdata[i];
        if (is_of_another_run(&search, one))
            free_orphan(one);
        else
            g_ptr_array_add(one->kind == ORPHAN_GONE ? gone : search.found.orphans, one);
    }
    settle_moves(&search, gone);
    return search.found;
}

void orphans_clear(orphan_goldens *found) {
    g_clear_pointer(&found->moves, g_hash_table_unref);
    g_clear_pointer(&found->orphans, g_ptr_array_unref);
    g_clear_pointer(&found->other_base, g_free);
}

char *orphans_locate(const orphan_goldens *found, const char *goldens, const char *key) {
    const char *moved_from = g_hash_table_lookup(found->moves, key);
    return golden_folder_path(goldens, moved_from ? moved_from : key);
}
