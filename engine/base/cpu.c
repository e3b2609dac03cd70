#include "base/cpu.h"

#include "base/error.h"

peg_simd peg_simd_best(void) {
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2"))
        return PEG_SIMD_AVX2;
#endif
    return PEG_SIMD_SCALAR;
}

bool simd_resolve(peg_simd *simd, peg_error *error) {
    if (*simd == PEG_SIMD_AUTO)
        *simd = peg_simd_best();
    if (*simd != PEG_SIMD_SCALAR && *simd != peg_simd_best())
        return FAIL(error, PEG_ERROR_ARGUMENT, "this CPU has no AVX2; choose scalar or auto");
    return true;
}
