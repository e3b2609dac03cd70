// The public loader, and the one place that knows every model family.
#include "api/companions.h"
#include "base/sized.h"
#include "files/discover.h"
#include "files/names.h"
#include "image/texel_memory.h"
#include "jmx/jmx.h"
#include "jmx/load/census.h"
#include "jmx/load/picture.h"
#include "live2d/live2d.h"
#include "simd/kernels.h"
#include "util/error.h"

struct peg_loader {
    game_roots roots;
    peg_simd simd;
    char **patch_paths;
    peg_error *patch_failure; // of the first that cannot be read
    effect_census *census;
    bool is_borrower; // all but its items are another loader's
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

// POSIX keeps exactly two leading slashes, which would give a path a second spelling.
static char *make_absolute(const char *path) {
    g_autofree char *absolute = peg_path_absolute(path);
    return g_strdup(absolute + g_str_has_prefix(absolute, "//"));
}

static char **make_all_absolute(const char *const *paths) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; paths && paths[i]; i++)
        g_ptr_array_add(all, make_absolute(paths[i]));
    g_ptr_array_add(all, NULL);
    return g_memdup2(all->pdata, all->len * sizeof(char *));
}

peg_loader *peg_loader_create_sized(size_t options_size, const peg_loader_options *options) {
    peg_loader_options chosen = {0};
    SIZED_READ(&chosen, options, options_size);
    peg_loader *loader = g_new0(peg_loader, 1);
    loader->roots.index = catalogue_create(chosen.password);
    loader->roots.chosen = chosen.root ? peg_path_absolute(chosen.root) : NULL;
    loader->simd = chosen.simd;
    loader->census = effect_census_create();
    loader->patch_paths = make_all_absolute(chosen.patches);
    loader->roots.patch_count = g_strv_length(loader->patch_paths);
    loader->roots.patches = g_new(game_layer, loader->roots.patch_count + 1);
    for (size_t i = 0; i < loader->roots.patch_count; i++) {
        peg_error failure;
        if (!game_layer_open(loader->roots.index, loader->patch_paths[i], &loader->roots.patches[i],
                             &failure) &&
            !loader->patch_failure)
            loader->patch_failure = g_memdup2(&failure, sizeof failure);
        loader->roots.patches[i].is_patch = true;
    }
    return loader;
}

peg_loader *peg_loader_dress(peg_loader *base, const char *const *items) {
    peg_loader *loader = g_memdup2(base, sizeof *base);
    loader->is_borrower = true;
    loader->roots.worn = items && *items ? make_all_absolute(items) : NULL;
    return loader;
}

void peg_loader_free(peg_loader *loader) {
    if (!loader)
        return;
    if (!loader->is_borrower) {
        texel_memory_trim();
        effect_census_free(loader->census);
        catalogue_free(loader->roots.index);
        g_free(loader->roots.patches);
        g_strfreev(loader->patch_paths);
        g_free(loader->patch_failure);
        g_free(loader->roots.chosen);
    }
    g_strfreev(loader->roots.worn);
    g_free(loader);
}

// Live2D takes whatever is not JMX, and says what it is if it is no model.
static const model_family *family_of(const char *path) {
    return role_is_jmx(discover_role(path)) ? &jmx_family : &live2d_family;
}

static void sort_and_drop_repeats(GPtrArray *paths) {
    g_ptr_array_sort(paths, name_compare_items);
    for (guint i = paths->len; i-- > 1;) {
        if (g_str_equal(g_ptr_array_index(paths, i), g_ptr_array_index(paths, i - 1)))
            g_ptr_array_remove_index_fast(paths, i);
    }
    g_ptr_array_sort(paths, name_compare_items);
}

static void set_aside_unopened(GPtrArray *found, GPtrArray *unopened) {
    for (guint i = found->len; i-- > 0;) {
        if (discover_role(found->pdata[i]) == ROLE_OTHER_ARCHIVE)
            g_ptr_array_add(unopened, g_ptr_array_steal_index_fast(found, i));
    }
    sort_and_drop_repeats(unopened);
}

static char **search(peg_loader *loader, const char *path, GPtrArray *unopened, peg_error *error) {
    g_autofree char *absolute = make_absolute(path);
    file_role role = discover_role(absolute);
    bool is_folder = g_file_test(absolute, G_FILE_TEST_IS_DIR);
    bool is_file = !is_folder && g_file_test(absolute, G_FILE_TEST_EXISTS);
    if (is_file ? role != ROLE_ARCHIVE : !is_folder && role_is_jmx(role)) {
        file_span file = {0};
        bool is_patched = false;
        if (!game_find_model(&loader->roots, absolute, &file, &is_patched, error))
            return NULL;
        if (is_patched)
            return g_strdupv((char *[]){absolute, NULL});
        if (file.archive || g_file_test(file.path, G_FILE_TEST_EXISTS))
            return g_strdupv((char *[]){(char *)file.path, NULL});
    }
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    bool exists = discover_files(&loader->roots, absolute, found, error);
    discover_patched_files(&loader->roots, absolute, found);
    if (!exists && found->len == 0)
        return NULL;
    effect_census_leave_out_played(loader->census, &loader->roots, found);
    set_aside_unopened(found, unopened);
    sort_and_drop_repeats(found);
    return companions_leave_out(&loader->roots, absolute, found);
}

