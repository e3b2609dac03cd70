// Reading little-endian fields without ever leaving a file's bytes.
//
// The first failure is kept, with the file, section and offset. After it every read gives zeros
// and every count is 0, so a parser may run on and look at `failed` once, at its end.
#ifndef BASE_READER_H
#define BASE_READER_H

#include <glib.h>
#include <pegbar/base.h>

typedef struct reader {
    const uint8_t *data;
    size_t size, offset;
    const char *path, *section; // for messages
    peg_error *error;
    bool failed;
} reader;

// Fails, unless it has already. Word the message as "cause; what to do".
void reader_fail(reader *in, peg_error_code code, size_t offset, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

size_t reader_left(const reader *in);
void reader_seek(reader *in, size_t offset);

// Passes over `size` bytes and returns them, or NULL.
const uint8_t *reader_take(reader *in, size_t size);
void reader_copy(reader *in, void *values, size_t size);

uint8_t reader_u8(reader *in);
uint16_t reader_u16(reader *in);
uint32_t reader_u32(reader *in);
int32_t reader_i32(reader *in);
float reader_f32(reader *in);

// Reads a 32-bit count of records that take `least_size` bytes or more each, and that must fit.
size_t reader_count(reader *in, size_t least_size);

// Folds the bytes from `start` up to the present offset into a digest.
void reader_digest(const reader *in, size_t start, uint64_t *digest);

#endif
