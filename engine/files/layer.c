#include "files/layer.h"

#include <string.h>

// Far more than a game has. It ends a loop of links.
enum { MAX_DEPTH = 16 };

static bool archive_has_folder(GHashTable *files, const char *prefix) {
    GHashTableIter names;
    g_hash_table_iter_init(&names, files);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        if (g_str_has_prefix(name, prefix))
            return true;
    }
    return false;
}

static void find_parts_inside(catalogue *index, GHashTable *packed, game_layer *layer) {
    static const char *const prefixes[GAME_PART_COUNT] = {"data/", "particles/", "media/"};
    for (game_part part = GAME_DATA; part < GAME_PART_COUNT; part++) {
        if (!packed)
            layer->stores[part] = game_store_open(index, layer->path, part);
        else if (archive_has_folder(packed, prefixes[part]))
            layer->stores[part] = (game_store){.archive = layer->path, .prefix = prefixes[part]};
        layer->is_labelled |= game_store_is_present(&layer->stores[part]);
    }
}

bool game_layer_open(catalogue *index, const char *path, game_layer *layer, peg_error *error) {
    *layer = (game_layer){.path = path};
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    GHashTable *packed = is_folder ? NULL : catalogue_archive(index, path, error);
    if (is_folder || packed)
        find_parts_inside(index, packed, layer);
    if (layer->is_labelled)
        return true;
    game_part named = game_part_named(strrchr(path, '/') + 1, !is_folder);
    layer->is_labelled = named < GAME_PART_COUNT;
    for (game_part part = GAME_DATA; part < GAME_PART_COUNT; part++) {
        if (!layer->is_labelled || part == named)
            *(is_folder ? &layer->stores[part].folder : &layer->stores[part].archive) = path;
    }
    return is_folder || packed;
}

static void list_folder(const char *folder, const char *prefix, int depth, GPtrArray *references) {
    g_autoptr(GDir) entries = depth < MAX_DEPTH ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (name[0] == '.' || g_str_equal(name, "__MACOSX"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *below = g_strconcat(prefix, name, "/", NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            list_folder(path, below, depth + 1, references);
        else
            g_ptr_array_add(references, g_strconcat(prefix, name, NULL));
    }
}

GPtrArray *game_store_list(catalogue *index, const game_store *store) {
    GPtrArray *references = g_ptr_array_new_with_free_func(g_free);
    if (store->folder)
        list_folder(store->folder, "", 0, references);
    GHashTable *packed = store->archive ? catalogue_archive(index, store->archive, NULL) : NULL;
    if (!packed)
        return references;
    const char *prefix = store->prefix ? store->prefix : "";
    GHashTableIter names;
    g_hash_table_iter_init(&names, packed);
    for (void *name; g_hash_table_iter_next(&names, &name, NULL);) {
        if (g_str_has_prefix(name, prefix) && !strstr(name, "/._"))
            g_ptr_array_add(references, g_strdup((const char *)name + strlen(prefix)));
    }
    return references;
}

bool game_store_has_folder(catalogue *index, const game_store *store, const char *name) {
    GHashTable *packed = store->archive ? catalogue_archive(index, store->archive, NULL) : NULL;
    g_autofree char *prefix = g_strconcat(store->prefix ? store->prefix : "", name, "/", NULL);
    return (store->folder && catalogue_entry(index, store->folder, name)) ||
           (packed && archive_has_folder(packed, prefix));
}
