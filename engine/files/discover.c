#include "files/discover.h"

#include "files/names.h"
#include "files/path_set.h"
#include "util/error.h"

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
                 {".efp", ROLE_EFFECT},
                 {".bms", ROLE_MESH},
                 {".model3.json", ROLE_MODEL3},
                 {".moc3", ROLE_MOC3},
                 {".cmo3", ROLE_PROJECT},
                 {".model.json", ROLE_CUBISM2_MODEL},
                 {"/model.json", ROLE_CUBISM2_MODEL},
                 {".moc", ROLE_CUBISM2_MOC},
                 {".pk2", ROLE_ARCHIVE},
                 {".zip", ROLE_OTHER_ARCHIVE},
                 {".7z", ROLE_OTHER_ARCHIVE},
                 {".rar", ROLE_OTHER_ARCHIVE},
                 {".tar", ROLE_OTHER_ARCHIVE},
                 {".tar.gz", ROLE_OTHER_ARCHIVE},
                 {".tgz", ROLE_OTHER_ARCHIVE},
                 {".tar.xz", ROLE_OTHER_ARCHIVE},
                 {".lpk", ROLE_OTHER_ARCHIVE},
                 {".wpk", ROLE_OTHER_ARCHIVE},
                 {".unitypackage", ROLE_OTHER_ARCHIVE}};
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
        file_role role = below ? discover_role(name) : ROLE_NONE;
        if ((role == ROLE_JMX || role == ROLE_EFFECT) && !strstr(name, "/._") &&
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
    if (role != ROLE_NONE && role != ROLE_MESH)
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

static void add_new_models(const game_roots *roots, const char *root, const char *scope,
                           const game_layer *patch, game_part part, GPtrArray *found) {
    game_store own = game_store_open(roots->index, root, part);
    g_autofree char *usual = g_build_filename(root, game_part_name(part), NULL);
    g_autoptr(GPtrArray) references = game_store_list(roots->index, &patch->stores[part]);
    for (guint i = 0; i < references->len; i++) {
        const char *reference = references->pdata[i];
        file_span twin;
        if (discover_role(reference) != (part == GAME_DATA ? ROLE_JMX : ROLE_EFFECT) ||
            game_store_find(roots->index, &own, reference, &twin, NULL))
            continue;
        g_autofree char *folded = name_fold(reference);
        g_autofree char *path = g_build_filename(own.folder ? own.folder : usual, folded, NULL);
        g_autofree char *canonical = game_canonical_path(roots, path);
        size_t length = strlen(scope);
        if (strncmp(canonical, scope, length) == 0 && (canonical[length] == '/' || length == 1))
            g_ptr_array_add(found, g_steal_pointer(&path));
    }
}

static void note_root(const game_roots *roots, const char *path, GHashTable *games) {
    game_place place;
    if (game_locate(roots, path, &place) && place.part < GAME_PART_COUNT)
        g_hash_table_add(games, g_strndup(path, MAX(place.root_length - 1, 1)));
}

void discover_patched_files(const game_roots *roots, const char *path, GPtrArray *found) {
    if (roots->patch_count == 0)
        return;
    g_autoptr(GHashTable) games = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (roots->chosen || game_is_root(roots, path))
        g_hash_table_add(games, g_strdup(roots->chosen ? roots->chosen : path));
    bool is_known = g_hash_table_size(games) > 0;
    for (guint i = 0; !is_known && i <= found->len; i++)
        note_root(roots, i < found->len ? found->pdata[i] : path, games);
    g_autofree char *scope = game_canonical_path(roots, path);
    GHashTableIter each;
    g_hash_table_iter_init(&each, games);
    for (void *root; g_hash_table_iter_next(&each, &root, NULL);) {
        for (size_t i = 0; i < roots->patch_count; i++) {
            add_new_models(roots, root, scope, &roots->patches[i], GAME_DATA, found);
            add_new_models(roots, root, scope, &roots->patches[i], GAME_PARTICLES, found);
        }
    }
}
