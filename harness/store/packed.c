#include "store/packed.h"

#include "store/blob.h"

#include <zstd.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { COMPRESSION_LEVEL = 3 };

char *packed_save(GVariant *value, const char *folder, const char *stem, peg_error *error) {
    g_autoptr(GVariant) held = g_variant_ref_sink(value);
    size_t size = g_variant_get_size(held);
    size_t room = ZSTD_compressBound(size);
    g_autofree void *packed = g_malloc(room);
    size_t length = ZSTD_compress(packed, room, g_variant_get_data(held), size, COMPRESSION_LEVEL);
    if (ZSTD_isError(length)) {
        error_set(error, PEG_ERROR_MEMORY, "%s: %s", stem, ZSTD_getErrorName(length));
        return NULL;
    }
    return blob_write(folder, stem, "zst", packed, length, error);
}

GVariant *packed_read(const char *folder, const char *name, const char *type, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    if (!blob_read(folder, name, &file, NULL, error))
        return NULL;
    unsigned long long size = ZSTD_getFrameContentSize(file.data, file.size);
    g_autofree void *content = size <= PEG_MAX_FILE_BYTES ? g_try_malloc(size + 1) : NULL;
    if (!content || ZSTD_decompress(content, size, file.data, file.size) != size) {
        blob_fail(name, "cannot be unpacked", error);
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&content), size);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(type), bytes, FALSE));
}

const void *packed_numbers(GVariant *parent, size_t child, size_t size, size_t *count) {
    g_autoptr(GVariant) array = g_variant_get_child_value(parent, child);
    return g_variant_get_fixed_array(array, count, size);
}

GVariant *packed_new_numbers(const GVariantType *type, const void *numbers, size_t count,
                             size_t size) {
    return g_variant_new_fixed_array(type, count > 0 ? numbers : "", count, size);
}
