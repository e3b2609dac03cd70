#include "store/folders.h"

#include "common/digest.h"
#include "common/files.h"

char *golden_folder_name(const char *key) {
    enum { MAX_DEPTH = 8 };
    g_auto(GStrv) names = g_strsplit(key, "/", MAX_DEPTH);
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *raw = names[i];
        names[i] = safe_name(raw);
    }
    // The hash keeps keys apart that safe names, or a file system, would confuse.
    g_autofree char *path = g_strjoinv("/", names);
    return g_strdup_printf("%s-%.10s", path, digest_spelling(hash_text(0, key)).text);
}

char *golden_folder_path(const char *goldens, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    return g_build_filename(goldens, name, NULL);
}

static void walk(const char *goldens, const char *name, void (*visit)(void *, const char *),
                 void *context) {
    g_autofree char *folder = g_build_filename(goldens, name, NULL);
    g_autofree char *index = g_build_filename(folder, GOLDEN_INDEX, NULL);
    const char *suffix = strrchr(name, '-');
    if (suffix && strlen(suffix + 1) == 10 && g_file_test(index, G_FILE_TEST_EXISTS)) {
        visit(context, name);
        return;
    }
    if (*name && g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) children = folder_names(folder);
    for (guint i = 0; i < children->len; i++) {
        g_autofree char *child = g_build_filename(name, children->pdata[i], NULL);
        if (*(char *)children->pdata[i] != '.')
            walk(goldens, child, visit, context);
    }
}

void golden_each_folder(const char *goldens, void (*visit)(void *, const char *), void *context) {
    walk(goldens, "", visit, context);
}
