// Errors, warnings, instruction sets and files. Everything here is thread-safe.
#ifndef PEGBAR_BASE_H
#define PEGBAR_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PEG_API extern "C" __attribute__((visibility("default")))
#else
#define PEG_API __attribute__((visibility("default")))
#endif

// An index that names nothing.
#define PEG_NONE SIZE_MAX

// Input past these limits is refused with PEG_ERROR_LIMIT.
#define PEG_MAX_TEXTURE_SIDE 16384
#define PEG_MAX_FRAME_SIDE 8192
#define PEG_MAX_FILE_BYTES ((size_t)512 << 20)
#define PEG_MAX_TEXT_BYTES ((size_t)64 << 20)
#define PEG_MAX_TEXT_DEPTH 64
#define PEG_MAX_VERTICES 4000000
#define PEG_MAX_FRAMES 100000

typedef enum peg_error_code {
    PEG_OK,
    PEG_ERROR_MISSING,     // a file does not exist
    PEG_ERROR_IO,          // it could not be read or written
    PEG_ERROR_FORMAT,      // its content is damaged
    PEG_ERROR_UNSUPPORTED, // it is recognised, but pegbar does not read it
    PEG_ERROR_LIMIT,
    PEG_ERROR_MEMORY,
    PEG_ERROR_ARGUMENT,
    PEG_ERROR_RENDERER,
} peg_error_code;

typedef struct peg_error {
    peg_error_code code;
    char message[2044]; // UTF-8: "file: place: cause; what to do"
} peg_error;

typedef enum peg_severity { PEG_NOTE, PEG_WARNING, PEG_SEVERE } peg_severity;

// Something odd in a file whose meaning was still clear. Each id appears once in a list.
typedef struct peg_warning {
    const char *id;      // stable, such as "reference-case"
    const char *message; // about the first occurrence; holds no absolute path
    const char *fix;
    peg_severity severity;
    size_t count;
} peg_warning;

// One of the times that a warning was raised.
typedef struct peg_occurrence {
    const char *id;
    const char *path;    // of the file that it is about; NULL for the model as a whole
    const char *subject; // tells it from the others of that id and file, and holds no count
    const char *message;
} peg_occurrence;

// Every choice gives the same bits. Asking for one that the CPU lacks is an error.
typedef enum peg_simd {
    PEG_SIMD_AUTO,
    PEG_SIMD_SCALAR,
    PEG_SIMD_AVX2,
    PEG_SIMD_SSE4,
    PEG_SIMD_AVX512,
    PEG_SIMD_NEON,
} peg_simd;

// Bytes that the caller owns. A NUL follows the last one.
typedef struct peg_bytes {
    uint8_t *data;
    size_t size;
} peg_bytes;

PEG_API const char *peg_version(void);

// What PEG_SIMD_AUTO stands for on this CPU.
PEG_API peg_simd peg_simd_best(void);

// The choices that this CPU can run, slowest first; PEG_SIMD_AUTO past the last.
PEG_API peg_simd peg_simd_available(size_t index);

// Such as "avx2"; NULL for a number that names none.
PEG_API const char *peg_simd_name(peg_simd simd);

// Reads a regular file of at most `limit` bytes. A Git LFS pointer is an error.
PEG_API bool peg_read_file(const char *path, size_t limit, peg_bytes *bytes, peg_error *error);
PEG_API void peg_bytes_free(peg_bytes *bytes);

// Makes a path absolute, without "." or "..". It names what the system would open for `path`, and
// keeps the spelling of links wherever no ".." follows them.
PEG_API char *peg_path_absolute(const char *path);

// The hash of all digests: 64-bit XXH3.
PEG_API uint64_t peg_digest(const void *data, size_t size, uint64_t seed);

// Valid UTF-8 for any bytes: each byte that is not part of a character becomes "\xNN".
PEG_API char *peg_text_from_bytes(const char *bytes);

// Free what the library returns as `char *` and as NULL-terminated `char **`.
PEG_API void peg_text_free(char *text);
PEG_API void peg_texts_free(char **texts);

#endif
