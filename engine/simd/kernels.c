#include "simd/kernels.h"

#include "base/digest.h"
#include "draw/unpremultiply.h"
#include "image/mipmap.h"
#include "jmx/evaluate/skin.h"
#include "raster/kernels.h"
#include "util/error.h"

// Each is table_lanes.c, as compiled for that instruction set.
extern const simd_kernels kernels_sse4, kernels_avx2, kernels_avx512, kernels_neon;

static const simd_kernels kernels_plain = {.digest = digest_plain,
                                           .premultiply = mipmap_premultiply,
                                           .halve = mipmap_halve,
                                           .unpremultiply = unpremultiply,
                                           .draw_mesh = mesh_draw,
                                           .draw_layer = layer_draw,
                                           .draw_solid = solid_draw,
                                           .skin = skin_vertices};

// NULL if this CPU cannot run them.
const simd_kernels *simd_kernels_of(peg_simd simd) {
    switch (simd) {
    case PEG_SIMD_SCALAR:
        return &kernels_plain;
#if defined(__x86_64__)
    case PEG_SIMD_SSE4:
        return __builtin_cpu_supports("sse4.1") ? &kernels_sse4 : NULL;
    case PEG_SIMD_AVX2:
        return __builtin_cpu_supports("avx2") ? &kernels_avx2 : NULL;
    case PEG_SIMD_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                       __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                       __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
                   ? &kernels_avx512
                   : NULL;
#elif defined(__aarch64__)
    case PEG_SIMD_NEON:
        return &kernels_neon;
#endif
    default:
        return NULL;
    }
}

const char *peg_simd_name(peg_simd simd) {
    static const char *const names[] = {
        [PEG_SIMD_AUTO] = "auto", [PEG_SIMD_SCALAR] = "scalar", [PEG_SIMD_AVX2] = "avx2",
        [PEG_SIMD_SSE4] = "sse4", [PEG_SIMD_AVX512] = "avx512", [PEG_SIMD_NEON] = "neon"};
    return (size_t)simd < G_N_ELEMENTS(names) ? names[simd] : NULL;
}

peg_simd peg_simd_available(size_t index) {
    static const peg_simd slowest_first[] = {PEG_SIMD_SCALAR, PEG_SIMD_NEON, PEG_SIMD_SSE4,
                                             PEG_SIMD_AVX2, PEG_SIMD_AVX512};
    for (size_t i = 0; i < G_N_ELEMENTS(slowest_first); i++) {
        if (simd_kernels_of(slowest_first[i]) && index-- == 0)
            return slowest_first[i];
    }
    return PEG_SIMD_AUTO;
}

peg_simd peg_simd_best(void) {
    size_t last = 0;
    while (peg_simd_available(last + 1) != PEG_SIMD_AUTO)
        last++;
    return peg_simd_available(last);
}

bool simd_resolve(peg_simd *simd, peg_error *error) {
    if (*simd == PEG_SIMD_AUTO)
        *simd = peg_simd_best();
    if (!peg_simd_name(*simd))
        return FAIL(error, PEG_ERROR_ARGUMENT, "there is no instruction set %d", (int)*simd);
    return simd_kernels_of(*simd) ||
           FAIL(error, PEG_ERROR_ARGUMENT, "this CPU cannot run %s; choose auto, which is %s here",
                peg_simd_name(*simd), peg_simd_name(peg_simd_best()));
}
