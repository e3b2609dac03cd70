#include "git/lfs.h"

#include "git/git.h"

#include <stdio.h>
#include <string.h>

bool lfs_is_pointer(const char *path) {
    static const char signature[] = "version https://git-lfs";
    char start[sizeof signature] = "";
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    bool is_pointer = stream && fgets(start, sizeof start, stream) && g_str_equal(start, signature);
    g_clear_pointer(&stream, fclose);
    return is_pointer;
}

// `git lfs pull` takes no paths, only globs between commas, in one argument of limited length. A
// comma cannot be escaped, so every special character becomes "?", which at worst fetches more.
bool lfs_pull(const char *top, const GPtrArray *paths, peg_error *error) {
    enum { LONGEST_ARGUMENT = 60000 };
    for (guint i = 0; i < paths->len;) {
        g_autoptr(GString) globs = g_string_new("--include=");
        for (const char *comma = ""; i < paths->len && globs->len < LONGEST_ARGUMENT;
             i++, comma = ",") {
            g_autofree char *glob = g_strdelimit(g_strdup(paths->pdata[i]), ",[]*\\ \t\n", '?');
            g_string_append_printf(globs, "%s/%s", comma, glob);
        }
        const char *arguments[] = {"lfs", "pull", globs->str, "--exclude=", NULL};
        g_autoptr(GPtrArray) said =
            git_run(&(git_call){.folder = top, .arguments = arguments, .with_lfs = true}, error);
        if (!said)
            return false;
    }
    return true;
}
