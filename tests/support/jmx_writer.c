#include "support/jmx_writer.h"

#include <string.h>

GByteArray *start_file(const char *signature) {
    return g_byte_array_append(g_byte_array_new(), (const guint8 *)signature, strlen(signature));
}

void put_zeros(GByteArray *out, size_t words) {
    while (words-- > 0)
        PUT(out, uint32_t, 0);
}

void put_string(GByteArray *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    PUT(out, uint32_t, strlen(text));
    g_byte_array_append(out, (const guint8 *)text, strlen(text));
}

void start_section(GByteArray *out, size_t entry) {
    uint32_t offset = out->len;
    memcpy(out->data + 12 + entry * sizeof offset, &offset, sizeof offset);
}

void save_file(GByteArray *out, const char *path) {
    write_bytes(path, out->data, out->len);
    g_byte_array_unref(out);
}
