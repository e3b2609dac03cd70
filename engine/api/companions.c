#include "api/companions.h"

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
    GHashTable *homes;        // every folder with one in it
    GHashTable *stems;        // each one's stem: alone, in its folder, and in the one above
    GHashTable *cubism2;      // each Cubism 2 model file, and its folder
    GHashTable *listed;       // what the model3.json files read; filled on first need
} neighbours;

static bool add_and_free(GHashTable *set, char *path) {
    g_autofree char *owned = path;
    return path_set_add(set, owned);
}

typedef enum stem_place { IN_FOLDER, IN_FOLDER_ABOVE, ANYWHERE } stem_place;

// The path that a file would have there, folded and without `suffix`.
static char *stem_key(const char *path, const char *suffix, stem_place place) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    g_autofree char *name = g_path_get_basename(path);
    name[strlen(name) - strlen(suffix)] = '\0';
    g_autofree char *stem = name_fold(name);
    const char *const folders[] = {folder, above, ""};
    return g_strdup_printf("%u%s/%s", place, folders[place], stem);
}

static void note_model3(neighbours *near, const char *path, const char *suffix) {
    for (stem_place place = IN_FOLDER; place <= ANYWHERE; place++)
        add_and_free(near->stems, stem_key(path, suffix, place));
    g_autofree char *folder = g_path_get_dirname(path);
    path_set_add(near->homes, folder);
    while (path_set_add(near->above_model3, folder)) {
        g_autofree char *inner = folder;
        folder = g_path_get_dirname(inner);
    }
}

static bool head_holds(const char *path, const char *text) {
    g_auto(peg_bytes) head = {0};
    return file_read_head(&(file_span){.path = path}, SNIFFED_BYTES, &head, NULL) &&
           strstr((const char *)head.data, text);
}

// Other software has files called model.json too.
bool companions_is_cubism2(const char *path) {
    return discover_role(path) == ROLE_CUBISM2_MOC ||
           (discover_role(path) == ROLE_CUBISM2_MODEL && head_holds(path, ".moc\""));
}

static void note_cubism2(neighbours *near, const char *path) {
    if (companions_is_cubism2(path)) {
        path_set_add(near->cubism2, path);
        add_and_free(near->cubism2, g_path_get_dirname(path));
    }
}

static void note_listed(neighbours *near, const char *model) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    live2d_family.list_files(model, near->roots, files);
    for (guint i = 0; i < files->len; i++) {
        if (discover_role(files->pdata[i]) == ROLE_MOC3)
            add_and_free(near->listed, peg_path_absolute(files->pdata[i]));
    }
}

static bool is_listed(neighbours *near, const char *path) {
    if (!near->listed) {
        near->listed = path_set_new();
        for (guint i = 0; i < near->paths->len; i++) {
            if (discover_role(near->paths->pdata[i]) == ROLE_MODEL3)
                note_listed(near, near->paths->pdata[i]);
        }
    }
    return path_set_has(near->listed, path);
}

static bool shares_stem(const neighbours *near, const char *path, const char *suffix,
                        stem_place place) {
    g_autofree char *key = stem_key(path, suffix, place);
    return path_set_has(near->stems, key);
}

static bool lies_in_a_home(const neighbours *near, const char *path) {
    g_autofree char *folder = g_strdup(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (path_set_has(near->homes, folder))
            return true;
    }
    return false;
}

// As source/haru_t03.cmo3 is of runtime/haru.model3.json.
static bool is_version_of_export(const neighbours *near, const char *project) {
    g_autofree char *key = stem_key(project, ".cmo3", IN_FOLDER_ABOVE);
    for (char *end = key + strlen(key); *end != '/'; end--) {
        if (!strchr("._- ", *end))
            continue;
        *end = '\0';
        if (path_set_has(near->stems, key))
            return true;
    }
    return false;
}

static bool is_accounted_for(neighbours *near, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    bool has_export = path_set_has(near->above_model3, folder);
    switch (discover_role(path)) {
    case ROLE_MOC3:
        return shares_stem(near, path, ".moc3", IN_FOLDER) || is_listed(near, path);
    case ROLE_PROJECT:
        return has_export || shares_stem(near, path, ".cmo3", ANYWHERE) ||
               lies_in_a_home(near, path) || is_version_of_export(near, path);
    case ROLE_CUBISM2_MODEL:
        return has_export || !path_set_has(near->cubism2, path);
    case ROLE_CUBISM2_MOC:
        return has_export || path_set_has(near->cubism2, folder) ||
               path_set_has(near->cubism2, above);
    default:
        return false;
    }
}

// Live2DViewerEX calls them model0.json, and web widgets model.json or index.json.
static void add_settings_in(neighbours *near, const char *folder, GPtrArray *models) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' || !name_ends_with(name, ".json") ||
            discover_role(name) == ROLE_MODEL3 || !head_holds(path, "\"FileReferences\"") ||
            !head_holds(path, "\"Moc\""))
            continue;
        note_model3(near, path, ".json");
        note_listed(near, path);
        g_ptr_array_add(models, g_steal_pointer(&path));
    }
}

static void add_other_settings(neighbours *near, const char *top, GPtrArray *models) {
    g_autoptr(GHashTable) searched = path_set_new();
    for (guint i = 0; i < near->paths->len; i++) {
        const char *path = near->paths->pdata[i];
        if (discover_role(path) != ROLE_MOC3 || is_accounted_for(near, path))
            continue;
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *above = g_path_get_dirname(folder);
        if (path_set_add(searched, folder))
            add_settings_in(near, folder, models);
        if (!is_listed(near, path) && g_str_has_prefix(above, top) && path_set_add(searched, above))
            add_settings_in(near, above, models);
    }
}

char **companions_leave_out(game_roots *roots, const char *top, GPtrArray *paths) {
    g_autoptr(GHashTable) above_model3 = path_set_new();
    g_autoptr(GHashTable) homes = path_set_new();
    g_autoptr(GHashTable) stems = path_set_new();
    g_autoptr(GHashTable) cubism2 = path_set_new();
    neighbours near = {roots, paths, above_model3, homes, stems, cubism2, NULL};
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (discover_role(path) == ROLE_MODEL3)
            note_model3(&near, path, ".model3.json");
        else if (discover_role(path) == ROLE_CUBISM2_MODEL)
            note_cubism2(&near, path);
    }
    GPtrArray *models = g_ptr_array_new();
    add_other_settings(&near, top, models);
    g_autofree bool *left_out = g_new(bool, paths->len + 1);
    for (guint i = 0; i < paths->len; i++)
        left_out[i] = is_accounted_for(&near, g_ptr_array_index(paths, i));
    for (guint i = 0; i < paths->len; i++) {
        if (!left_out[i])
            g_ptr_array_add(models, g_steal_pointer(&paths->pdata[i]));
    }
    g_ptr_array_sort(models, name_compare_items);
    g_ptr_array_add(models, NULL);
    g_clear_pointer(&near.listed, g_hash_table_unref);
    return (char **)g_ptr_array_free(models, FALSE);
}
