#include "api/strays.h"

#include "files/discover.h"
#include "files/names.h"
#include "files/path_set.h"
#include "live2d/live2d.h"

#include <string.h>

enum { SNIFFED_BYTES = 64 << 10 };

// Sets of paths.
typedef struct neighbours {
    game_roots *roots;
    const GPtrArray *paths;
    GHashTable *above_model3; // every folder with a model3.json at any depth
    GHashTable *stems;        // each model3.json's stem in its folder, and in the one above
    GHashTable *cubism2;      // each Cubism 2 model file, and its folder
    GHashTable *listed;       // what the model3.json files read; filled on first need
} neighbours;

static bool add_and_free(GHashTable *set, char *path) {
    g_autofree char *owned = path;
    return path_set_add(set, owned);
}

// The path that a file would have `levels` folders further up, folded and without `suffix`.
static char *stem_key(const char *path, const char *suffix, int levels) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    g_autofree char *name = g_path_get_basename(path);
    name[strlen(name) - strlen(suffix)] = '\0';
    g_autofree char *stem = name_fold(name);
    return g_strdup_printf("%d%s/%s", levels, levels > 0 ? above : folder, stem);
}

static void note_model3(neighbours *near, const char *path) {
    for (int levels = 0; levels < 2; levels++)
        add_and_free(near->stems, stem_key(path, ".model3.json", levels));
    g_autofree char *folder = g_path_get_dirname(path);
    while (path_set_add(near->above_model3, folder)) {
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
}

// Other software has files called model.json too.
static void note_cubism2(neighbours *near, const char *path) {
    g_auto(peg_bytes) head = {0};
    if (file_read_head(&(file_span){.path = path}, SNIFFED_BYTES, &head, NULL) &&
        strstr((const char *)head.data, ".moc\"")) {
        path_set_add(near->cubism2, path);
        add_and_free(near->cubism2, g_path_get_dirname(path));
    }
}

static bool is_listed(neighbours *near, const char *path) {
    if (!near->listed) {
        g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
        near->listed = path_set_new();
        for (guint i = 0; i < near->paths->len; i++) {
            const char *model = g_ptr_array_index(near->paths, i);
            if (discover_role(model) != ROLE_MODEL3)
                continue;
            g_ptr_array_set_size(files, 0);
            live2d_family.list_files(model, near->roots, files);
            for (guint k = 0; k < files->len; k++) {
                const char *file = g_ptr_array_index(files, k);
                if (discover_role(file) == ROLE_MOC3)
                    add_and_free(near->listed, peg_path_absolute(file));
            }
        }
    }
    return path_set_has(near->listed, path);
}

static bool shares_stem(const neighbours *near, const char *path, const char *suffix, int levels) {
    g_autofree char *key = stem_key(path, suffix, levels);
    return path_set_has(near->stems, key);
}

static bool is_accounted_for(neighbours *near, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    bool has_export = path_set_has(near->above_model3, folder);
    switch (discover_role(path)) {
    case ROLE_MOC3:
        return shares_stem(near, path, ".moc3", 0) || is_listed(near, path);
    case ROLE_PROJECT:
        return has_export || shares_stem(near, path, ".cmo3", 1);
    case ROLE_CUBISM2_MODEL:
        return has_export || !path_set_has(near->cubism2, path);
    case ROLE_CUBISM2_MOC:
        return has_export || path_set_has(near->cubism2, folder) ||
               path_set_has(near->cubism2, above);
    default:
        return false;
    }
}

char **strays_leave_out(game_roots *roots, GPtrArray *paths) {
    g_autoptr(GHashTable) above_model3 = path_set_new();
    g_autoptr(GHashTable) stems = path_set_new();
    g_autoptr(GHashTable) cubism2 = path_set_new();
    neighbours near = {roots, paths, above_model3, stems, cubism2, NULL};
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (discover_role(path) == ROLE_MODEL3)
            note_model3(&near, path);
        else if (discover_role(path) == ROLE_CUBISM2_MODEL)
            note_cubism2(&near, path);
    }
    g_autofree bool *left_out = g_new(bool, paths->len + 1);
    for (guint i = 0; i < paths->len; i++)
        left_out[i] = is_accounted_for(&near, g_ptr_array_index(paths, i));
    GPtrArray *models = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        if (!left_out[i])
            g_ptr_array_add(models, g_steal_pointer(&paths->pdata[i]));
    }
    g_ptr_array_add(models, NULL);
    g_clear_pointer(&near.listed, g_hash_table_unref);
    return (char **)g_ptr_array_free(models, FALSE);
}