char **peg_loader_search(peg_loader *loader, const char *path, char ***unopened, peg_error *error) {
    GPtrArray *archives = g_ptr_array_new();
    char **models = search(loader, path, archives, error);
    g_ptr_array_add(archives, NULL);
    *unopened = (char **)g_ptr_array_free(archives, FALSE);
    return models;
}

char **peg_loader_find_models(peg_loader *loader, const char *path, peg_error *error) {
    g_auto(GStrv) unopened = NULL;
    return peg_loader_search(loader, path, &unopened, error);
}

const peg_family_info *peg_loader_legacy_family(G_GNUC_UNUSED peg_loader *loader,
                                                const char *model_path) {
    return companions_is_cubism2(model_path) ? &live2d_family.info : NULL;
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

// A patch that does not say what it holds would otherwise change nothing, in silence.
static bool check_fits(const game_root *root, const game_layer *patch, peg_error *error) {
    g_autoptr(GPtrArray) references = game_store_list(root->index, &patch->stores[GAME_DATA]);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < references->len; i++) {
        char *top = name_fold(references->pdata[i]);
        top[strcspn(top, "/")] = '\0';
        bool is_new = g_hash_table_add(tried, top);
        for (game_part part = GAME_DATA; is_new && part < GAME_PART_COUNT; part++) {
            if (game_store_has_folder(root->index, &root->stores[part], top))
                return true;
        }
    }
    return FAIL(error, PEG_ERROR_ARGUMENT,
                "%s: holds no Data, Particles or Media, nor any folder that those of %s have; lay "
                "a patch out as the game is, such as Data/prim/mtrl/x.ddj",
                patch->path, root->path);
}

static bool check_patches_open(const peg_loader *loader, peg_error *error) {
    const peg_error *failure = loader->patch_failure;
    return !failure || FAIL(error, failure->code, "%s", failure->message);
}

bool peg_loader_check_patches(peg_loader *loader, const char *model_path, peg_error *error) {
    g_autofree char *absolute = make_absolute(model_path);
    game_part part = discover_role(absolute) == ROLE_EFFECT ? GAME_PARTICLES : GAME_DATA;
    g_auto(game_root) root = {0};
    bool ok = check_patches_open(loader, error) &&
              game_root_open(&loader->roots, absolute, part, false, &root, error);
    for (size_t i = 0; ok && i < loader->roots.patch_count; i++)
        ok = loader->roots.patches[i].is_labelled ||
             check_fits(&root, &loader->roots.patches[i], error);
    return ok;
}

bool peg_loader_is_patched(peg_loader *loader, const char *model_path) {
    g_autofree char *absolute = make_absolute(model_path);
    return loader->roots.patch_count > 0 && family_of(absolute) == &jmx_family &&
           jmx_is_patched(absolute, &loader->roots);
}

bool peg_loader_is_item(peg_loader *loader, const char *model_path) {
    g_autofree char *absolute = make_absolute(model_path);
    return census_is_item(&loader->roots, absolute);
}

char *peg_loader_resource_folder(peg_loader *loader, const char *model_path) {
    g_autofree char *absolute = make_absolute(model_path);
    g_auto(game_root) root = {0};
    if (!game_root_open(&loader->roots, absolute, GAME_DATA, true, &root, NULL))
        return NULL;
    const game_store *data = &root.stores[GAME_DATA];
    return g_strdup(data->folder ? data->folder : data->archive);
}

bool peg_loader_read_picture(peg_loader *loader, const char *path, peg_image *image,
                             char **description, peg_error *error) {
    g_autofree char *absolute = make_absolute(path);
    return check_patches_open(loader, error) &&
           picture_read(&loader->roots, absolute, image, description, error);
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
    if (!simd_resolve(&simd, error) || !check_is_file(loader, absolute, error) ||
        !check_patches_open(loader, error))
        return NULL;
    if (loader->roots.worn && discover_role(absolute) != ROLE_JMX) {
        error_set(error, PEG_ERROR_ARGUMENT, "%s: cannot wear items; name a .bsr or a .cpd",
                  absolute);
        return NULL;
    }
    return model_create(family_of(absolute), absolute, &loader->roots, simd, error);
}
