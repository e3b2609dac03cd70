#include "base/reader.h"

#include "base/digest.h"
#include "util/error.h"

#include <stdarg.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define ADVICE "the file is cut off or damaged; export or copy it again"

void reader_fail(reader *in, peg_error_code code, size_t offset, const char *format, ...) {
    if (in->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(in->error, code, "%s: %s: offset %zu: %s", in->path, in->section, offset, cause);
    in->failed = true;
}

size_t reader_left(const reader *in) {
    return in->failed ? 0 : in->size - in->offset;
}

void reader_seek(reader *in, size_t offset) {
    if (offset > in->size)
        reader_fail(in, PEG_ERROR_FORMAT, offset, "lies past the end, at %zu, so " ADVICE,
                    in->size);
    else
        in->offset = offset;
}

const uint8_t *reader_take(reader *in, size_t size) {
    if (size > reader_left(in))
        reader_fail(in, PEG_ERROR_FORMAT, in->offset,
                    "needs %zu bytes but %zu are left, so " ADVICE, size, reader_left(in));
    if (in->failed)
        return NULL;
    in->offset += size;
    return in->data + in->offset - size;
}

void reader_copy(reader *in, void *values, size_t size) {
    if (size == 0)
        return;
    const uint8_t *bytes = reader_take(in, size);
    if (bytes)
        memcpy(values, bytes, size);
    else
        memset(values, 0, size);
}

uint8_t reader_u8(reader *in) {
    uint8_t value = 0;
    reader_copy(in, &value, sizeof value);
    return value;
}

uint16_t reader_u16(reader *in) {
    uint16_t value = 0;
    reader_copy(in, &value, sizeof value);
    return value;
}

uint32_t reader_u32(reader *in) {
    uint32_t value = 0;
    reader_copy(in, &value, sizeof value);
    return value;
}

int32_t reader_i32(reader *in) {
    return (int32_t)reader_u32(in);
}

float reader_f32(reader *in) {
    float value = 0;
    reader_copy(in, &value, sizeof value);
    return value;
}

size_t reader_count(reader *in, size_t least_size) {
    size_t start = in->offset;
    size_t count = reader_u32(in);
    if (count <= reader_left(in) / least_size)
        return count;
    reader_fail(in, PEG_ERROR_FORMAT, start,
                "a count of %zu does not fit in the %zu bytes left, so " ADVICE, count,
                reader_left(in));
    return 0;
}

void reader_digest(const reader *in, size_t start, uint64_t *digest) {
    if (!in->failed)
        digest_bytes(digest, in->data + start, in->offset - start);
}
