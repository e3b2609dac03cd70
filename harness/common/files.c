#include "common/files.h"

#include "common/text.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>

bool fail_to_write(const char *path, peg_error *error) {
    const char *advice = errno == ENOSPC || errno == EDQUOT
                             ? "free some space and try again"
                             : "choose another place, or change its permissions";
    return FAIL(error, ERROR_OUTPUT, "%s: cannot be written: %s; %s", path, g_strerror(errno),
                advice);
}

bool make_folder(const char *path, peg_error *error) {
    return g_mkdir_with_parents(path, 0777) == 0 || fail_to_write(path, error);
}

static bool make_parent(const char *path, peg_error *error) {
    g_autofree char *parent = g_path_get_dirname(path);
    return make_folder(parent, error);
}

bool write_file(const char *path, const void *data, size_t size, peg_error *error) {
    g_autoptr(GError) failure = NULL;
    if (!make_parent(path, error))
        return false;
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (g_file_set_contents_full(path, data, (gssize)size, flags, 0666, &failure))
        return true;
    const char *cause = strrchr(failure->message, ':');
    return FAIL(error, ERROR_OUTPUT, "%s: cannot be written%s; check the space and permissions",
                path, cause ? cause : "");
}

FILE *stream_open(const char *path, peg_error *error) {
    if (!make_parent(path, error))
        return NULL;
    FILE *stream = fopen(path, "we");
    if (!stream)
        fail_to_write(path, error);
    return stream;
}

bool stream_close(FILE *stream, const char *path, peg_error *error) {
    bool failed = ferror(stream);
    return (fclose(stream) == 0 && !failed) || fail_to_write(path, error);
}

GPtrArray *folder_names(const char *path) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_texts);
    return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk) {
    remove(path);
    return 0;
}

void remove_recursively(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

bool path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (length == 0 || folder[length - 1] == '/' || !path[length] || path[length] == '/');
}

char *relative_path(const char *from, const char *to) {
    GString *way = g_string_new(NULL);
    g_autofree char *common = g_strdup(from);
    while (!path_within(to, common)) {
        char *slash = strrchr(common, '/');
        *(slash ? slash : common) = '\0';
        g_string_append(way, "../");
    }
    const char *rest = to + strlen(common);
    return g_string_free(g_string_append(way, rest + (*rest == '/')), FALSE);
}

char *short_path(const char *path) {
    g_autofree char *current = peg_path_absolute(".");
    g_autofree char *absolute = peg_path_absolute(path);
    if (g_str_equal(absolute, current))
        return g_strdup(".");
    return path_within(absolute, current) ? relative_path(current, absolute) : g_strdup(absolute);
}

static bool is_device_name(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        if (g_ascii_strncasecmp(name, devices[i], 3) == 0) {
            const char *rest = name + 3 + g_ascii_isdigit(name[3]);
            return !*rest || *rest == '.';
        }
    }
    return false;
}

char *safe_name(const char *text) {
    enum { MAX_BYTES = 48 };
    g_autofree char *valid = peg_text_from_bytes(text);
    GString *name = g_string_new(is_device_name(valid) ? "_" : "");
    for (const char *at = valid; *at && name->len < MAX_BYTES; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        // Fixed ranges rather than GLib's tables, which grow with each Unicode version. These
        // ideographs have one normal form, so no file system respells them.
        bool kept = g_ascii_isalnum(*at) || *at == '-' || (*at == '.' && name->len > 0) ||
                    (character >= 0x4E00 && character <= 0x9FA5);
        g_string_append_unichar(name, kept ? character : '_');
    }
    if (name->len == 0 || name->str[name->len - 1] == '.')
        g_string_append_c(name, '_');
    return g_string_free(name, FALSE);
}
