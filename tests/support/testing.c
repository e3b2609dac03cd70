#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

const char *kept_text(const char *text) {
    static GMutex lock;
    static GStringChunk *texts;
    g_mutex_lock(&lock);
    texts = texts ? texts : g_string_chunk_new(4096);
    const char *kept = text ? g_string_chunk_insert_const(texts, text) : NULL;
    g_mutex_unlock(&lock);
    return kept;
}

static const char *join(const char *folder, const char *format, va_list arguments) {
    g_autofree char *tail = g_strdup_vprintf(format, arguments);
    g_autofree char *path = g_build_filename(folder, tail, NULL);
    return kept_text(path);
}

const char *path_in(const char *folder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *path = join(folder, format, arguments);
    va_end(arguments);
    return path;
}

const char *source_path(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *path = join(SOURCE_DIR, format, arguments);
    va_end(arguments);
    return path;
}

static const char *shared_folder(void) {
    const char *chosen = g_getenv("PEGBAR_SHARED");
    g_autofree char *folder = g_canonicalize_filename(chosen ? chosen : "../shared", SOURCE_DIR);
    return kept_text(folder);
}

const char *shared_path(const char *format, ...) {
    const char *folder = shared_folder();
    if (!g_file_test(path_in(folder, "corpus"), G_FILE_TEST_IS_DIR)) {
        if (g_getenv("CI"))
            fail_msg("CI needs the corpus in %s", folder);
        print_message("no corpus in %s\n", folder);
        skip();
    }
    va_list arguments;
    va_start(arguments, format);
    const char *path = join(folder, format, arguments);
    va_end(arguments);
    return path;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk) {
    return remove(path);
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static char *scratch_root;

static void remove_scratch(void) {
    remove_tree(scratch_root);
}

const char *scratch_folder(void) {
    static int count;
    if (!scratch_root) {
        scratch_root = g_dir_make_tmp("pegbar-test-XXXXXX", NULL);
        assert_non_null(scratch_root);
        atexit(remove_scratch);
    }
    const char *folder = path_in(scratch_root, "%d", count++);
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    return folder;
}

void write_bytes(const char *path, const void *data, size_t size) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0777), 0);
    // Without flags, GLib 2.74 overwrites a longer file but leaves its tail.
    remove(path);
    assert_true(
        g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

void copy_tree(const char *from, const char *to) {
    g_autoptr(GDir) folder = g_dir_open(from, 0, NULL);
    if (!folder) {
        g_autofree char *data = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(from, &data, &size, NULL));
        write_bytes(to, data, size);
        return;
    }
    for (const char *name; (name = g_dir_read_name(folder));)
        copy_tree(path_in(from, "%s", name), path_in(to, "%s", name));
}
