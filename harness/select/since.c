#include "select/since.h"

#include "common/digest.h"
#include "common/files.h"
#include "git/git.h"

#include <stdlib.h>
#include <string.h>

// The nearest thing on disk, which for a packed model is its archive.
static char *holder_of(const char *path) {
    char *holder = g_strdup(path);
    while (!g_file_test(holder, G_FILE_TEST_EXISTS) && strrchr(holder, '/') > holder)
        *strrchr(holder, '/') = '\0';
    return holder;
}

static char *real_holder(const char *path) {
    g_autofree char *holder = holder_of(path);
    char *real = realpath(holder, NULL);
    return real ? real : g_steal_pointer(&holder);
}

static bool is_ignored(GHashTable *ignored, const char *from_top) {
    g_autofree char *path = g_strdup(from_top);
    while (!g_hash_table_contains(ignored, path)) {
        char *slash = strrchr(path, '/');
        if (!slash)
            return false;
        *slash = '\0';
    }
    return true;
}

// Git cannot tell whether a model changed that it ignores, or that lies outside the repository.
static bool add_outside_models(const run_plan *plan, const char *base, const char *top,
                               git_changes *found, peg_error *error) {
    g_autoptr(GPtrArray) paths = git_ignored_files(top, error);
    if (!paths)
        return false;
    g_autoptr(GHashTable) ignored = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < paths->len; i++)
        g_hash_table_add(ignored, paths->pdata[i]);
    for (guint i = 0; i < plan->models->len; i++) {
        planned_model *model = plan->models->pdata[i];
        if (!g_str_equal(model->base, base))
            continue;
        g_autofree char *real = real_holder(model->path);
        g_autofree char *from_top = relative_path(top, real);
        if (!path_within(real, top) || is_ignored(ignored, from_top)) {
            g_ptr_array_add(found->outside, model);
            g_ptr_array_add(found->paths.lines, holder_of(model->path));
        }
    }
    return true;
}

static bool add_changes_around(const run_plan *plan, const char *base, const char *revision,
                               git_changes *found, peg_error *error) {
    g_autofree char *holder = holder_of(base);
    g_autofree char *real_base = real_holder(base);
    g_autofree char *top = git_find_top(real_base, error);
    g_autofree char *commit = top ? git_find_base(top, revision, error) : NULL;
    g_autoptr(GPtrArray) paths = commit ? git_changed_files(top, commit, error) : NULL;
    if (!paths)
        return false;
    // From the base, since that may lie behind a link.
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *real = g_build_filename(top, paths->pdata[i], NULL);
        g_autofree char *way = relative_path(real_base, real);
        g_ptr_array_add(found->paths.lines, g_canonicalize_filename(way, holder));
    }
    if (!found->top) {
        found->top = g_strdup(top);
        found->commit = g_strdup(commit);
    }
    return add_outside_models(plan, base, top, found, error);
}

bool git_changes_find(const run_plan *plan, const char *revision, git_changes *found,
                      peg_error *error) {
    *found = (git_changes){.paths = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new()},
                           .outside = g_ptr_array_new()};
    g_autoptr(GPtrArray) bases = plan_folders(plan);
    for (guint i = 0; i < bases->len; i++) {
        if (!add_changes_around(plan, bases->pdata[i], revision, found, error))
            return false;
    }
    return bases->len > 0 || plan_check_has_models(plan, error);
}

void git_changes_clear(git_changes *found) {
    path_list_clear(&found->paths);
    g_clear_pointer(&found->outside, g_ptr_array_unref);
    g_clear_pointer(&found->top, g_free);
    g_clear_pointer(&found->commit, g_free);
}

bool changes_choose(const run_plan *plan, const char *list_path, const char *revision,
                    change_list **changes, peg_error *error) {
    g_auto(git_changes) found = {0};
    if (list_path) {
        *changes = changes_read(list_path, error);
    } else if (revision && git_changes_find(plan, revision, &found, error)) {
        *changes = changes_of_paths(&found.paths);
        // Shards lie in different folders, and a run that is resumed has written goldens since.
        changes_set_digest(*changes, hash_text(0, found.commit));
    }
    return *changes || (!list_path && !revision);
}
