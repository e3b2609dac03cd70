// Writing JMX files piece by piece.
#ifndef SUPPORT_JMX_WRITER_H
#define SUPPORT_JMX_WRITER_H

#include "support/testing.h"

#define PUT(out, type, ...)                                                                        \
    g_byte_array_append(out, (const guint8 *)(const type[]){__VA_ARGS__},                          \
                        sizeof((const type[]){__VA_ARGS__}))

GByteArray *start_file(const char *signature);
void put_zeros(GByteArray *out, size_t words);
void put_string(GByteArray *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Enters the present offset in the table that follows the signature.
void start_section(GByteArray *out, size_t entry);

// Frees `out`.
void save_file(GByteArray *out, const char *path);

#endif
