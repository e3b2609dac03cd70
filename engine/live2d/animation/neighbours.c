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

// What lies in and below one folder.
typedef struct search {
    GPtrArray *files;
    GHashTable *by_namesake;  // a model's path less its suffix, or "", to the files named after it
    GPtrArray *siblings;      // models in the same folder, this one included
    GPtrArray *nested_models; // whose folders are theirs
    size_t entry_count;
    bool is_crowded; // with too many models to ask each what it lists; `siblings` is then empty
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

static char *stem_of(const char *model_path) {
    size_t suffix = name_ends_with(model_path, MODEL_SUFFIX) ? strlen(MODEL_SUFFIX) : 0;
    return g_strndup(model_path, strlen(model_path) - suffix);
}

static void free_search(void *item) {
    search *found = item;
    g_hash_table_unref(found->by_namesake);
    g_ptr_array_unref(found->files);
    g_ptr_array_unref(found->siblings);
    g_ptr_array_unref(found->nested_models);
    g_free(found);
}

static search *search_around(const char *folder) {
    search *found = g_new0(search, 1);
    found->files = g_ptr_array_new_with_free_func(g_free);
    found->siblings = g_ptr_array_new_with_free_func(g_free);
    found->nested_models = g_ptr_array_new_with_free_func(g_free);
    found->by_namesake =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    search_folder(found, folder, 0);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < found->siblings->len; i++)
        g_hash_table_add(stems, stem_of(found->siblings->pdata[i]));
    for (guint i = 0; i < found->files->len; i++) {
        char *path = found->files->pdata[i];
        g_autofree char *stem = g_strndup(path, longest_namesake(path, stems));
        if (!g_hash_table_contains(found->by_namesake, stem))
            g_hash_table_insert(found->by_namesake, g_strdup(stem), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(found->by_namesake, stem), path);
    }
    found->is_crowded = found->siblings->len > MAX_MODELS_READ;
    if (found->is_crowded)
        g_ptr_array_set_size(found->siblings, 0);
    return found;
}

static void add_namesakes(GPtrArray *files, const search *found, const char *stem) {
    const GPtrArray *namesakes = g_hash_table_lookup(found->by_namesake, stem);
    for (guint i = 0; namesakes && i < namesakes->len; i++)
        g_ptr_array_add(files, g_strdup(namesakes->pdata[i]));
}

GPtrArray *neighbours_find(const model3 *settings, catalogue *index, warning_list *warnings) {
    g_autofree char *folder = g_path_get_dirname(settings->path);
    const search *found = catalogue_recall(index, folder);
    search *own = NULL;
    if (!found) {
        found = own = search_around(folder);
        // Searching a crowded folder for each of its models would take the square of their number.
        if (own->is_crowded)
            found = catalogue_keep(index, folder, g_steal_pointer(&own), free_search);
    }
    if (found->entry_count > MAX_ENTRIES)
        warnings_add(warnings, &SEARCH_CUT_SHORT,
                     "the search for unlisted motions and expressions stopped at %d files",
                     MAX_ENTRIES);

    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *stem = stem_of(settings->path);
    add_namesakes(files, found, stem);
    if (!found->is_crowded)
        add_namesakes(files, found, "");
    remove_listed(files, settings);
    remove_listed_by(files, found->siblings, settings->path);
    if (found->nested_models->len <= MAX_MODELS_READ)
        remove_listed_by(files, found->nested_models, settings->path);
    g_clear_pointer(&own, free_search);
    g_ptr_array_sort(files, name_compare_items);
    return files;
}
