#include "lint/unused.h"

#include "common/digest.h"
#include "common/families.h"
#include "common/files.h"

enum { MAX_DEPTH = 4 };

// Paths are kept as digests: a library has millions of bytes of them.
struct file_census {
    const run_plan *plan;
    GHashTable *used;
    // A folder to its strongest claim, which is the lowest. With n models in the plan, model i
    // claims its own folder with 1 + i and others with 1 + n + i.
    GHashTable *claims;
};

static void *path_digest(const char *path) {
    return GSIZE_TO_POINTER(hash_text(0, path));
}

static size_t claim_on(const file_census *census, const char *folder) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(census->claims, path_digest(folder)));
}

static void claim(file_census *census, const char *file, size_t strength) {
    g_autofree char *folder = g_path_get_dirname(file);
    size_t held = claim_on(census, folder);
    if (held == 0 || strength < held)
        g_hash_table_insert(census->claims, path_digest(folder), GSIZE_TO_POINTER(strength));
}

// Outside the model's folder and the targets, models that nobody has looked at may use anything.
static bool is_in_reach(const run_plan *plan, const planned_model *model, const char *file) {
    g_autofree char *home = g_path_get_dirname(model->path);
    g_autofree char *folder = g_path_get_dirname(file);
    g_autofree char *key = plan_relative_path(model, folder);
    if (path_is_archive(file))
        return false;
    return path_within(folder, home) || (!path_within(key, "..") && plan_covers(plan, key));
}

static void count_planned(file_census *census, size_t index) {
    const planned_model *model = census->plan->models->pdata[index];
    g_auto(GStrv) files = peg_loader_list_files(model->loader, model->path);
#pragma omp critical(census)
    for (size_t i = 0; files[i]; i++) {
        // A bare rig that was left over does not make the folder its own.
        bool is_model = files[1] && g_str_equal(files[i], model->path);
        g_hash_table_add(census->used, path_digest(files[i]));
        if (is_in_reach(census->plan, model, files[i]))
            claim(census, files[i], 1 + index + (is_model ? 0 : census->plan->models->len));
    }
}

static void count_neighbours(file_census *census, size_t index, GHashTable *planned) {
    const planned_model *model = census->plan->models->pdata[index];
    g_autofree char *home = g_path_get_dirname(model->path);
    bool owns_home = false;
#pragma omp critical(census)
    owns_home = claim_on(census, home) == 1 + index;
    g_auto(GStrv) others = owns_home ? peg_loader_find_models(model->loader, home, NULL) : NULL;
    for (size_t i = 0; others && others[i]; i++) {
        if (g_hash_table_contains(planned, others[i]))
            continue;
        g_auto(GStrv) files = peg_loader_list_files(model->loader, others[i]);
#pragma omp critical(census)
        {
            claim(census, others[i], SIZE_MAX);
            for (size_t j = 0; files[j]; j++)
                g_hash_table_add(census->used, path_digest(files[j]));
        }
    }
}

file_census *census_take(const run_plan *plan, int jobs) {
    file_census *census = g_new(file_census, 1);
    *census = (file_census){plan, g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    g_autoptr(GHashTable) planned = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < plan->models->len; i++)
        g_hash_table_add(planned, (char *)((planned_model *)plan->models->pdata[i])->path);
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (guint i = 0; i < plan->models->len; i++)
        count_planned(census, i);
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (guint i = 0; i < plan->models->len; i++)
        count_neighbours(census, i, planned);
    return census;
}

void census_free(file_census *census) {
    g_hash_table_unref(census->used);
    g_hash_table_unref(census->claims);
    g_free(census);
}

// ".png", or ".motion3.json", since ".json" alone says nothing.
static char *file_type(const char *path) {
    g_autofree char *name = g_ascii_strdown(strrchr(path, '/'), -1);
    size_t stem = strlen(name) - (g_str_has_suffix(name, ".json") ? strlen(".json") : 0);
    const char *dot = g_strrstr_len(name, (gssize)stem, ".");
    return g_strdup(dot ? dot : name);
}

typedef struct folder_search {
    const file_census *census;
    const planned_model *model;
    GHashTable *types;
    GArray *found;
} folder_search;

static void search_folder(const folder_search *search, const char *folder, int depth) {
    g_autofree char *marker = g_build_filename(folder, ".pegbar", NULL);
    if (g_file_test(marker, G_FILE_TEST_EXISTS) ||
        g_str_equal(folder, search->census->plan->manifest->goldens))
        return;
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (name[0] == '.' || g_str_equal(name, "__MACOSX") || claim_on(search->census, path) ||
            g_hash_table_contains(search->census->used, path_digest(path)))
            continue;
        g_autofree char *type = file_type(path);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (depth < MAX_DEPTH && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                search_folder(search, path, depth + 1);
        } else if (g_hash_table_contains(search->types, type)) {
            g_autofree char *shown = relative_path(search->model->base, path);
            finding_add(search->found, FINDING_UNUSED_FILE, "none of these models uses %s", shown);
        }
    }
}

void census_report_unused(const file_census *census, size_t model_index, GArray *found) {
    const GPtrArray *models = census->plan->models;
    const planned_model *model = models->pdata[model_index];
    g_auto(GStrv) files = peg_loader_list_files(model->loader, model->path);
    g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) searched = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; files[i]; i++) {
        if (!path_is_archive(files[i]))
            g_hash_table_add(types, file_type(files[i]));
    }
    for (size_t i = 0; files[i]; i++) {
        g_autofree char *folder = g_path_get_dirname(files[i]);
        size_t held = claim_on(census, folder);
        bool is_ours = held == 1 + model_index || held == 1 + model_index + models->len;
        if (is_ours && g_hash_table_add(searched, path_digest(folder)))
            search_folder(&(folder_search){census, model, types, found}, folder, 0);
    }
}
