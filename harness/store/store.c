// Finding and reading goldens.
#include "store/store.h"

#include "common/digest.h"
#include "common/files.h"
#include "store/blob.h"

char *golden_folder_name(const char *key) {
    enum { MAX_DEPTH = 8 };
    g_auto(GStrv) names = g_strsplit(key, "/", MAX_DEPTH);
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *raw = names[i];
        names[i] = safe_name(raw);
    }
    // The hash keeps keys apart that safe names, or a file system, would confuse.
    g_autofree char *path = g_strjoinv("/", names);
    return g_strdup_printf("%s-%.10s", path, digest_spelling(fold_text(0, key)).text);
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

json_object *golden_read(const char *folder, peg_error *error) {
    g_autofree char *path = g_build_filename(folder, GOLDEN_INDEX, NULL);
    peg_error failure = {0};
    g_autoptr(json_object) index = js_read(path, &failure);
    if (!index && failure.code == PEG_ERROR_MISSING)
        return json_object_new_object();
    size_t format = js_count(index, "pegbar_goldens");
    if (format == GOLDEN_FORMAT && json_object_is_type(js_get(index, "cases"), json_type_object))
        return g_steal_pointer(&index);
    if (format > GOLDEN_FORMAT)
        failure_set(error, PEG_ERROR_UNSUPPORTED,
                    "%s: has format %zu, from a newer pegbar than this one; upgrade pegbar", path,
                    format);
    else if (index)
        failure_set(error, PEG_ERROR_FORMAT,
                    "%s: is not an index of goldens; restore it, or delete its folder", path);
    else
        failure_set(error, failure.code,
                    "%s; restore these goldens from version control, or delete their folder",
                    failure.message);
    return NULL;
}

uint64_t golden_fingerprint(const char *folder, json_object *index) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    blob_collect_names(index, names);
    GHashTableIter each;
    g_hash_table_iter_init(&each, names);
    for (void *name; folder && g_hash_table_iter_next(&each, &name, NULL);) {
        if (!blob_verify(folder, name, NULL))
            return 0;
    }
    return fold_text(0, js_line(index));
}
