#include "manifest/manifest.h"

#include "common/files.h"

#include <string.h>

static suite *add_suite(manifest *file) {
    suite *added = g_new0(suite, 1);
    added->models = g_ptr_array_new_with_free_func(g_free);
    added->excluded = g_ptr_array_new_with_free_func(g_free);
    added->cases = g_ptr_array_new_with_free_func((GDestroyNotify)case_spec_free);
    added->patches = g_ptr_array_new_with_free_func(g_free);
    added->settings = settings_unset;
    g_ptr_array_add(file->suites, added);
    return added;
}

static void free_suite(void *item) {
    suite *freed = item;
    g_ptr_array_unref(freed->models);
    g_ptr_array_unref(freed->excluded);
    g_ptr_array_unref(freed->cases);
    g_ptr_array_unref(freed->patches);
    g_free(freed->root);
    g_free(freed);
}

static manifest *manifest_new(char *folder) {
    manifest *file = g_new0(manifest, 1);
    file->folder = folder;
    file->suites = g_ptr_array_new_with_free_func(free_suite);
    file->expectations = g_array_new(FALSE, FALSE, sizeof(expectation));
    return file;
}

void manifest_free(manifest *file) {
    g_free(file->name);
    g_free(file->folder);
    g_free(file->goldens);
    g_ptr_array_unref(file->suites);
    g_array_unref(file->expectations);
    yaml_tree_clear(&file->tree);
    g_free(file);
}

manifest *manifest_implied(void) {
    manifest *file = manifest_new(peg_path_absolute("."));
    file->goldens = g_build_filename(file->folder, "goldens", NULL);
    g_ptr_array_add(add_suite(file)->cases, case_spec_new(CASE_DEFAULT));
    return file;
}

// Paths typed on Windows have backslashes.
static char *with_slashes(const char *path) {
    return g_strdelimit(g_strdup(path), "\\", '/');
}

static char *resolve_path(const manifest *file, const char *path) {
    g_autofree char *spelled = with_slashes(path);
    return g_canonicalize_filename(spelled, file->folder);
}

static bool read_patterns(const tree_node *list, const char *what, GPtrArray *patterns,
                          peg_error *error) {
    for (size_t i = 0; i < tree_item_count(list); i++) {
        const char *pattern = NULL;
        if (!tree_text(tree_item(list, i), what, &pattern, error))
            return false;
        g_ptr_array_add(patterns, with_slashes(pattern));
    }
    return true;
}

static bool read_patches(const tree_node *list, const manifest *file, suite *target,
                         peg_error *error) {
    for (size_t i = 0; i < tree_item_count(list); i++) {
        const char *text = NULL;
        if (!tree_text(tree_item(list, i), "patch", &text, error))
            return false;
        g_ptr_array_add(target->patches, resolve_path(file, text));
    }
    return true;
}

static bool read_cases(const tree_node *list, manifest *file, suite *target, peg_error *error) {
    if (!list) {
        g_ptr_array_add(target->cases, case_spec_new(CASE_DEFAULT));
        return true;
    }
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < tree_item_count(list); i++) {
        case_spec *spec = case_spec_read(tree_item(list, i), error);
        if (!spec)
            return false;
        g_ptr_array_add(target->cases, spec);
        spec->number = ++file->spec_count;
        g_autofree char *name = case_spec_name(spec);
        // Each outfit makes a model of its own.
        g_autofree char *outfit = spec->wear ? g_strjoinv("\n", spec->wear) : NULL;
        if (!g_hash_table_add(names, g_strconcat(name, "\n", outfit, NULL)))
            return FAIL_AT(tree_item(list, i), error,
                           "this suite has a case named \"%s\" already; give one a name of its own",
                           name);
    }
    return target->cases->len > 0 ||
           FAIL_AT(list, error, "cases is empty; list some, or leave it out for the default suite");
}

static bool read_suite(const tree_node *map, manifest *file, peg_error *error) {
    static const char *const keys[] = {"models", "exclude", "cases", "name", LINT_KEYS, NULL};
    suite *added = add_suite(file);
    added->line = map->line;
    added->settings = file->defaults;
    if (!tree_check_keys(map, keys, settings_keys, error) ||
        !settings_read(map, &added->settings, error) ||
        !lint_rules_read(map, &added->lint, error) ||
        !read_patterns(tree_find(map, "models"), "models", added->models, error) ||
        !read_patterns(tree_find(map, "exclude"), "exclude", added->excluded, error) ||
        !read_patches(added->settings.patch, file, added, error) ||
        !read_cases(tree_find(map, "cases"), file, added, error))
        return false;
    if (added->settings.root)
        added->root = resolve_path(file, added->settings.root);
    return added->models->len > 0 ||
           FAIL_AT(map, error, "a suite needs models, such as \"models: [assets]\"");
}

