#include "support/jmx_files.h"

#include "files/file.h"

#include <string.h>

const char *jmx_loose_root(void) {
    return source_path("tests/data/jmx/loose");
}

const char *jmx_packed_root(void) {
    return source_path("tests/data/jmx/packed");
}

const char *jmx_copy_root(void) {
    const char *root = scratch_folder();
    copy_tree(jmx_loose_root(), root);
    return root;
}

const char *jmx_path(const char *root, const char *name) {
    const char *data = g_file_test(path_in(root, "Data"), G_FILE_TEST_EXISTS) ? "Data" : "Data.pk2";
    return g_str_has_suffix(name, ".cpd") ? path_in(root, "%s/compound/made/%s", data, name)
                                          : path_in(root, "%s/res/made/%s.bsr", data, name);
}

static peg_bytes read_whole(const char *path) {
    peg_error error;
    peg_bytes file;
    assert_ok(peg_read_file(path, PEG_MAX_FILE_BYTES, &file, &error), error);
    return file;
}

static size_t find_from(const char *path, size_t start, const void *bytes, size_t size) {
    g_auto(peg_bytes) file = read_whole(path);
    const uint8_t *found = memmem(file.data + start, file.size - start, bytes, size);
    assert_non_null(found);
    return (size_t)(found - file.data);
}

size_t jmx_find(const char *path, const void *bytes, size_t size) {
    return find_from(path, 0, bytes, size);
}

void jmx_patch(const char *path, size_t offset, const void *bytes, size_t size) {
    g_auto(peg_bytes) file = read_whole(path);
    assert_true(offset + size <= file.size);
    memcpy(file.data + offset, bytes, size);
    write_bytes(path, file.data, file.size);
}

void jmx_patch_u32(const char *path, size_t offset, uint32_t value) {
    jmx_patch(path, offset, &value, sizeof value);
}

size_t jmx_find_mod(const char *path, uint32_t tag, size_t nth) {
    const struct {
        uint32_t tag;
        float lod_limit;
    } start = {tag, 0.5F};
    size_t offset = find_from(path, 0, &start, sizeof start);
    for (; nth > 0; nth--)
        offset = find_from(path, offset + 1, &start, sizeof start);
    return offset;
}
