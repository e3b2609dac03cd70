#include "plan/plan.h"

#include "common/digest.h"
#include "common/families.h"
#include "common/files.h"
#include "manifest/path_pattern.h"
#include "plan/outfits.h"
#include "plan/unchecked.h"

static void free_model(void *item) {
    planned_model *model = item;
    if (model->outfit)
        peg_loader_free(model->loader);
    g_strfreev(model->outfit);
    g_slist_free(model->specs);
    g_slist_free(model->suites);
    g_free(model->own_settings);
    g_free(model);
}

static run_plan *plan_new(manifest *file, const settings *overrides) {
    run_plan *plan = g_new(run_plan, 1);
    *plan = (run_plan){.manifest = file,
                       .overrides = *overrides,
                       .models = g_ptr_array_new(),
                       .library = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_model),
                       .scopes = g_ptr_array_new_with_free_func(g_free),
                       .notices = g_ptr_array_new_with_free_func(g_free),
                       .unopened = g_ptr_array_new_with_free_func(g_free),
                       .loaders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)peg_loader_free),
                       .checked = g_hash_table_new(NULL, NULL),
                       .texts = g_string_chunk_new(4096)};
    return plan;
}

void plan_free(run_plan *plan) {
    g_ptr_array_unref(plan->models);
    g_hash_table_unref(plan->library);
    g_ptr_array_unref(plan->scopes);
    g_ptr_array_unref(plan->notices);
    g_ptr_array_unref(plan->unopened);
    g_hash_table_unref(plan->loaders);
    g_hash_table_unref(plan->checked);
    g_string_chunk_free(plan->texts);
    manifest_free(plan->manifest);
    g_free(plan);
}

// Suites with the same root, patches and password share a loader, so that a root is indexed once.
static peg_loader *loader_for(run_plan *plan, const suite *source, peg_simd simd) {
    const settings *given = &plan->overrides;
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_ptr_array_extend(patches, source->patches, NULL, NULL);
    for (size_t i = 0; given->patches && given->patches[i]; i++)
        g_ptr_array_add(patches, given->patches[i]);
    g_ptr_array_add(patches, NULL);
    peg_loader_options options = {given->root ? given->root : source->root,
                                  given->password ? given->password : source->settings.password,
                                  simd, (const char *const *)patches->pdata};
    uint64_t digest = hash_text(hash_text(0, options.root), options.password);
    for (size_t i = 0; options.patches[i]; i++)
        digest = hash_text(digest, options.patches[i]);
    number_text name = digest_spelling(digest);
    if (!g_hash_table_contains(plan->loaders, name.text))
        g_hash_table_insert(plan->loaders, g_strdup(name.text), peg_loader_create(&options));
    return g_hash_table_lookup(plan->loaders, name.text);
}

// A model that a suite covers.
typedef struct found_model {
    suite *source;
    peg_loader *loader;
    const char *base, *path;
} found_model;

// NULL if another file has the key.
static planned_model *enter_model(run_plan *plan, const found_model *found, const char *key,
                                  peg_error *error) {
    planned_model *model = g_hash_table_lookup(plan->library, key);
    if (!model) {
        model = g_new(planned_model, 1);
        *model = (planned_model){.key = g_string_chunk_insert(plan->texts, key),
                                 .path = g_string_chunk_insert(plan->texts, found->path),
                                 .base = g_string_chunk_insert_const(plan->texts, found->base),
                                 .suffix = "",
                                 .legacy = peg_loader_legacy_family(found->loader, found->path)};
        g_hash_table_insert(plan->library, (char *)model->key, model);
    } else {
        g_autofree char *first = peg_loader_canonical_path(found->loader, model->path);
        g_autofree char *second = peg_loader_canonical_path(found->loader, found->path);
        if (!g_str_equal(first, second)) {
            error_set(error, PEG_ERROR_ARGUMENT, "%s and %s would share the key %s; rename one",
                      model->path, found->path, key);
            return NULL;
        }
    }
    if (!g_slist_find(model->suites, found->source))
        model->suites = g_slist_append(model->suites, found->source);
    return model;
}

// Items of different folders may have one name.
static char *dressed_key(const run_plan *plan, const char *wearer_key, char **outfit) {
    g_autofree char *suffix = outfit_suffix(outfit);
    for (size_t number = 1;; number++) {
        g_autofree char *key = number > 1 ? g_strdup_printf("%s%s#%zu", wearer_key, suffix, number)
                                          : g_strconcat(wearer_key, suffix, NULL);
        const planned_model *holder = g_hash_table_lookup(plan->library, key);
        if (!holder || (holder->outfit && g_strv_equal((const char *const *)holder->outfit,
                                                       (const char *const *)outfit)))
            return g_steal_pointer(&key);
    }
}

