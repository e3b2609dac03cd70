#include "run/strays.h"

#include "common/digest.h"
#include "common/files.h"
#include "golden/store.h"

uint64_t model_identity(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    uint64_t identity = 0;
    for (size_t i = 0; i < info->control_count; i++)
        identity += fold_text(0, peg_model_control(model, i)->id);
    for (size_t i = 0; i < info->drawable_count; i++)
        identity += fold_text(1, peg_model_drawable(model, i)->id);
    return identity;
}

typedef struct stray_search {
    const plan *plan;
    const char *goldens;
    GHashTable *without_goldens; // a folder's digest to the planned_model
    GHashTable *by_identity;     // "file name/identity" to the folders that have it, in order
    GHashTable *file_names;      // of the strays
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

static void visit_folder(void *context, const char *name) {
    stray_search *search = context;
    if (g_hash_table_remove(search->without_goldens, GSIZE_TO_POINTER(fold_text(0, name))))
        return;
    g_autofree char *folder = g_build_filename(search->goldens, name, NULL);
    g_autoptr(json_object) index = golden_read(folder, NULL);
    const char *key = js_text(index, "model");
    g_autofree char *expected = golden_folder_name(key);
    bool is_sound = g_str_equal(expected, name);
    if (is_sound && may_be_hidden(search->plan, key))
        return;
    g_hash_table_insert(search->found.orphans, g_strdup(name), is_sound ? g_strdup(key) : NULL);
    if (!is_sound)
        return;
    char *file_name = g_path_get_basename(key);
    g_autofree char *signature = g_strjoin("/", file_name, js_text(index, "identity"), NULL);
    g_hash_table_add(search->file_names, file_name);
    if (!g_hash_table_contains(search->by_identity, signature))
        g_hash_table_insert(search->by_identity, g_strdup(signature), g_queue_new());
    g_queue_push_tail(g_hash_table_lookup(search->by_identity, signature), g_strdup(name));
}

static void look_for_old_goldens(stray_search *search, const planned_model *planned) {
    g_autofree char *file_name = g_path_get_basename(planned->key);
    if (!g_hash_table_contains(search->file_names, file_name))
        return;
    g_autoptr(peg_model) model = peg_model_load(planned->loader, planned->path, NULL);
    if (!model)
        return;
    g_autofree char *signature =
        g_strjoin("/", file_name, digest_spelling(model_identity(model)).text, NULL);
    GQueue *candidates = g_hash_table_lookup(search->by_identity, signature);
    g_autofree char *folder = candidates ? g_queue_pop_head(candidates) : NULL;
    if (!folder)
        return;
    g_hash_table_insert(search->found.moves, (char *)planned->key,
                        g_strdup(g_hash_table_lookup(search->found.orphans, folder)));
    g_hash_table_remove(search->found.orphans, folder);
}

static void free_queue(void *queue) {
    g_queue_free_full(queue, g_free);
}

static int compare_models(const void *first, const void *second) {
    return strcmp(((const planned_model *)first)->key, ((const planned_model *)second)->key);
}

strays strays_find(const plan *whole, const char *goldens) {
    g_autoptr(GHashTable) without_goldens = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_identity =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_queue);
    g_autoptr(GHashTable) file_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    stray_search search = {whole,
                           goldens,
                           without_goldens,
                           by_identity,
                           file_names,
                           {g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)}};
    GHashTableIter models;
    g_hash_table_iter_init(&models, whole->library);
    for (void *key, *model; g_hash_table_iter_next(&models, &key, &model);) {
        g_autofree char *name = golden_folder_name(key);
        g_hash_table_insert(without_goldens, GSIZE_TO_POINTER(fold_text(0, name)), model);
    }
    golden_each_folder(goldens, visit_folder, &search);
    g_autoptr(GList) newcomers =
        g_list_sort(g_hash_table_get_values(without_goldens), compare_models);
    for (const GList *link = newcomers; link; link = link->next)
        look_for_old_goldens(&search, link->data);
    return search.found;
}

void strays_clear(strays *found) {
    g_clear_pointer(&found->moves, g_hash_table_unref);
    g_clear_pointer(&found->orphans, g_hash_table_unref);
}
