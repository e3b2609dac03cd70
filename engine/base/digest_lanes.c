// xxHash's own code, compiled for wider vectors than its library's default build uses.
#include "base/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t digest_avx2(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}
