#include "select/orphans.h"

#include "common/digest.h"
#include "common/files.h"
#include "select/moves.h"
#include "store/store.h"

typedef struct stray_search {
    const plan *plan;
    const char *goldens;
    GHashTable *without_goldens; // a folder's digest to the planned_model
    GPtrArray *other_bases;      // folders that another run's keys may start from
    strays found;
} stray_search;

// An unreadable folder or archive is planned like a model, and may hide any below it.
static bool may_be_hidden(const plan *whole, const char *key) {
    g_autofree char *folder = g_strdup(key);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(whole->library, folder))
            return true;
    }
    return g_hash_table_contains(whole->library, ".");
}

// Without a manifest a key depends on the folder that was named, so the goldens may be those of a
// wider run: of a folder above, or of the manifest beside them.
static GPtrArray *list_other_bases(const plan *whole, const char *goldens) {
    GPtrArray *bases = g_ptr_array_new_with_free_func(g_free);
    if (!whole->may_share_goldens || whole->models->len == 0)
        return bases;
    const char *own = ((const planned_model *)whole->models->pdata[0])->base;
    for (const char *folder = own; strlen(folder) > 1; folder = bases->pdata[bases->len - 1])
        g_ptr_array_add(bases, g_path_get_dirname(folder));
    g_autofree char *holder = g_path_get_dirname(goldens);
    if (!g_str_equal(holder, own))
        g_ptr_array_add(bases, g_steal_pointer(&holder));
    return bases;
}

// The folder from which this key still names a model, or NULL.
static const char *find_other_base(const stray_search *search, const char *key) {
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
    stray_search *search = context;
    if (g_hash_table_remove(search->without_goldens, GSIZE_TO_POINTER(fold_text(0, name))))
        return;
    g_autofree char *folder = g_build_filename(search->goldens, name, NULL);
    g_autoptr(json_object) index = golden_read(folder, NULL);
    const char *key = js_text(index, "model");
    g_autofree char *expected = golden_folder_name(key);
    bool is_sound = g_str_equal(expected, name);
    if (!is_sound || !may_be_hidden(search->plan, key))
        g_hash_table_insert(search->found.orphans, g_strdup(name), is_sound ? g_strdup(key) : NULL);
}

// Says whether an orphan is plainly another run's. Where this run has goldens too, and no manifest
// accounts for the others, it may as well be a deleted model with a namesake above.
static gboolean is_of_another_run(void *folder, void *key, void *context) {
    stray_search *search = context;
    const char *base = key ? find_other_base(search, key) : NULL;
    if (!base)
        return FALSE;
    g_autofree char *shown = short_path(base);
    g_autofree char *manifest_path = g_build_filename(base, MANIFEST_NAME, NULL);
    if (g_hash_table_size(search->without_goldens) < search->plan->models->len &&
        !g_file_test(manifest_path, G_FILE_TEST_EXISTS)) {
        g_hash_table_insert(
            search->found.doubts, g_strdup(folder),
            g_strdup_printf(
                "the model is gone, unless these goldens are of a run of \"%s\"; delete "
                "them, or give each run --goldens of its own",
                shown));
        return FALSE;
    }
    if (!search->found.other_base || strcmp(shown, search->found.other_base) < 0) {
        g_free(search->found.other_base);
        search->found.other_base = g_steal_pointer(&shown);
    }
    return TRUE;
}

static int compare_models(const void *first, const void *second) {
    return strcmp(((const planned_model *)first)->key, ((const planned_model *)second)->key);
}

strays strays_find(const plan *whole, const char *goldens) {
    g_autoptr(GHashTable) without_goldens = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) other_bases = list_other_bases(whole, goldens);
    stray_search search = {
        whole,
        goldens,
        without_goldens,
        other_bases,
        {.moves = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
         .orphans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
         .doubts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)}};
    GHashTableIter models;
    g_hash_table_iter_init(&models, whole->library);
    for (void *key, *model; g_hash_table_iter_next(&models, &key, &model);) {
        g_autofree char *name = golden_folder_name(key);
        g_hash_table_insert(without_goldens, GSIZE_TO_POINTER(fold_text(0, name)), model);
    }
    golden_each_folder(goldens, visit_folder, &search);
    g_hash_table_foreach_remove(search.found.orphans, is_of_another_run, &search);
    g_autoptr(GList) newcomers =
        g_list_sort(g_hash_table_get_values(without_goldens), compare_models);
    moves_find(newcomers, goldens, &search.found);
    return search.found;
}

void strays_clear(strays *found) {
    g_clear_pointer(&found->moves, g_hash_table_unref);
    g_clear_pointer(&found->orphans, g_hash_table_unref);
    g_clear_pointer(&found->doubts, g_hash_table_unref);
    g_clear_pointer(&found->other_base, g_free);
}
