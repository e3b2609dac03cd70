// base/maths.h for a vector of values, with the same bits, for ordinary arguments.
#ifndef SIMD_MATHS_LANES_H
#define SIMD_MATHS_LANES_H

#include "base/maths.h"
#include "base/maths_series.h"
#include "simd/lanes.h"

// For angles smaller than MATHS_MODEST_ANGLE.
static inline void sincos_floats(floats angles, floats *sine, floats *cosine) {
    typedef double doubles __attribute__((vector_size(8 * LANES)));
    const double rounder = 0x1.8p52; // adding it leaves no room for a fraction
    doubles angle = __builtin_convertvector(angles, doubles);
    doubles whole = angle * MATHS_QUARTERS_PER_RADIAN + rounder - rounder;
    doubles x = angle - whole * MATHS_QUARTER_TURN;
    doubles x2 = x * x;
    doubles x3 = x * x2;
    doubles x4 = x2 * x2;
    const double *s = SINE_SERIES;
    const double *c = COSINE_SERIES;
    floats rest_sine =
        __builtin_convertvector(x + x3 * s[0] + x3 * x2 * (s[1] + x2 * s[2]), floats);
    floats rest_cosine =
        __builtin_convertvector(1.0 + x2 * c[0] + x4 * c[1] + x4 * x2 * (c[2] + x2 * c[3]), floats);

    uints quarters = to_whole(__builtin_convertvector(whole, floats));
    lane_mask is_even = ints_equal((ints)(quarters & 1), (ints){0});
    floats turned =
        xor_floats(choose(is_even, rest_sine, rest_cosine), (floats)((quarters & 2) << 30));
    *sine = choose(is_equal(angles, all(0)), angles, turned);
    *cosine =
        xor_floats(choose(is_even, rest_cosine, rest_sine), (floats)(((quarters + 1) & 2) << 30));
}

// For finite arguments that are not both zero.
static inline floats atan2_floats(floats y, floats x) {
    floats slope = abs_floats(y / x);
    floats run = all(ARCTANGENT.run[0]), rise = all(ARCTANGENT.rise[0]);
    floats high = all(ARCTANGENT.high[0]), low = all(ARCTANGENT.low[0]);
    UNROLLED
    for (int i = 1; i < ARCTANGENT_SECTORS; i++) {
        lane_mask beyond = is_at_most(all(ARCTANGENT.from[i]), slope);
        run = choose(beyond, all(ARCTANGENT.run[i]), run);
        rise = choose(beyond, all(ARCTANGENT.rise[i]), rise);
        high = choose(beyond, all(ARCTANGENT.high[i]), high);
        low = choose(beyond, all(ARCTANGENT.low[i]), low);
    }
    floats t = (run * slope - rise) / (run + rise * slope);

    const float *c = ARCTANGENT_SERIES;
    floats t2 = t * t;
    floats t4 = t2 * t2;
    floats even = t2 * (c[0] + t4 * (c[2] + t4 * (c[4] + t4 * (c[6] + t4 * (c[8] + t4 * c[10])))));
    floats odd = t4 * (c[1] + t4 * (c[3] + t4 * (c[5] + t4 * (c[7] + t4 * c[9]))));
    floats angle = high - (t * (even + odd) - low - t);

    angle = choose(is_at_most(all(MATHS_STEEP_SLOPE), slope), all(MATHS_PI / 2), angle);
    angle = choose(is_less(x, all(0)), MATHS_PI - (angle + MATHS_PI_EXCESS), angle);
    return (floats)((uints)angle | ((uints)y & 0x80000000));
}

#endif