// `spec` is NULL for the command line's items.
static bool add_outfits(run_plan *plan, const found_model *found, const char *wearer_key,
                        case_spec *spec, peg_error *error) {
    if (!model_path_can_wear(found->path))
        return true;
    g_autofree char *here = peg_path_absolute(".");
    peg_error failure;
    g_autoptr(GPtrArray) outfits =
        outfits_list(found->loader, found->path, spec ? plan->manifest->folder : here,
                     spec ? spec->wear : plan->overrides.wear, &failure);
    if (!outfits && spec)
        return FAIL(error, failure.code, "%s: line %zu: %s", plan->manifest->name, spec->line,
                    failure.message);
    if (!outfits)
        return FAIL(error, failure.code, "--wear: %s", failure.message);
    for (guint i = 0; i < outfits->len; i++) {
        g_autofree char *key = dressed_key(plan, wearer_key, outfits->pdata[i]);
        planned_model *model = enter_model(plan, found, key, error);
        if (!model)
            return false;
        peg_loader_free(model->loader);
        model->loader = peg_loader_dress(found->loader, outfits->pdata[i]);
        model->outfit = model->outfit ? model->outfit : g_strdupv(outfits->pdata[i]);
        model->suffix = model->key + strlen(wearer_key);
        model->specs = spec ? g_slist_prepend(model->specs, spec) : model->specs;
    }
    return true;
}

static bool add_model(run_plan *plan, const found_model *found, peg_error *error) {
    if (model_path_has_game(found->path) && g_hash_table_add(plan->checked, found->loader) &&
        !peg_loader_check_patches(found->loader, found->path, error))
        return false;
    g_autofree char *way = key_from(found->loader, found->base, found->path);
    const char *key = *way ? way : ".";
    if (plan->overrides.wear)
        return add_outfits(plan, found, key, NULL, error);
    bool has_plain_case = false;
    for (guint i = 0; i < found->source->cases->len; i++) {
        case_spec *spec = found->source->cases->pdata[i];
        has_plain_case |= !spec->wear;
        if (spec->wear && !add_outfits(plan, found, key, spec, error))
            return false;
    }
    planned_model *model = has_plain_case ? enter_model(plan, found, key, error) : NULL;
    if (model)
        model->loader = found->loader;
    return model || !has_plain_case;
}

static bool matches_any(const GPtrArray *patterns, const char *identity) {
    for (guint i = 0; i < patterns->len; i++) {
        if (path_pattern_matches(patterns->pdata[i], identity))
            return true;
    }
    return false;
}

// The suffix of a legacy rig stands for its settings file too, which may be called anything.
static bool is_excluded(const GPtrArray *patterns, peg_loader *loader, const char *path) {
    g_autofree char *identity = path_identity(loader, path);
    const peg_family_info *legacy = peg_loader_legacy_family(loader, path);
    g_autofree char *as_rig = legacy ? g_strconcat(identity, legacy->legacy_suffix, NULL) : NULL;
    return matches_any(patterns, identity) || (as_rig && matches_any(patterns, as_rig));
}

static bool add_suite_models(run_plan *plan, suite *source, peg_simd simd, peg_error *error) {
    const char *folder = plan->manifest->folder;
    peg_loader *loader = loader_for(plan, source, simd);
    g_autoptr(GPtrArray) excluded =
        g_ptr_array_new_with_free_func((GDestroyNotify)path_pattern_free);
    for (guint i = 0; i < source->excluded->len; i++)
        g_ptr_array_add(excluded, path_pattern_new(loader, folder, source->excluded->pdata[i]));
    for (guint i = 0; i < source->models->len; i++) {
        const char *text = source->models->pdata[i];
        g_autoptr(path_pattern) pattern = path_pattern_new(loader, folder, text);
        g_auto(GStrv) unopened = NULL;
        g_auto(GStrv) found = peg_loader_search(loader, pattern->start, &unopened, NULL);
        for (size_t j = 0; unopened[j]; j++) {
            if (!is_excluded(excluded, loader, unopened[j]))
                g_ptr_array_add(plan->unopened, key_from(loader, folder, unopened[j]));
        }
        size_t matches = 0;
        for (size_t j = 0; found && found[j]; j++) {
            g_autofree char *identity = path_identity(loader, found[j]);
            // What could not be searched may hold matches, and has to be reported.
            bool hides_models =
                g_file_test(found[j], G_FILE_TEST_IS_DIR) || path_is_archive(found[j]);
            if (!hides_models && !path_pattern_matches(pattern, identity))
                continue;
            matches++;
            if (!is_excluded(excluded, loader, found[j]) &&
                !add_model(plan, &(found_model){source, loader, folder, found[j]}, error))
                return false;
        }
        plan->unmatched += matches == 0;
        if (matches == 0)
            g_ptr_array_add(plan->notices,
                            g_strdup_printf("%s: line %zu: \"%s\" matches no model",
                                            plan->manifest->name, source->line, text));
    }
    return true;
}

