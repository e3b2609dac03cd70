#include "git/attributes.h"

#include "common/output.h"
#include "store/transaction.h"

#include <string.h>

static bool add_lines(const char *folder, const char *name, const char *const *lines,
                      peg_error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *old = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &old, &size, NULL) && g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(error, PEG_ERROR_IO, "%s: cannot be read; check its permissions", path);
    g_autoptr(GString) text = g_string_new_len(old, (gssize)size);
    g_auto(GStrv) present = g_strsplit_set(text->str, "\r\n", -1);
    const char *line_end = strstr(text->str, "\r\n") ? "\r\n" : "\n";
    for (size_t i = 0; lines[i]; i++) {
        if (g_strv_contains((const char *const *)present, lines[i]))
            continue;
        bool is_open = text->len > 0 && text->str[text->len - 1] != '\n';
        g_string_append_printf(text, "%s%s%s", is_open ? line_end : "", lines[i], line_end);
    }
    return text->len == size || output_write(path, text->str, text->len, error);
}

// Files are named by a digest of their bytes, so Git must not change their line ends.
bool git_prepare_for_goldens(const char *folder, peg_error *error) {
    static const char *const attributes[] = {
        "/goldens/** -text", "/goldens/**/*.png filter=lfs diff=lfs merge=lfs",
        "/goldens/**/*.zst filter=lfs diff=lfs merge=lfs", NULL};
    static const char *const ignored[] = {"/goldens/" GOLDEN_LOCK_NAME, NULL};
    return add_lines(folder, ".gitattributes", attributes, error) &&
           add_lines(folder, ".gitignore", ignored, error);
}
