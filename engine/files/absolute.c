#include <glib.h>
#include <pegbar/base.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// ".." leads to the parent of what a link points to, not to the folder that holds the link.
static void go_up(GString *path) {
    g_autofree char *target =
        g_file_test(path->str, G_FILE_TEST_IS_SYMLINK) ? realpath(path->str, NULL) : NULL;
    if (target)
        g_string_assign(path, target);
    const char *slash = strrchr(path->str, '/');
    g_string_truncate(path, slash ? (size_t)(slash - path->str) : 0);
}

char *peg_path_absolute(const char *path) {
    // Not g_get_current_dir, which answers with the shell's spelling in $PWD.
    g_autofree char *current = *path == '/' ? NULL : getcwd(NULL, 0);
    g_autofree char *whole = g_strconcat(current ? current : "", "/", path, NULL);
    g_auto(GStrv) steps = g_strsplit(whole, "/", -1);
    GString *absolute = g_string_new(NULL);
    for (size_t i = 0; steps[i]; i++) {
        if (g_str_equal(steps[i], ".."))
            go_up(absolute);
        else if (*steps[i] && !g_str_equal(steps[i], "."))
            g_string_append(g_string_append_c(absolute, '/'), steps[i]);
    }
    return g_string_free(absolute->len ? absolute : g_string_append_c(absolute, '/'), FALSE);
}
