#include "select/changes.h"

#include "common/digest.h"
#include "common/families.h"
#include "common/files.h"
#include "git/lfs.h"
#include "select/path_list.h"
#include "store/folders.h"

// Entries are folded, because references may differ from the files in case and normal form.
struct change_list {
    GHashTable *paths;
    GHashTable *tails;   // every ending of each path, in whole names
    GHashTable *folders; // the name of the folder that each lies in
    GHashTable *kinds;   // each path with only the extension of its name, as in "a/*.png"
    // The folders above the paths that are not on disk, and above those of them that a model takes
    // up just for lying beside it.
    GHashTable *lost_any, *lost_companion;
    GHashTable *foreign; // the tails of absolute paths that are not on this machine
    uint64_t digest;
};

static char *folded(const char *path) {
    g_autofree char *normal = text_normalised(path);
    return g_strdelimit(g_utf8_casefold(normal, -1), "\\", '/');
}

static const char *next_tail(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static char *kind_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    return g_strconcat(name == path ? "" : folder, name == path ? "*" : "/*", strrchr(name, '.'),
                       NULL);
}

// Leaves the folder that holds `path`, unless it has none.
static bool go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash && *path;
}

static void add_tails(GHashTable *set, const char *path) {
    for (const char *tail = path; tail; tail = next_tail(tail))
        g_hash_table_add(set, g_strdup(tail));
}

static void add_folders_above(GHashTable *set, const char *path) {
    g_autofree char *folder = g_strdup(path);
    while (go_up(folder))
        g_hash_table_add(set, g_strdup(folder));
}

static void add_lost(change_list *changes, const char *path) {
    add_folders_above(changes->lost_any, path);
    if (path_is_companion(path))
        add_folders_above(changes->lost_companion, path);
    char *unpacked = path_without_archive_suffix(path);
    if (unpacked) {
        add_tails(changes->tails, unpacked);
        g_hash_table_add(changes->paths, unpacked);
    }
}

static char *as_entry(const char *name) {
    g_autofree char *spelled = folded(name);
    g_autofree char *absolute = g_canonicalize_filename(spelled, "/");
    return g_strdup(absolute + 1);
}

