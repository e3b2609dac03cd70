#include "base/digest.h"

#include "simd/kernels.h"

#include <stdatomic.h>

// Like the C library's memcpy, this always uses the best that the CPU has.
uint64_t peg_digest(const void *data, size_t size, uint64_t seed) {
    static const simd_kernels *_Atomic best;
    const simd_kernels *kernels = atomic_load_explicit(&best, memory_order_relaxed);
    if (!kernels)
        best = kernels = simd_kernels_of(peg_simd_best());
    return kernels->digest(data, size, seed);
}
