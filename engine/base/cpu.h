// Choosing kernels at run time. Files named *_avx2.c are built with -mavx2, on x86-64 only, where
// HAVE_AVX2 is defined.
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <pegbar/base.h>

// Replaces PEG_SIMD_AUTO by the best choice, and refuses one that this CPU cannot run.
bool simd_resolve(peg_simd *simd, peg_error *error);

#endif
