#include "store/blob.h"

#include "common/digest.h"
#include "common/files.h"

enum { HASH_DIGITS = 16 };

static const char *hash_in(const char *name) {
    const char *dot = strrchr(name, '.');
    if (!dot || dot - name < HASH_DIGITS + 2 || strchr(name, '/'))
        return NULL;
    const char *hash = dot - HASH_DIGITS;
    return hash[-1] == '.' && strspn(hash, "0123456789abcdef") == HASH_DIGITS ? hash : NULL;
}

bool blob_is_name(const char *name) {
    return hash_in(name) && (g_str_has_suffix(name, ".png") || g_str_has_suffix(name, ".zst") ||
                             g_str_has_suffix(name, ".json"));
}

char *blob_write(const char *folder, const char *stem, const char *extension, const void *data,
                 size_t size, peg_error *error) {
    // In lower case, so that names which a file system may confuse are the same name.
    g_autofree char *lower = g_ascii_strdown(stem, -1);
    g_autofree char *safe = safe_name(lower);
    g_autofree char *name =
        g_strjoin(".", safe, digest_spelling(hash_bytes(0, data, size)).text, extension, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool ok = blob_verify(folder, name, NULL) || write_file(path, data, size, error);
    return ok ? g_steal_pointer(&name) : NULL;
}

bool blob_fail(const char *name, const char *cause, peg_error *error) {
    return FAIL(error, ERROR_DAMAGED_GOLDEN,
                "the golden file \"%s\" %s; restore it from version control, or write it anew "
                "with --update",
                name, cause);
}

bool blob_read(const char *folder, const char *name, peg_bytes *bytes, bool *intact,
               peg_error *error) {
    *bytes = (peg_bytes){0};
    name = name ? name : "";
    if (!blob_is_name(name))
        return blob_fail(name, "has a name that pegbar never gives, so index.json is damaged",
                         error);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!peg_read_file(path, PEG_MAX_FILE_BYTES, bytes, error))
        return error && error->code == PEG_ERROR_MISSING && blob_fail(name, "is missing", error);
    number_text hash = digest_spelling(hash_bytes(0, bytes->data, bytes->size));
    bool matches = g_str_has_prefix(hash_in(name), hash.text);
    if (intact)
        *intact = matches;
    if (matches || intact)
        return true;
    peg_bytes_free(bytes);
    return blob_fail(name, "was changed or cut off", error);
}

bool blob_verify(const char *folder, const char *name, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    return blob_read(folder, name, &bytes, NULL, error);
}
