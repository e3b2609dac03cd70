#include "common/output.h"

#include "common/files.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static GRecMutex lock;
static GHashTable *inputs; // a file's identity to what it is
static void (*list_inputs)(const void *context);
static const void *list_context;

// The same through links, and in any letter case where the file system ignores that.
static char *identity_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return NULL;
    return g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

void output_protect(const char *path, const char *what) {
    char *identity = identity_of(path);
    g_rec_mutex_lock(&lock);
    if (!inputs)
        inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (identity)
        g_hash_table_insert(inputs, identity, (char *)what);
    g_rec_mutex_unlock(&lock);
}

void output_protect_later(void (*list)(const void *context), const void *context) {
    list_inputs = list;
    list_context = context;
}

bool output_check(const char *path, peg_error *error) {
    g_autofree char *identity = identity_of(path);
    if (!identity)
        return true;
    g_rec_mutex_lock(&lock);
    if (list_inputs)
        list_inputs(list_context);
    list_inputs = NULL;
    const char *what = inputs ? g_hash_table_lookup(inputs, identity) : NULL;
    g_rec_mutex_unlock(&lock);
    if (what)
        error_set(error, ERROR_OUTPUT, "%s: is %s, and would be lost; write somewhere else", path,
                  what);
    return !what;
}

static bool is_standard_output(const char *path) {
    struct stat named;
    struct stat standard;
    return stat(path, &named) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           named.st_dev == standard.st_dev && named.st_ino == standard.st_ino;
}

bool output_is_stream(const char *path) {
    struct stat status;
    return is_standard_output(path) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool output_looks_like_file(const char *path) {
    return g_regex_match_simple("[^/]\\.[0-9]?[A-Za-z][A-Za-z0-9]{1,3}$", path, G_REGEX_RAW, 0) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

FILE *output_open(const char *path, peg_error *error) {
    if (!output_check(path, error))
        return NULL;
    if (!is_standard_output(path))
        return stream_open(path, error);
    // Opened again, a file that the shell redirected to would be emptied.
    fflush(stdout);
    FILE *stream = fdopen(dup(STDOUT_FILENO), "w");
    if (!stream)
        fail_to_write(path, error);
    return stream;
}

bool output_write(const char *path, const void *data, size_t size, peg_error *error) {
    bool is_link = g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    g_autofree char *target = is_link ? realpath(path, NULL) : g_strdup(path);
    if (target && !output_is_stream(path))
        return output_check(path, error) && write_file(target, data, size, error);
    FILE *stream = output_open(path, error);
    if (stream)
        fwrite(data, 1, size, stream);
    return stream && stream_close(stream, path, error);
}

bool output_write_png(const char *path, const peg_image *image, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    return peg_image_encode_png(image, &file, error) &&
           output_write(path, file.data, file.size, error);
}
