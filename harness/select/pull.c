#include "select/pull.h"

#include "common/families.h"
#include "common/files.h"
#include "git/git.h"
#include "git/lfs.h"
#include "select/orphans.h"
#include "select/since.h"
#include "store/folders.h"

#include <stdlib.h>

static bool add_if_pointer(GHashTable *pointers, const char *path) {
    char *real = lfs_is_pointer(path) ? realpath(path, NULL) : NULL;
    if (real)
        g_hash_table_add(pointers, real);
    return real != NULL;
}

static bool add_naming_files(GHashTable *pointers, char *const *files) {
    bool any = false;
    for (size_t i = 0; files[i]; i++)
        any |= path_names_others(files[i]) && add_if_pointer(pointers, files[i]);
    return any;
}

static void add_goldens(GHashTable *pointers, const char *folder) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        add_if_pointer(pointers, path);
    }
}

static void add_models(GHashTable *pointers, const run_plan *plan, const change_list *changes,
                       const char *goldens) {
    for (guint i = 0; i < plan->models->len; i++) {
        const planned_model *model = plan->models->pdata[i];
        g_auto(GStrv) files = plan_model_files(model);
        bool is_wanted = !changes || changes_affect(changes, plan, model);
        // Whether it changed is known only once the files that name its others are here.
        if (!is_wanted || add_naming_files(pointers, files))
            continue;
        for (size_t k = 0; files[k]; k++)
            add_if_pointer(pointers, files[k]);
        g_autofree char *folder = golden_folder_path(goldens, model->key);
        add_goldens(pointers, folder);
    }
}

// A model that moved is compared with the goldens of its old key.
static void add_orphans(GHashTable *pointers, const run_plan *plan, const change_list *changes,
                        const char *goldens) {
    orphan_goldens found = orphans_find(plan, goldens);
    g_autoptr(GList) keys = g_hash_table_get_values(found.moves);
    for (guint i = 0; i < found.orphans->len; i++)
        keys = g_list_prepend(keys, ((orphan *)found.orphans->pdata[i])->key);
    for (const GList *key = keys; key; key = key->next) {
        g_autofree char *folder = golden_folder_path(goldens, key->data);
        if (!changes || changes_affect_key(changes, plan, key->data))
            add_goldens(pointers, folder);
    }
    orphans_clear(&found);
}

// Takes from the set those that lie in the same repository as its first, and fetches them.
static bool pull_from_one_repository(GHashTable *pointers, size_t *count, peg_error *error) {
    g_autoptr(GList) all = g_hash_table_get_keys(pointers);
    const char *first = all->data;
    g_autofree char *top = git_find_top(first, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const GList *each = all; top && each; each = each->next) {
        if (path_within(each->data, top))
            g_ptr_array_add(paths, relative_path(top, each->data));
    }
    if (!top || !lfs_pull(top, paths, error))
        return false;
    if (lfs_is_pointer(first))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: is still a Git LFS pointer after `git lfs pull`; see that it is "
                    "committed, and that .gitattributes gives it filter=lfs",
                    first);
    for (const GList *each = all; each; each = each->next) {
        if (!lfs_is_pointer(each->data))
            *count += (size_t)g_hash_table_remove(pointers, each->data);
    }
    return true;
}

// A file that has come may name further ones, so this plans again until nothing is missing.
bool pull_files(const pull_options *options, size_t *count, peg_error *error) {
    for (size_t before = SIZE_MAX; *count != before;) {
        before = *count;
        g_autoptr(run_plan) plan =
            plan_create(options->targets, options->overrides, PEG_SIMD_AUTO, error);
        g_autoptr(change_list) changes = NULL;
        if (!plan || !plan_check_has_models(plan, error) ||
            !changes_choose(plan, NULL, options->changed_since, &changes, error))
            return false;
        const char *goldens = options->goldens ? options->goldens : plan->manifest->goldens;
        g_autoptr(GHashTable) pointers = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
        add_models(pointers, plan, changes, goldens);
        add_orphans(pointers, plan, changes, goldens);
        while (g_hash_table_size(pointers) > 0) {
            if (!pull_from_one_repository(pointers, count, error))
                return false;
        }
    }
    return true;
}
