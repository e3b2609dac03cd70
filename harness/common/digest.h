// Running 64-bit hashes: start from 0 and fold values in. What goes into a stored digest must not
// change between releases.
#ifndef COMMON_DIGEST_H
#define COMMON_DIGEST_H

#include "common/text.h"

#include <inttypes.h>
#include <pegbar/base.h>
#include <string.h>

static inline uint64_t hash_bytes(uint64_t digest, const void *data, size_t size) {
    return peg_digest(data, size, digest);
}

static inline uint64_t hash_text(uint64_t digest, const char *text) {
    return hash_bytes(digest, text, text ? strlen(text) + 1 : 0);
}

static inline uint64_t hash_number(uint64_t digest, uint64_t value) {
    return hash_bytes(digest, &value, sizeof value);
}

static inline number_text digest_spelling(uint64_t digest) {
    number_text number;
    g_snprintf(number.text, sizeof number.text, "%016" PRIx64, digest);
    return number;
}

#endif
