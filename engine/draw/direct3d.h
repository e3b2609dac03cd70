// Names for the Direct3D 9 numbers in a solid.
#ifndef DRAW_DIRECT3D_H
#define DRAW_DIRECT3D_H

#include "draw/draw_list.h"

enum {
    STAGE_VERTEX,
    STAGE_PREVIOUS,
    STAGE_TEXTURE,
    STAGE_FACTOR,
    STAGE_SOURCE_COUNT,
    STAGE_COMPLEMENT = 0x10,
    STAGE_ALPHA_ONLY = 0x20,
};

enum {
    OPERATE_DISABLE = 1,
    OPERATE_FIRST,
    OPERATE_SECOND,
    OPERATE_MODULATE,
    OPERATE_MODULATE_2X,
    OPERATE_MODULATE_4X,
    OPERATE_ADD,
    OPERATE_ADD_SIGNED,
    OPERATE_ADD_SIGNED_2X,
    OPERATE_SUBTRACT,
    OPERATE_ADD_SMOOTH,
    OPERATE_MIX_BY_VERTEX,
    OPERATE_MIX_BY_TEXTURE,
    OPERATE_MIX_BY_FACTOR,
    OPERATE_OVER_BY_TEXTURE,
    OPERATE_MIX_BY_PREVIOUS,
    OPERATE_ADD_BY_ALPHA = 18,
    OPERATE_MODULATE_ADD_ALPHA,
    OPERATE_ADD_BY_INVERSE_ALPHA,
    OPERATE_MODULATE_INVERSE_ADD_ALPHA,
};

enum {
    FACTOR_ZERO = 1,
    FACTOR_ONE,
    FACTOR_SOURCE,
    FACTOR_INVERSE_SOURCE,
    FACTOR_SOURCE_ALPHA,
    FACTOR_INVERSE_SOURCE_ALPHA,
    FACTOR_TARGET_ALPHA,
    FACTOR_INVERSE_TARGET_ALPHA,
    FACTOR_TARGET,
    FACTOR_INVERSE_TARGET,
    FACTOR_SATURATED_ALPHA,
};

// A comparison's number, less 1, is the set of the outcomes that pass.
enum { PASS_LESS = 1, PASS_EQUAL = 2, PASS_GREATER = 4, PASS_ALWAYS = 7 };

static inline int solid_passes(const draw_solid *solid) {
    return (solid->alpha_comparison - 1) & PASS_ALWAYS;
}

// Without the factors that read the target's alpha, which counts as 1.
static inline int factor_simplified(int factor) {
    if (factor == FACTOR_INVERSE_TARGET_ALPHA || factor == FACTOR_SATURATED_ALPHA)
        return FACTOR_ZERO;
    return factor == FACTOR_TARGET_ALPHA ? FACTOR_ONE : factor;
}

// What a solid does to the target's alpha.
typedef enum solid_coverage { COVERAGE_FULL, COVERAGE_OVER, COVERAGE_KEPT } solid_coverage;

static inline solid_coverage solid_coverage_of(const draw_solid *solid) {
    bool reads_target = factor_simplified(solid->destination_factor) != FACTOR_ZERO ||
                        solid->source_factor == FACTOR_TARGET ||
                        solid->source_factor == FACTOR_INVERSE_TARGET;
    if (!solid->blends || !reads_target)
        return COVERAGE_FULL;
    return solid->destination_factor == FACTOR_INVERSE_SOURCE_ALPHA ? COVERAGE_OVER : COVERAGE_KEPT;
}

#endif
