// One kernel's trial: seeded input, and a call that any table of kernels can answer.
#ifndef UNIT_KERNELS_H
#define UNIT_KERNELS_H

#include "simd/kernels.h"
#include "support/testing.h"

// All that a kernel may write, and more. It starts as the same noise for every instruction set, and
// is compared whole, so a write past the end shows too.
enum { OUTPUT_WORDS = 16 * 1024 };

typedef struct kernel_trial {
    const char *name;
    guint32 seeds;
    // The seed also counts through the kernel's variants. Free the result with `release`.
    void *(*prepare)(GRand *random, guint32 seed);
    void (*run)(const void *input, const simd_kernels *kernels, uint32_t *output);
    void (*release)(void *input);
} kernel_trial;

// Each ends with a zeroed row.
extern const kernel_trial row_trials[], raster_trials[], deform_trials[];

static inline float random_between(GRand *random, double low, double high) {
    return (float)g_rand_double_range(random, low, high);
}

#endif
