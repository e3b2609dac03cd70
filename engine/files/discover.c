#include "files/discover.h"

#include "base/error.h"
#include "files/names.h"
#include "files/path_set.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    const game_roots *roots;
    GPtrArray *found;
    GHashTable *visited; // the real paths of folders
    GQueue links;        // to folders; followed last, so that a folder's own name wins
} search;

file_role discover_role(const char *path) {
    static const struct {
        const char *suffix;
        file_role role;
    } roles[] = {{".bsr", ROLE_JMX},
                 {".cpd", ROLE_JMX},
                 {".model3.json", ROLE_MODEL3},
                 {".moc3", ROLE_MOC3},
                 {".cmo3", ROLE_PROJECT},
                 {".model.json", ROLE_CUBISM2_MODEL},
                 {"/model.json", ROLE_CUBISM2_MODEL},
                 {".moc", ROLE_CUBISM2_MOC},
                 {".pk2", ROLE_ARCHIVE}};
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++) {
        if (name_ends_with(path, roles[i].suffix))
            return roles[i].role;
    }
    return ROLE_NONE;
}

static bool search_archive(search *state, const game_place *place) {
    catalogue *index = state->roots->index;
    GHashTable *files = catalogue_archive(index, place->store.archive, NULL);
    if (!files)
        return false;
    g_autofree char *prefix = name_fold(place->inside);
    size_t length = strlen(prefix);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, files);
    for (void *key; g_hash_table_iter_next(&entries, &key, NULL);) {
        const char *name = key;
        bool below = length == 0 || (strncmp(name, prefix, length) == 0 && name[length] == '/');
        file_span file;
        if (below && discover_role(name) == ROLE_JMX && !strstr(name, "/._") &&
            game_store_find(index, &place->store, name, &file, NULL))
            g_ptr_array_add(state->found, g_strdup(file.path));
    }
    return true;
}

static void add_file(search *state, const char *path) {
    file_role role = discover_role(path);
    game_place place;
    if (role == ROLE_ARCHIVE && game_locate(state->roots, path, &place) && place.store.archive &&
        search_archive(state, &place))
        return;
    if (role != ROLE_NONE)
        g_ptr_array_add(state->found, g_strdup(path));
}

static bool is_passed_over(const char *folder, const char *name) {
    g_autofree char *marker = g_build_filename(folder, ".pegbar", NULL);
    return name[0] == '.' || g_str_equal(name, "__MACOSX") ||
           g_file_test(marker, G_FILE_TEST_IS_REGULAR);
}

// `real` is the folder's path with every link resolved.
static void search_folder(search *state, const char *folder, const char *real) {
    if (!path_set_add(state->visited, real))
        return;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        g_ptr_array_add(state->found, g_strdup(folder));
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, "._"))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_clear_pointer(&entries, g_dir_close);
    g_ptr_array_sort(names, name_compare_items);

    for (guint i = 0; i < names->len; i++) {
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
            add_file(state, path);
        } else if (is_passed_over(path, name)) {
            continue;
        } else if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_queue_push_tail(&state->links, g_steal_pointer(&path));
        } else {
            g_autofree char *real_path = g_build_filename(real, name, NULL);
            search_folder(state, path, real_path);
        }
    }
}

static void search_through_links(search *state, const char *folder) {
    g_autofree char *top = realpath(folder, NULL);
    search_folder(state, folder, top ? top : folder);
    while (!g_queue_is_empty(&state->links)) {
        g_autofree char *link = g_queue_pop_head(&state->links);
        g_autofree char *target = realpath(link, NULL);
        g_autofree char *inside_target = target ? g_build_filename(target, "/", NULL) : NULL;
        // A link to a folder above the search would widen it to all the neighbours.
        if (target && !(top && g_str_has_prefix(top, inside_target)))
            search_folder(state, link, target);
    }
}

bool discover_files(const game_roots *roots, const char *path, GPtrArray *found, peg_error *error) {
    g_autoptr(GHashTable) visited = path_set_new();
    search state = {roots, found, visited, G_QUEUE_INIT};
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        search_through_links(&state, path);
        return true;
    }
    game_place place;
    guint before = found->len;
    if (game_locate(roots, path, &place)) {
        const char *loose = place.store.folder && !place.packed
                                ? catalogue_follow(roots->index, place.store.folder, place.inside)
                                : NULL;
        if (loose && g_file_test(loose, G_FILE_TEST_IS_DIR))
            search_through_links(&state, loose);
        if (place.store.archive && !search_archive(&state, &place))
            g_ptr_array_add(found, g_strdup(place.store.archive));
    }
    if (found->len == before && !g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(error, PEG_ERROR_MISSING, "%s: no such file or folder", path);
    return true;
}
