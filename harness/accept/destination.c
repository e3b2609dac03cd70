#include "accept/destination.h"

#include "common/files.h"
#include "store/folders.h"

static bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static bool are_one_place(const char *first, const char *second) {
    g_autofree char *a = realpath(first, NULL), *b = realpath(second, NULL);
    g_autofree char *spelled_a = peg_path_absolute(first), *spelled_b = peg_path_absolute(second);
    return a && b ? g_str_equal(a, b) : g_str_equal(spelled_a, spelled_b);
}

static char *goldens_of_manifest(const char *path, peg_error *error) {
    g_autoptr(manifest) file = manifest_read(path, error);
    return file ? g_strdup(file->goldens) : NULL;
}

// The run's goldens, if its output folder still lies in the project that it was written in.
static char *goldens_around(const char *out, const run_header *header) {
    if (g_path_is_absolute(header->goldens))
        return NULL;
    g_autofree char *beside = g_build_filename(out, "..", header->goldens, NULL);
    if (is_folder(beside))
        return short_path(beside);
    g_autofree char *above = header->goldens_named ? NULL : manifest_find(out);
    return above ? goldens_of_manifest(above, NULL) : NULL;
}

static char *find_goldens(const char *nearest, const char *around, const run_header *header,
                          peg_error *error) {
    const char *of_run = header->goldens;
    if (!nearest && around && !is_folder(of_run))
        return g_strdup(around);
    // An absolute path may be that of another machine, or of another copy of the project.
    bool is_here =
        header->goldens_named || !nearest || (!g_path_is_absolute(of_run) && is_folder(of_run));
    g_autofree char *parent = g_path_get_dirname(of_run);
    if (is_here && is_folder(parent))
        return g_strdup(of_run);
    return nearest ? goldens_of_manifest(nearest, error) : g_strdup("goldens");
}

// The run's own, which may have any name, or else the one that these goldens belong to.
static char *find_manifest(const destination *place, const char *nearest) {
    const run_header *header = place->header;
    if (!header->manifest)
        return NULL;
    g_autofree char *goldens = peg_path_absolute(place->goldens);
    for (guint i = 0; i < header->bases->len; i++) {
        g_autofree char *base = g_canonicalize_filename(header->bases->pdata[i], goldens);
        g_autofree char *path = g_build_filename(base, header->manifest, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return nearest ? g_strdup(nearest) : manifest_find(goldens);
}

bool destination_find(destination *place, const char *out, const run_header *header,
                      const char *goldens, peg_error *error) {
    *place = (destination){.header = header};
    g_autofree char *nearest = manifest_find(".");
    g_autofree char *around = goldens ? NULL : goldens_around(out, header);
    place->goldens = goldens ? g_strdup(goldens) : find_goldens(nearest, around, header, error);
    if (!place->goldens)
        return false;
    if (around && !are_one_place(around, place->goldens)) {
        g_autofree char *theirs = short_path(around), *ours = short_path(place->goldens);
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: holds the results of another project, whose goldens are %s and not %s; "
                    "accept them there or, if that is a copy of this project, name --goldens",
                    out, theirs, ours);
    }
    place->manifest_path = find_manifest(place, nearest);
    return true;
}

void destination_clear(destination *place) {
    g_free(place->goldens);
    g_free(place->manifest_path);
    g_clear_pointer(&place->planned, plan_free);
}

// Without a manifest, a key is a path from one of the folders that the run was given.
static run_plan *plan_from_bases(const destination *place, const char *key) {
    g_autofree char *goldens = peg_path_absolute(place->goldens);
    for (guint i = 0; i < place->header->bases->len; i++) {
        g_autofree char *base = g_canonicalize_filename(place->header->bases->pdata[i], goldens);
        g_autofree char *path = g_canonicalize_filename(key, base);
        g_autoptr(run_plan) found = plan_ignoring_manifests((char *[]){(char *)path, NULL},
                                                            &settings_unset, PEG_SIMD_AUTO, NULL);
        if (found && found->models->len == 1)
            return g_steal_pointer(&found);
    }
    return NULL;
}

// `own_plan` receives the plan that the result lies in, unless that is the destination's.
static const planned_model *find_model(destination *place, const char *key, run_plan **own_plan) {
    if (!place->header->manifest) {
        *own_plan = plan_from_bases(place, key);
        return *own_plan ? (*own_plan)->models->pdata[0] : NULL;
    }
    if (!place->planned && place->manifest_path) {
        peg_error ignored;
        place->planned = plan_create((char *[]){place->manifest_path, NULL}, &settings_unset,
                                     PEG_SIMD_AUTO, &ignored);
    }
    return place->planned ? g_hash_table_lookup(place->planned->library, key) : NULL;
}

bool destination_knows_model(destination *place, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    g_autofree char *folder = g_build_filename(place->goldens, name, NULL);
    g_autoptr(run_plan) own_plan = NULL;
    return is_folder(folder) || find_model(place, key, &own_plan);
}

present_model destination_look_up(destination *place, const char *key) {
    present_model present = {0};
    const planned_model *planned = find_model(place, key, &present.own_plan);
    present.exists = planned != NULL;
    peg_error ignored;
    g_autoptr(peg_model) model =
        planned ? peg_model_load(planned->loader, planned->path, &ignored) : NULL;
    if (model)
        present.cases = cases_list(present.own_plan ? present.own_plan : place->planned, planned,
                                   model, NULL, &ignored);
    return present;
}

bool present_model_has_case(const present_model *model, const char *name) {
    for (guint i = 0; model->cases && i < model->cases->len; i++) {
        const test_case *test = model->cases->pdata[i];
        if (g_str_equal(test->name, name))
            return test->skip.kind == SKIP_NONE;
    }
    // One that does not load may have any case.
    return model->exists && !model->cases;
}

void present_model_clear(present_model *model) {
    g_clear_pointer(&model->cases, g_ptr_array_unref);
    g_clear_pointer(&model->own_plan, plan_free);
}
