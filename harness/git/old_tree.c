#include "git/old_tree.h"

#include "common/files.h"
#include "git/git.h"
#include "git/lfs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The repository, or one of its submodules.
typedef struct checkout {
    char *top, *folder;
    char *index; // holds the commit's tree, and leaves the user's index alone
} checkout;

struct old_tree {
    char *scratch;
    GArray *checkouts; // a submodule comes after the repository that holds it
};

static void checkout_clear(void *data) {
    checkout *self = data;
    g_free(self->top);
    g_free(self->folder);
    g_free(self->index);
}

static GPtrArray *ask(const checkout *self, const char *const *arguments, peg_error *error) {
    return git_run(&(git_call){.folder = self->top, .arguments = arguments, .index = self->index},
                   error);
}

static bool check_out(const checkout *self, const GPtrArray *paths, bool with_lfs,
                      peg_error *error) {
    g_autofree char *prefix = g_strconcat("--prefix=", self->folder, "/", NULL);
    const char *arguments[] = {"checkout-index", "--force", prefix, "-z", "--stdin", NULL};
    g_autoptr(GPtrArray) said =
        git_run(&(git_call){self->top, arguments, paths, self->index, with_lfs}, error);
    return said != NULL;
}

static bool link_to_working_tree(const checkout *self, const char *path, peg_error *error) {
    g_autofree char *target = g_build_filename(self->top, path, NULL);
    g_autofree char *link = g_build_filename(self->folder, path, NULL);
    g_autofree char *parent = g_path_get_dirname(link);
    return g_file_test(link, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           (make_folder(parent, error) &&
            (symlink(target, link) == 0 || fail_to_write(link, error)));
}

static bool add_checkout(old_tree *tree, const char *top, const char *commit, const char *folder,
                         peg_error *error);

// Takes a line of `git ls-files --stage`: "MODE OBJECT STAGE", a tab, and the path.
static bool add_entry(old_tree *tree, const checkout *self, char *line, GHashTable *changed,
                      GPtrArray *to_check_out, peg_error *error) {
    char *path = strchr(line, '\t') + 1;
    // A link that the repository holds must lead to the old tree's files.
    if (!g_hash_table_contains(changed, path) && !g_str_has_prefix(line, "120000"))
        return link_to_working_tree(self, path, error);
    if (!g_str_has_prefix(line, "160000")) {
        g_ptr_array_add(to_check_out, path);
        return true;
    }
    g_auto(GStrv) fields = g_strsplit(line, " ", 3);
    g_autofree char *top = g_build_filename(self->top, path, NULL);
    g_autofree char *marker = g_build_filename(top, ".git", NULL);
    g_autofree char *folder = g_build_filename(self->folder, path, NULL);
    return !g_file_test(marker, G_FILE_TEST_EXISTS) ||
           add_checkout(tree, top, fields[1], folder, error);
}

static bool link_ignored_files(const checkout *self, peg_error *error) {
    g_autoptr(GPtrArray) ignored = git_ignored_files(self->top, error);
    for (guint i = 0; ignored && i < ignored->len; i++) {
        if (!link_to_working_tree(self, ignored->pdata[i], error))
            return false;
    }
    return ignored != NULL;
}

static bool add_checkout(old_tree *tree, const char *top, const char *commit, const char *folder,
                         peg_error *error) {
    checkout self = {g_strdup(top), g_strdup(folder),
                     g_strdup_printf("%s/index-%u", tree->scratch, tree->checkouts->len)};
    g_array_append_val(tree->checkouts, self);
    g_autoptr(GPtrArray) changed = git_changed_files(top, commit, error);
    g_autoptr(GPtrArray) read =
        changed
            ? ask(&self, (const char *[]){"read-tree", "--no-sparse-checkout", commit, NULL}, error)
            : NULL;
    g_autoptr(GPtrArray) entries =
        read ? ask(&self, (const char *[]){"ls-files", "--stage", "-z", NULL}, error) : NULL;
    if (!entries || !make_folder(folder, error))
        return false;
    g_autoptr(GHashTable) is_changed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < changed->len; i++)
        g_hash_table_add(is_changed, changed->pdata[i]);
    g_autoptr(GPtrArray) to_check_out = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        if (!add_entry(tree, &self, entries->pdata[i], is_changed, to_check_out, error))
            return false;
    }
    return check_out(&self, to_check_out, false, error) && link_ignored_files(&self, error);
}

old_tree *old_tree_new(const char *top, const char *commit, peg_error *error) {
    g_autofree char *scratch = g_dir_make_tmp("pegbar-XXXXXX", NULL);
    if (!scratch) {
        fail_to_write(g_get_tmp_dir(), error);
        return NULL;
    }
    g_autoptr(old_tree) tree = g_new(old_tree, 1);
    *tree = (old_tree){realpath(scratch, NULL), g_array_new(FALSE, FALSE, sizeof(checkout))};
    g_array_set_clear_func(tree->checkouts, checkout_clear);
    g_autofree char *folder = g_build_filename(tree->scratch, "old", NULL);
    return add_checkout(tree, top, commit, folder, error) ? g_steal_pointer(&tree) : NULL;
}

void old_tree_free(old_tree *tree) {
    remove_recursively(tree->scratch);
    g_free(tree->scratch);
    g_array_unref(tree->checkouts);
    g_free(tree);
}

// With no links among its folders. The path itself need not exist.
static char *real_place(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    char *whole = g_file_test(path, G_FILE_TEST_IS_DIR) ? realpath(path, NULL) : NULL;
    g_autofree char *real_folder = whole ? NULL : realpath(folder, NULL);
    return whole ? whole : g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

char *old_tree_locate(const old_tree *tree, const char *path) {
    const checkout *whole = &g_array_index(tree->checkouts, checkout, 0);
    g_autofree char *real = real_place(path);
    return path_within(real, whole->top)
               ? g_build_filename(whole->folder, real + strlen(whole->top), NULL)
               : g_strdup(path);
}

bool old_tree_owns(const old_tree *tree, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real = NULL;
    while (!(real = realpath(folder, NULL)) && strrchr(folder, '/'))
        *strrchr(folder, '/') = '\0';
    return real && path_within(real, tree->scratch);
}

bool old_tree_fetch(const old_tree *tree, const GPtrArray *paths, size_t *count, peg_error *error) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint k = tree->checkouts->len; k-- > 0;) {
        const checkout *self = &g_array_index(tree->checkouts, checkout, k);
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        for (guint i = 0; i < paths->len; i++) {
            char *path = lfs_is_pointer(paths->pdata[i]) ? real_place(paths->pdata[i]) : NULL;
            if (path && path_within(path, self->folder) && !g_hash_table_contains(taken, path)) {
                g_hash_table_add(taken, path);
                g_ptr_array_add(own, path + strlen(self->folder) + 1);
            } else {
                g_free(path);
            }
        }
        if (own->len > 0 && !check_out(self, own, true, error))
            return false;
    }
    // Those that are still pointers were committed as such, and asking again would not help.
    *count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, taken);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);)
        *count += !lfs_is_pointer(path);
    return true;
}
