#include "base/digest.h"

#include <xxhash.h>

uint64_t peg_digest(const void *data, size_t size, uint64_t seed) {
#ifdef __x86_64__
    enum { LONGEST_WITHOUT_VECTORS = 240 };
    if (size > LONGEST_WITHOUT_VECTORS && __builtin_cpu_supports("avx2"))
        return digest_avx2(data, size, seed);
#endif
    return XXH3_64bits_withSeed(data, size, seed);
}
