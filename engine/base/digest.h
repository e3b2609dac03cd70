// Running 64-bit hashes, as stored with goldens: start from 0 and fold values in. What goes into a
// stored digest must not change between releases.
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <stdint.h>
#include <string.h>
#include <xxhash.h>
#ifdef HAVE_AVX2
#include <xxh_x86dispatch.h> // the same hashes, with the widest vectors that the CPU has
#endif

static inline void digest_bytes(uint64_t *digest, const void *data, size_t size) {
    *digest = XXH3_64bits_withSeed(data, size, *digest);
}

static inline void digest_text(uint64_t *digest, const char *text) {
    digest_bytes(digest, text, text ? strlen(text) + 1 : 0);
}

static inline void digest_int(uint64_t *digest, int64_t value) {
    digest_bytes(digest, &value, sizeof value);
}

static inline void digest_float(uint64_t *digest, float value) {
    digest_bytes(digest, &value, sizeof value);
}

#endif