static int compare_keys(const void *first, const void *second) {
    return strcmp((*(planned_model *const *)first)->key, (*(planned_model *const *)second)->key);
}

static void select_models(run_plan *plan) {
    GHashTableIter models;
    g_hash_table_iter_init(&models, plan->library);
    for (void *key, *model; g_hash_table_iter_next(&models, &key, &model);) {
        if (plan_covers(plan, key))
            g_ptr_array_add(plan->models, model);
    }
    g_ptr_array_sort(plan->models, compare_keys);
    unchecked_gather_legacy(plan);
}

static bool is_manifest_name(const char *path) {
    return g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml");
}

static gboolean key_is_within(void *key, G_GNUC_UNUSED void *model, void *scope) {
    return key_lies_in(key, scope);
}

// Adds the scope of a target if the manifest covers it.
static bool narrow_to(run_plan *plan, const char *target, peg_simd simd) {
    peg_loader *loader = loader_for(plan, plan->manifest->suites->pdata[0], simd);
    g_autofree char *scope =
        is_manifest_name(target) ? g_strdup("") : key_from(loader, plan->manifest->folder, target);
    if (*scope && !g_hash_table_find(plan->library, key_is_within, scope))
        return false;
    g_ptr_array_add(plan->scopes, g_steal_pointer(&scope));
    return true;
}

static run_plan *plan_of_manifest(const char *path, const settings *overrides, peg_simd simd,
                                  peg_error *error) {
    manifest *file = manifest_read(path, error);
    if (!file)
        return NULL;
    g_autoptr(run_plan) plan = plan_new(file, overrides);
    for (guint i = 0; i < file->suites->len; i++) {
        if (!add_suite_models(plan, file->suites->pdata[i], simd, error))
            return NULL;
    }
    return g_steal_pointer(&plan);
}

// Keys start from `shared_base`, or else from each target's own folder.
static bool add_target(run_plan *plan, const char *target, const char *shared_base, peg_simd simd,
                       peg_error *error) {
    suite *source = plan->manifest->suites->pdata[0];
    peg_loader *loader = loader_for(plan, source, simd);
    g_autofree char *path = peg_path_absolute(target);
    g_auto(GStrv) unopened = NULL;
    g_auto(GStrv) found = peg_loader_search(loader, path, &unopened, error);
    if (!found)
        return false;
    g_autofree char *first = found[0] ? key_from(loader, path, found[0]) : NULL;
    g_autofree char *own_base = first && !*first ? g_path_get_dirname(path) : g_strdup(path);
    const char *base = shared_base ? shared_base : own_base;
    g_ptr_array_add(plan->scopes, key_from(loader, base, path));
    for (size_t i = 0; unopened[i]; i++)
        g_ptr_array_add(plan->unopened, key_from(loader, base, unopened[i]));
    for (size_t i = 0; found[i]; i++) {
        if (!add_model(plan, &(found_model){source, loader, base, found[i]}, error))
            return false;
    }
    return true;
}

static run_plan *plan_of_folders(char *const *targets, const char *shared_base,
                                 const settings *overrides, peg_simd simd, peg_error *error) {
    g_autoptr(run_plan) plan = plan_new(manifest_implied(), overrides);
    for (size_t i = 0; targets[i]; i++) {
        if (!add_target(plan, targets[i], shared_base, simd, error))
            return NULL;
    }
    return g_steal_pointer(&plan);
}

static char *common_folder(char *const *targets) {
    char *folder = peg_path_absolute(targets[0]);
    for (size_t i = 1; targets[i]; i++) {
        g_autofree char *path = peg_path_absolute(targets[i]);
        while (!path_within(path, folder))
            *strrchr(folder, '/') = '\0';
    }
    return folder;
}

static run_plan *plan_without_manifest(char *const *targets, const settings *overrides,
                                       peg_simd simd, peg_error *error) {
    run_plan *plan = plan_of_folders(targets, NULL, overrides, simd, error);
    if (plan || !targets[1])
        return plan;
    // Models of different targets may have clashed, as in `old new`.
    g_autofree char *base = common_folder(targets);
    return plan_of_folders(targets, *base ? base : "/", overrides, simd, error);
}

