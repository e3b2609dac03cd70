#include "support/npy.h"

#include "support/testing.h"

npy_array npy_read(const char *path) {
    g_autofree char *file = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &file, &size, NULL) || size < 10)
        fail_msg("cannot read %s", path);
    assert_memory_equal(file, "\x93NUMPY\x01", 7);
    size_t header_size = (uint8_t)file[8] | (size_t)(uint8_t)file[9] << 8;
    g_autofree char *header = g_strndup(file + 10, header_size);

    npy_array array = {.count = 1};
    for (char *at = strchr(header, '(') + 1; g_ascii_isdigit(*at); at += strspn(at, ", ")) {
        assert_true(array.rank < G_N_ELEMENTS(array.shape));
        array.shape[array.rank] = g_ascii_strtoull(at, &at, 10);
        array.count *= array.shape[array.rank++];
    }
    size_t width = strstr(header, "<f4") || strstr(header, "<u4") ? 4
                   : strstr(header, "<u2")                        ? 2
                                                                  : 1;
    assert_int_equal(size, 10 + header_size + array.count * width);

    const uint8_t *data = (const uint8_t *)file + 10 + header_size;
    array.values = g_new0(float, array.count + 1);
    if (width == 4)
        memcpy(array.values, data, array.count * width);
    for (size_t i = 0; strstr(header, "<u4") && i < array.count; i++) {
        uint32_t whole = 0;
        memcpy(&whole, data + 4 * i, sizeof whole);
        array.values[i] = (float)whole;
    }
    for (size_t i = 0; width < 4 && i < array.count; i++)
        array.values[i] = (float)(width == 1 ? data[i] : data[2 * i] | data[2 * i + 1] << 8);
    return array;
}

void npy_clear(npy_array *array) {
    g_clear_pointer(&array->values, g_free);
}
