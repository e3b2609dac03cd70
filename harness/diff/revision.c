#include "diff/revision.h"

#include "common/files.h"
#include "common/text.h"
#include "git/git.h"
#include "select/since.h"

// A target that is newer than the revision gives way to its folder, which then holds no such model.
static bool add_old_target(const old_tree *tree, const char *target, GStrvBuilder *old_targets,
                           peg_error *error) {
    g_autofree char *path = old_tree_locate(tree, target);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *stand_in = exists || g_file_test(target, G_FILE_TEST_IS_DIR)
                                    ? g_strdup(path)
                                    : g_path_get_dirname(path);
    g_strv_builder_add(old_targets, stand_in);
    return exists || make_folder(stand_in, error);
}

static bool add_manifest(const old_tree *tree, const char *name, GStrvBuilder *old_targets,
                         peg_error *error) {
    g_autofree char *path = old_tree_locate(tree, name);
    g_auto(peg_bytes) text = {0};
    g_strv_builder_add(old_targets, path);
    return !old_tree_owns(tree, path) || (peg_read_file(name, PEG_MAX_TEXT_BYTES, &text, error) &&
                                          write_file(path, text.data, text.size, error));
}

static char **old_targets_of(const diff_sides *sides, char *const *targets, peg_error *error) {
    g_autoptr(GStrvBuilder) old_targets = g_strv_builder_new();
    const char *manifest_name = sides->new_plan->manifest->name;
    bool ok = !manifest_name || add_manifest(sides->old_tree, manifest_name, old_targets, error);
    for (size_t i = 0; ok && !manifest_name && targets[i]; i++)
        ok = add_old_target(sides->old_tree, targets[i], old_targets, error);
    return ok ? g_strv_builder_end(old_targets) : NULL;
}

static void leave_out_unchanged(diff_sides *sides, const git_changes *found) {
    const run_plan *today = sides->new_plan;
    g_autoptr(change_list) changes = changes_of_paths(&found->paths);
    for (guint i = 0; i < today->models->len; i++) {
        const planned_model *model = today->models->pdata[i];
        if (!changes_affect(changes, today, model))
            g_hash_table_add(sides->left_out, g_strdup(model->key));
    }
    guint same = g_hash_table_size(sides->left_out);
    if (same > 0)
        g_ptr_array_add(sides->notices,
                        g_strdup_printf("The files of %u %smodel%s did not change.", same,
                                        same < today->models->len ? "other " : "", plural(same)));
    for (guint i = 0; i < found->outside->len; i++)
        g_hash_table_add(sides->left_out,
                         g_strdup(((planned_model *)found->outside->pdata[i])->key));
    if (found->outside->len > 0)
        g_ptr_array_add(sides->notices,
                        g_strdup_printf("Git does not keep %u model%s, such as %s, so there is no "
                                        "old side to compare with.",
                                        found->outside->len, plural(found->outside->len),
                                        ((planned_model *)found->outside->pdata[0])->key));
}

static void note_what_is_compared(diff_sides *sides, const git_changes *found) {
    if (git_has_moved_on(found->top, sides->old_name))
        g_ptr_array_add(
            sides->notices,
            g_strdup_printf("The old side is %.10s, the last commit that HEAD shares with %s.",
                            found->commit, sides->old_name));
    const char *name = sides->new_plan->manifest->name;
    g_autofree char *path = name ? peg_path_absolute(name) : NULL;
    if (path && g_ptr_array_find_with_equal_func(found->paths.lines, path, g_str_equal, NULL))
        g_ptr_array_add(
            sides->notices,
            g_strdup_printf("%s changed too. Both sides have its new cases and tolerances.", name));
}

static GPtrArray *old_files_needed(const diff_sides *sides) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sides->old_plan->models->len; i++) {
        const planned_model *model = sides->old_plan->models->pdata[i];
        if (!plan_covers(sides->new_plan, model->key))
            g_hash_table_add(sides->left_out, g_strdup(model->key));
        g_auto(GStrv) files =
            g_hash_table_contains(sides->left_out, model->key) ? NULL : plan_model_files(model);
        for (size_t k = 0; files && files[k]; k++)
            g_ptr_array_add(paths, g_strdup(files[k]));
    }
    return paths;
}

// A file that comes from Git LFS may name further ones, or be an archive of models.
static bool plan_old_side(diff_sides *sides, char *const *targets, settings overrides,
                          peg_simd simd, peg_error *error) {
    if (overrides.root)
        overrides.root = sides->old_root = old_tree_locate(sides->old_tree, overrides.root);
    if (overrides.patches) {
        sides->old_patches = g_new0(char *, g_strv_length((char **)overrides.patches) + 1);
        for (size_t i = 0; overrides.patches[i]; i++)
            sides->old_patches[i] = old_tree_locate(sides->old_tree, overrides.patches[i]);
        overrides.patches = sides->old_patches;
    }
    g_auto(GStrv) old_targets = old_targets_of(sides, targets, error);
    for (size_t fetched = 1; old_targets && fetched > 0;) {
        g_clear_pointer(&sides->old_plan, plan_free);
        sides->old_plan = (sides->new_plan->manifest->name ? plan_create : plan_ignoring_manifests)(
            old_targets, &overrides, simd, error);
        if (!sides->old_plan)
            return false;
        g_autoptr(GPtrArray) needed = old_files_needed(sides);
        if (!old_tree_fetch(sides->old_tree, needed, &fetched, error))
            return false;
    }
    return old_targets != NULL;
}

static bool check_one_repository(const run_plan *today, const char *top, peg_error *error) {
    g_autoptr(GPtrArray) folders = plan_folders(today);
    for (guint i = 1; i < folders->len; i++) {
        g_autofree char *own = git_find_top(folders->pdata[i], NULL);
        if (own && !g_str_equal(own, top))
            return FAIL(
                error, PEG_ERROR_ARGUMENT,
                "%s and %s: are different Git repositories; name their models in separate commands",
                top, own);
    }
    return true;
}

bool diff_sides_open_revision(const char *revision, char *const *targets, const settings *overrides,
                              peg_simd simd, diff_sides *sides, peg_error *error) {
    *sides = (diff_sides){.old_name = revision,
                          .new_name = "the working tree",
                          .left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .notices = g_ptr_array_new_with_free_func(g_free)};
    g_auto(git_changes) found = {0};
    if (!(sides->new_plan = plan_create(targets, overrides, simd, error)) ||
        !git_changes_find(sides->new_plan, revision, &found, error) ||
        !check_one_repository(sides->new_plan, found.top, error))
        return false;
    note_what_is_compared(sides, &found);
    leave_out_unchanged(sides, &found);
    return (sides->old_tree = old_tree_new(found.top, found.commit, error)) &&
           plan_old_side(sides, targets, *overrides, simd, error) &&
           (sides->old_plan->models->len > 0 || plan_check_has_models(sides->new_plan, error));
}