static char *manifest_of(const char *target) {
    return is_manifest_name(target) ? peg_path_absolute(target) : manifest_find(target);
}

static run_plan *plan_of_targets(char *const *targets, const settings *overrides, peg_simd simd,
                                 peg_error *error) {
    g_autofree char *path = NULL;
    for (size_t i = 0; targets[i] && !path; i++)
        path = manifest_of(targets[i]);
    if (!path)
        return plan_without_manifest(targets, overrides, simd, error);
    g_autoptr(run_plan) plan = plan_of_manifest(path, overrides, simd, error);
    const char *outsider = NULL;
    for (size_t i = 0; plan && targets[i]; i++) {
        g_autofree char *own = manifest_of(targets[i]);
        bool is_other = is_manifest_name(targets[i]) && !g_str_equal(own, path);
        if (is_other || !narrow_to(plan, targets[i], simd))
            outsider = targets[i];
    }
    if (!outsider)
        return g_steal_pointer(&plan);
    if (plan->scopes->len == 0)
        return plan_without_manifest(targets, overrides, simd, error);
    error_set(error, PEG_ERROR_ARGUMENT,
              "%s: is not among the models of %s, which covers another target; name them in "
              "separate commands",
              outsider, plan->manifest->name);
    return NULL;
}

run_plan *plan_create(char *const *targets, const settings *overrides, peg_simd simd,
                      peg_error *error) {
    char *nearest[] = {NULL, NULL};
    if (!targets || !targets[0]) {
        nearest[0] = manifest_find(".");
        targets = nearest;
    }
    if (!targets[0]) {
        error_set(error, PEG_ERROR_MISSING,
                  "there is no " MANIFEST_NAME " here or above; name a folder of models, or write "
                  "one with `pegbar init FOLDER`");
        return NULL;
    }
    run_plan *plan = plan_of_targets(targets, overrides, simd, error);
    g_free(nearest[0]);
    if (!plan)
        return NULL;
    plan->may_share_goldens = !plan->manifest->name;
    select_models(plan);
    unchecked_add_notices(plan);
    return plan;
}

run_plan *plan_ignoring_manifests(char *const *targets, const settings *overrides, peg_simd simd,
                                  peg_error *error) {
    run_plan *plan = plan_without_manifest(targets, overrides, simd, error);
    if (!plan)
        return NULL;
    select_models(plan);
    unchecked_add_notices(plan);
    return plan;
}

static gboolean is_not_in(void *key, G_GNUC_UNUSED void *model, void *keys) {
    return !g_hash_table_contains(keys, key);
}

void plan_keep_only(run_plan *plan, GHashTable *keys) {
    g_hash_table_foreach_remove(plan->library, is_not_in, keys);
    g_ptr_array_set_size(plan->models, 0);
    select_models(plan);
}

void plan_rename_only_model(run_plan *plan, const char *key) {
    planned_model *model = plan->models->pdata[0];
    g_hash_table_steal(plan->library, model->key);
    model->key = g_string_chunk_insert(plan->texts, key);
    g_hash_table_insert(plan->library, (char *)model->key, model);
    g_ptr_array_add(plan->scopes, g_strdup(key));
}

bool plan_check_has_models(const run_plan *plan, peg_error *error) {
    if (plan->models->len > 0)
        return true;
    if (plan->notices->len > plan->unmatched)
        return FAIL(error, PEG_ERROR_ARGUMENT, "no models found. %s",
                    (char *)plan->notices->pdata[plan->unmatched]);
    if (plan->unmatched > 0)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "no models found: %s; paths start from the manifest's folder",
                    (char *)plan->notices->pdata[0]);
    if (plan->overrides.wear)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "no model here can wear items; name a character, or leave out --wear");
    g_autofree char *sought = families_search_words();
    return FAIL(error, PEG_ERROR_ARGUMENT, "no models found; pegbar looks for %s", sought);
}

GPtrArray *plan_folders(const run_plan *plan) {
    GPtrArray *folders = g_ptr_array_new();
    if (plan->manifest->name)
        g_ptr_array_add(folders, plan->manifest->folder);
    for (guint i = 0; i < plan->models->len; i++) {
        const planned_model *model = plan->models->pdata[i];
        if (!g_ptr_array_find_with_equal_func(folders, model->base, g_str_equal, NULL))
            g_ptr_array_add(folders, (char *)model->base);
    }
    return folders;
}