static void add_path(change_list *changes, const char *name) {
    char *path = as_entry(name);
    g_autofree char *folder = g_path_get_dirname(path);
    add_tails(changes->tails, path);
    g_hash_table_add(changes->folders, g_path_get_basename(folder));
    g_hash_table_add(changes->kinds, kind_of(path));
    if (!g_file_test(name, G_FILE_TEST_EXISTS)) {
        add_lost(changes, path);
        if (g_path_is_absolute(name) || (g_ascii_isalpha(name[0]) && name[1] == ':'))
            add_tails(changes->foreign, path);
    }
    g_hash_table_add(changes->paths, path);
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

change_list *changes_of_paths(const path_list *list) {
    change_list *changes = g_new(change_list, 1);
    *changes = (change_list){new_set(), new_set(), new_set(), new_set(),
                             new_set(), new_set(), new_set(), 1};
    for (guint i = 0; i < list->lines->len; i++) {
        g_autofree char *path = as_entry(list->lines->pdata[i]);
        changes->digest += hash_text(0, path);
        add_path(changes, list->lines->pdata[i]);
    }
    for (guint i = 0; i < list->parts->len; i++)
        add_path(changes, list->parts->pdata[i]);
    return changes;
}

change_list *changes_read(const char *path, peg_error *error) {
    g_auto(path_list) list = {0};
    if (!path_list_read(path, &list, error))
        return NULL;
    change_list *changes = changes_of_paths(&list);
    // Whoever names a model's own file in place of a list means that it changed.
    if (list.lines->len > 0 && !g_str_equal(path, "-")) {
        g_autofree char *absolute = peg_path_absolute(path);
        g_hash_table_add(changes->paths, as_entry(absolute));
    }
    return changes;
}

void changes_free(change_list *changes) {
    g_hash_table_unref(changes->paths);
    g_hash_table_unref(changes->tails);
    g_hash_table_unref(changes->folders);
    g_hash_table_unref(changes->kinds);
    g_hash_table_unref(changes->lost_any);
    g_hash_table_unref(changes->lost_companion);
    g_hash_table_unref(changes->foreign);
    g_free(changes);
}

uint64_t changes_digest(const change_list *changes) {
    return changes->digest;
}

void changes_set_digest(change_list *changes, uint64_t digest) {
    changes->digest = digest;
}

// Git names files from the top of its tree, wherever it is run, so an entry matches any path that
// ends in it.
static bool has_tail_of(GHashTable *entries, const char *path) {
    for (const char *tail = path; tail; tail = next_tail(tail)) {
        if (g_hash_table_contains(entries, tail))
            return true;
    }
    return false;
}

// An entry may be a folder: that is how Git lists a submodule.
static bool changes_include(const change_list *changes, const char *path) {
    g_autofree char *name = folded(path);
    while (!has_tail_of(changes->paths, name)) {
        if (!go_up(name))
            return false;
    }
    return true;
}

static bool changed_goldens_or_manifest(const change_list *changes, const run_plan *plan,
                                        const char *key) {
    g_autofree char *golden_folder = golden_folder_name(key);
    g_autofree char *leaf = g_path_get_basename(golden_folder);
    g_autofree char *folded_leaf = folded(leaf);
    g_autofree char *manifest_path =
        plan->manifest->name ? peg_path_absolute(plan->manifest->name) : NULL;
    return g_hash_table_contains(changes->folders, folded_leaf) ||
           (manifest_path && changes_include(changes, manifest_path));
}

bool changes_affect_key(const change_list *changes, const run_plan *plan, const char *key) {
    g_autofree char *name = folded(key);
    while (!g_hash_table_contains(changes->tails, name)) {
        if (!go_up(name))
            return changed_goldens_or_manifest(changes, plan, key);
    }
    return true;
}

// Of a renamed file Git lists only the new name, which keeps the old one's folder or its file name.
static bool may_be_renamed(const change_list *changes, const char *path, const char *name) {
    g_autofree char *kind = kind_of(name);
    return (has_tail_of(changes->kinds, kind) ||
            g_hash_table_contains(changes->tails, strrchr(name, '/') + 1)) &&
           !g_file_test(path, G_FILE_TEST_EXISTS);
}

// A list from another machine has the project in another place, so only the path within it counts.
static bool is_listed_elsewhere(const change_list *changes, const planned_model *model,
                                const char *path) {
    if (g_hash_table_size(changes->foreign) == 0)
        return false;
    g_autofree char *within = plan_relative_path(model, path);
    g_autofree char *name = folded(within);
    return g_hash_table_contains(changes->foreign, name);
}

static bool changes_affect_file(const change_list *changes, const planned_model *model,
                                const char *path) {
    g_autofree char *name = folded(path);
    g_autofree char *overrides = path_without_archive_suffix(name);
    return changes_include(changes, path) || may_be_renamed(changes, path, name) ||
           is_listed_elsewhere(changes, model, path) ||
           (overrides && has_tail_of(changes->lost_any, overrides)) ||
           (path_names_others(path) && lfs_is_pointer(path));
}

bool changes_affect(const change_list *changes, const run_plan *plan, const planned_model *model) {
    if (g_hash_table_size(changes->paths) == 0)
        return false;
    g_auto(GStrv) files = plan_model_files(model);
    for (size_t i = 0; files[i]; i++) {
        if (changes_affect_file(changes, model, files[i]))
            return true;
    }
    // Once deleted, a companion is not among the model's files.
    g_autofree char *folder = g_path_get_dirname(model->path);
    g_autofree char *name = folded(folder);
    return has_tail_of(changes->lost_companion, name) ||
           changed_goldens_or_manifest(changes, plan, model->key);
}
