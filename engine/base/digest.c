#include "base/digest.h"

#include "simd/kernels.h"

#include <stdatomic.h>
#include <xxhash.h>

uint64_t digest_plain(const void *data, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size, seed);
}

// Like the C library's memcpy, this always uses the best that the CPU has.
uint64_t peg_digest(const void *data, size_t size, uint64_t seed) {
    static const simd_kernels *_Atomic best;
    const simd_kernels *kernels = atomic_load_explicit(&best, memory_order_relaxed);
    if (!kernels)
        best = kernels = simd_kernels_of(peg_simd_best());
    return kernels->digest(data, size, seed);
}
