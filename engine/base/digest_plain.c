#include "base/digest.h"

#include <xxhash.h>

uint64_t digest_plain(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