static bool read_expiry(const tree_node *node, expectation *entry, peg_error *error) {
    if (!node || !tree_text(node, "until", &entry->until, error))
        return !node;
    g_autofree char *moment = g_strconcat(entry->until, "T23:59:59", NULL);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GDateTime) end = g_date_time_new_from_iso8601(moment, zone);
    if (!end)
        return FAIL_AT(node, error, "until takes a date such as 2027-03-01, not \"%s\"",
                       node->text);
    entry->expired = g_date_time_to_unix(end) < g_get_real_time() / G_USEC_PER_SEC;
    return true;
}

static bool read_expectation(const tree_node *map, manifest *file, peg_error *error) {
    static const char *const keys[] = {"match", "outcome", "until", "reason", NULL};
    static const char *const outcomes[] = {"changed", "new", "orphan", "error", NULL};
    expectation entry = {.line = map->line};
    size_t outcome = G_N_ELEMENTS(outcomes) - 1;
    if (!tree_check_keys(map, keys, NULL, error) ||
        !tree_text(tree_find(map, "match"), "match", &entry.match, error) ||
        !tree_text(tree_find(map, "reason"), "reason", &entry.reason, error) ||
        !tree_choice(tree_find(map, "outcome"), "outcome", outcomes, &outcome, error) ||
        !read_expiry(tree_find(map, "until"), &entry, error))
        return false;
    if (!entry.match)
        return FAIL_AT(map, error, "an expected failure needs a match, such as \"assets/old/*:*\"");
    entry.outcome = outcomes[outcome];
    g_array_append_val(file->expectations, entry);
    return true;
}

static bool read_root(const tree_node *root, manifest *file, peg_error *error) {
    static const char *const keys[] = {"suites", "goldens", "defaults", "expected", NULL};
    const char *goldens = "goldens";
    file->defaults = settings_unset;
    if (!tree_check_keys(root, keys, NULL, error) ||
        !tree_text(tree_find(root, "goldens"), "goldens", &goldens, error) ||
        !tree_check_keys(tree_find(root, "defaults"), settings_keys,
                         (const char *[]){LINT_KEYS, NULL}, error) ||
        !lint_rules_read(tree_find(root, "defaults"), &file->lint, error) ||
        !settings_read(tree_find(root, "defaults"), &file->defaults, error))
        return false;
    file->goldens = resolve_path(file, goldens);
    const tree_node *suites = tree_find(root, "suites");
    for (size_t i = 0; i < tree_item_count(suites); i++) {
        if (!read_suite(tree_item(suites, i), file, error))
            return false;
    }
    const tree_node *expected = tree_find(root, "expected");
    for (size_t i = 0; i < tree_item_count(expected); i++) {
        if (!read_expectation(tree_item(expected, i), file, error))
            return false;
    }
    return file->suites->len > 0 ||
           FAIL(error, PEG_ERROR_ARGUMENT,
                "%s: has no suites; add \"suites: [{models: [FOLDER]}]\"", file->name);
}

manifest *manifest_parse(const peg_bytes *text, const char *path, peg_error *error) {
    g_autofree char *absolute = peg_path_absolute(path);
    g_autoptr(manifest) file = manifest_new(g_path_get_dirname(absolute));
    file->name = short_path(absolute);
    if (!yaml_tree_parse(text, file->name, &file->tree, error) ||
        !read_root(file->tree.root, file, error))
        return NULL;
    return g_steal_pointer(&file);
}

manifest *manifest_read(const char *path, peg_error *error) {
    g_auto(peg_bytes) text = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &text, error))
        return NULL;
    return manifest_parse(&text, path, error);
}

char *manifest_find(const char *start) {
    g_autofree char *folder = peg_path_absolute(start);
    for (;;) {
        g_autofree char *path = g_build_filename("/", folder, MANIFEST_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
        char *slash = strrchr(folder, '/');
        if (!slash)
            return NULL;
        *slash = '\0';
    }
}
