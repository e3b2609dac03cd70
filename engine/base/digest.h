// Running 64-bit hashes, as stored with goldens: start from 0 and fold values in. What goes into a
// stored digest must not change between releases.
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include <pegbar/base.h>
#include <stdint.h>
#include <string.h>

uint64_t digest_plain(const void *data, size_t size, uint64_t seed);

static inline void digest_bytes(uint64_t *digest, const void *data, size_t size) {
    *digest = peg_digest(data, size, *digest);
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
