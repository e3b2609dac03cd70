// The one table of kernels for each instruction set. All give the bits of the plain C ones.
// Each member is described beside its plain function, in the folder that owns it.
#ifndef SIMD_KERNELS_H
#define SIMD_KERNELS_H

#include <pegbar/base.h>

// The floats in the widest vector. Buffers that kernels overrun are padded by this much.
enum { MAX_LANES = 16 };

struct brush;
struct deform_kernels;
struct draw_mesh;
struct draw_solid;
struct point;
struct skin_job;
struct solid_target;

typedef struct simd_kernels {
    // base/digest.h
    uint64_t (*digest)(const void *data, size_t size, uint64_t seed);
    // image/mipmap.h
    void (*premultiply)(uint32_t *texels, int count);
    void (*halve)(const uint32_t *upper, const uint32_t *lower, uint32_t *halved, int count);
    // draw/unpremultiply.h
    void (*unpremultiply)(const uint32_t *from, uint32_t *to, int count);
    // raster/kernels.h
    void (*draw_mesh)(const struct brush *pen, const struct draw_mesh *mesh,
                      const struct point *points);
    void (*draw_layer)(const struct brush *pen, const uint32_t *layer);
    void (*draw_solid)(const struct solid_target *target, const struct draw_solid *solid,
                       const struct point *points);
    // jmx/evaluate/skin.h
    void (*skin)(const struct skin_job *job, float *skinned);
    // live2d/evaluate/kernels.h. NULL for plain C, whose evaluator is the reference as a whole.
    const struct deform_kernels *deform;
} simd_kernels;

// Replaces PEG_SIMD_AUTO by the best choice, and refuses one that this CPU cannot run.
bool simd_resolve(peg_simd *simd, peg_error *error);

// For a choice that has been resolved.
const simd_kernels *simd_kernels_of(peg_simd simd);

#endif
