#include "live2d/animation/neighbours.h"

#include "files/names.h"

#include <glib/gstdio.h>
#include <string.h>

#define MODEL_SUFFIX ".model3.json"

// A model may have been saved at the top of a large tree, or among a thousand others.
enum { MAX_DEPTH = 4, MAX_ENTRIES = 20000, MAX_MODELS_READ = 32 };

static const warning_kind SEARCH_CUT_SHORT = {
    "unlisted-search-limit", PEG_NOTE,
    "give the model a folder of its own, or list its motions and expressions in the model3.json"};

typedef struct search {
    GPtrArray *files;
    GPtrArray *siblings;      // models in the same folder, this one included
    GPtrArray *nested_models; // whose folders are theirs
    size_t entry_count;
} search;

static bool is_animation_file(const char *name) {
    return name_ends_with(name, MOTION_SUFFIX) || name_ends_with(name, EXPRESSION_SUFFIX) ||
           name_ends_with(name, PHYSICS_SUFFIX) || name_ends_with(name, POSE_SUFFIX);
}

// Sorted paths. A folder that would pass the limit gives none, so that the result never depends on
// the order of its entries.
static GPtrArray *list_folder(search *found, const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (++found->entry_count > MAX_ENTRIES || strcmp(name, ".pegbar") == 0) {
            g_ptr_array_set_size(paths, 0);
            break;
        }
        if (name[0] != '.' && strcmp(name, "__MACOSX") != 0)
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, name_compare_items);
    return paths;
}

// A link could lead to the same files under other names.
static bool is_real_folder(const char *path) {
    GStatBuf status;
    return g_lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void search_folder(search *found, const char *folder, int depth) {
    g_autoptr(GPtrArray) paths = list_folder(found, folder);
    bool is_taken = false;
    for (guint i = 0; i < paths->len; i++) {
        if (!name_ends_with(paths->pdata[i], MODEL_SUFFIX))
            continue;
        g_ptr_array_add(depth == 0 ? found->siblings : found->nested_models,
                        g_strdup(paths->pdata[i]));
        is_taken = depth > 0;
    }
    for (guint i = 0; i < paths->len && !is_taken; i++) {
        const char *path = paths->pdata[i];
        if (is_animation_file(path))
            g_ptr_array_add(found->files, g_strdup(path));
        else if (depth < MAX_DEPTH && is_real_folder(path))
            search_folder(found, path, depth + 1);
    }
}

static void remove_listed(GPtrArray *files, const model3 *settings) {
    g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(g_free);
    model3_list_files(settings, listed);
    g_autoptr(GHashTable) is_listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < listed->len; i++)
        g_hash_table_add(is_listed, listed->pdata[i]);
    for (guint i = files->len; i-- > 0;) {
        if (g_hash_table_contains(is_listed, files->pdata[i]))
            g_ptr_array_remove_index_fast(files, i);
    }
}

static void remove_listed_by(GPtrArray *files, const GPtrArray *models, const char *own_path) {
    for (guint i = 0; i < models->len && files->len > 0; i++) {
        if (strcmp(models->pdata[i], own_path) == 0)
            continue;
        arena memory = {0};
        model3 settings;
        model3_read(models->pdata[i], &memory, NULL, &settings, NULL);
        remove_listed(files, &settings);
        arena_clear(&memory);
    }
}

// The length of the longest stem in `stems` that the file or its folder is named after, as
// "haru_idle.motion3.json" and "haru/idle.motion3.json" are after "haru". The stems are paths too.
static size_t longest_namesake(const char *path, GHashTable *stems) {
    g_autofree char *start = g_strdup(path);
    for (size_t length = strlen(start); length-- > 0;) {
        bool ends_word = strchr("/._- ", start[length]) != NULL;
        start[length] = '\0';
        if (ends_word && g_hash_table_contains(stems, start))
            return length;
    }
    return 0;
}

static void remove_namesakes_of_others(search *found, const char *own_path, bool keep_unclaimed) {
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->siblings->len; i++) {
        const char *model = found->siblings->pdata[i];
        g_hash_table_add(stems, g_strndup(model, strlen(model) - strlen(MODEL_SUFFIX)));
    }
    for (guint i = found->files->len; i-- > 0;) {
        const char *path = found->files->pdata[i];
        size_t length = longest_namesake(path, stems);
        bool is_ours = length == 0 ? keep_unclaimed
                                   : length + strlen(MODEL_SUFFIX) == strlen(own_path) &&
                                         strncmp(path, own_path, length) == 0;
        if (!is_ours)
            g_ptr_array_remove_index_fast(found->files, i);
    }
}

GPtrArray *neighbours_find(const model3 *settings, warning_list *warnings) {
    g_autoptr(GPtrArray) siblings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) nested_models = g_ptr_array_new_with_free_func(g_free);
    search found = {g_ptr_array_new_with_free_func(g_free), siblings, nested_models, 0};
    g_autofree char *folder = g_path_get_dirname(settings->path);
    search_folder(&found, folder, 0);
    if (found.entry_count > MAX_ENTRIES)
        warnings_add(warnings, &SEARCH_CUT_SHORT,
                     "the search for unlisted motions and expressions stopped at %d files",
                     MAX_ENTRIES);

    remove_listed(found.files, settings);
    bool can_ask_siblings = siblings->len <= MAX_MODELS_READ;
    remove_namesakes_of_others(&found, settings->path, can_ask_siblings);
    if (can_ask_siblings)
        remove_listed_by(found.files, siblings, settings->path);
    if (nested_models->len <= MAX_MODELS_READ)
        remove_listed_by(found.files, nested_models, settings->path);
    g_ptr_array_sort(found.files, name_compare_items);
    return found.files;
}
