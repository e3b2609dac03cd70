// The public loader, and the one place that knows every model family.
#include "api/strays.h"
#include "base/error.h"
#include "base/sized.h"
#include "files/discover.h"
#include "files/names.h"
#include "image/texel_memory.h"
#include "jmx/jmx.h"
#include "live2d/live2d.h"
#include "simd/kernels.h"

struct peg_loader {
    game_roots roots;
    peg_simd simd;
};

static const model_family *const families[] = {
    [PEG_LIVE2D] = &live2d_family, [PEG_JMX] = &jmx_family};

const peg_family_info *peg_family_get_info(size_t family) {
    return family < G_N_ELEMENTS(families) ? &families[family]->info : NULL;
}

const peg_pose_option *peg_family_pose_option(size_t family, size_t index) {
    bool exists = family < G_N_ELEMENTS(families) && index < families[family]->pose_option_count;
    return exists ? &families[family]->pose_options[index] : NULL;
}

peg_loader *peg_loader_create_sized(size_t options_size, const peg_loader_options *options) {
    peg_loader_options chosen = {0};
    SIZED_READ(&chosen, options, options_size);
    peg_loader *loader = g_new0(peg_loader, 1);
    loader->roots.index = catalogue_create(chosen.password);
    loader->roots.chosen = chosen.root ? peg_path_absolute(chosen.root) : NULL;
    loader->simd = chosen.simd;
    return loader;
}

void peg_loader_free(peg_loader *loader) {
    if (!loader)
        return;
    texel_memory_trim();
    catalogue_free(loader->roots.index);
    g_free(loader->roots.chosen);
    g_free(loader);
}

// Live2D takes whatever is not JMX, and says what it is if it is no model.
static const model_family *family_of(const char *path) {
    return discover_role(path) == ROLE_JMX ? &jmx_family : &live2d_family;
}

// POSIX keeps exactly two leading slashes, which would give a path a second spelling.
static char *make_absolute(const char *path) {
    g_autofree char *absolute = peg_path_absolute(path);
    return g_strdup(absolute + g_str_has_prefix(absolute, "//"));
}

static void sort_and_drop_repeats(GPtrArray *paths) {
    g_ptr_array_sort(paths, name_compare_items);
    for (guint i = paths->len; i-- > 1;) {
        if (g_str_equal(g_ptr_array_index(paths, i), g_ptr_array_index(paths, i - 1)))
            g_ptr_array_remove_index_fast(paths, i);
    }
    g_ptr_array_sort(paths, name_compare_items);
}

char **peg_loader_find_models(peg_loader *loader, const char *path, peg_error *error) {
    g_autofree char *absolute = make_absolute(path);
    file_role role = discover_role(absolute);
    bool is_folder = g_file_test(absolute, G_FILE_TEST_IS_DIR);
    bool is_file = !is_folder && g_file_test(absolute, G_FILE_TEST_EXISTS);
    if (is_file ? role != ROLE_ARCHIVE : !is_folder && role == ROLE_JMX) {
        file_span file = {0};
        if (!game_find_model(&loader->roots, absolute, &file, error))
            return NULL;
        if (file.archive || g_file_test(file.path, G_FILE_TEST_EXISTS))
            return g_strdupv((char *[]){(char *)file.path, NULL});
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if (!discover_files(&loader->roots, absolute, found, error))
        return NULL;
    sort_and_drop_repeats(found);
    return strays_leave_out(&loader->roots, found);
}

char *peg_loader_canonical_path(peg_loader *loader, const char *path) {
    g_autofree char *absolute = make_absolute(path);
    return game_canonical_path(&loader->roots, absolute);
}

char **peg_loader_list_files(peg_loader *loader, const char *model_path) {
    g_autofree char *absolute = make_absolute(model_path);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    family_of(absolute)->list_files(absolute, &loader->roots, paths);
    if (paths->len == 0)
        g_ptr_array_add(paths, g_strdup(absolute));
    sort_and_drop_repeats(paths);
    g_ptr_array_add(paths, NULL);
    return (char **)g_ptr_array_free(paths, FALSE);
}

// A search lists the folders and archives that it could not read, and this says why.
static bool check_is_file(peg_loader *loader, const char *path, peg_error *error) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(GDir) folder = g_dir_open(path, 0, &failure);
        if (!folder)
            return FAIL(error, PEG_ERROR_IO, "%s: cannot be searched: %s", path, failure->message);
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s: is a folder; name a model in it", path);
    }
    if (discover_role(path) != ROLE_ARCHIVE)
        return true;
    if (catalogue_archive(loader->roots.index, path, error))
        error_set(error, PEG_ERROR_ARGUMENT,
                  "%s: is an archive; name a model in it, such as Data.pk2/res/x.bsr", path);
    return false;
}

peg_model *peg_model_load(peg_loader *loader, const char *path, peg_error *error) {
    g_autofree char *absolute = make_absolute(path);
    peg_simd simd = loader->simd;
    if (!simd_resolve(&simd, error) || !check_is_file(loader, absolute, error))
        return NULL;
    return model_create(family_of(absolute), absolute, &loader->roots, simd, error);
}
