#include "base/maths.h"

#include "base/maths_series.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

// An angle as whole quarter turns and a remainder of at most an eighth of a turn.
typedef struct split_angle {
    unsigned quarters;
    double rest;
} split_angle;

// Multiplies by 2/pi, 24 bits at a time: each product is exact, and so is dropping whole turns.
static split_angle split_huge(double angle) {
    static const double DIGITS[] = {0xA2F983p-24,  0x6E4E44p-48,  0x1529FCp-72,
                                    0x2757D1p-96,  0xF534DDp-120, 0xC0DB62p-144,
                                    0x95993Cp-168, 0x439041p-192, 0xFE5163p-216};
    split_angle split = {0};
    for (size_t i = 0; i < sizeof DIGITS / sizeof *DIGITS; i++) {
        split.rest += fmod(angle * DIGITS[i], 4);
        double whole = rint(split.rest);
        split.quarters += (unsigned)(int)whole;
        split.rest -= whole;
    }
    split.rest *= MATHS_QUARTER_TURN;
    return split;
}

static split_angle split(float angle) {
    if (fabsf(angle) >= MATHS_MODEST_ANGLE)
        return split_huge(angle);
    double whole = rint(angle * MATHS_QUARTERS_PER_RADIAN);
    return (split_angle){(unsigned)(int)whole, angle - whole * MATHS_QUARTER_TURN};
}

static float sine_of(unsigned quarters, double x) {
    double x2 = x * x;
    double value = 0;
    if (quarters & 1) {
        const double *c = COSINE_SERIES;
        double x4 = x2 * x2;
        value = 1 + x2 * c[0] + x4 * c[1] + x4 * x2 * (c[2] + x2 * c[3]);
    } else {
        const double *c = SINE_SERIES;
        double x3 = x * x2;
        value = x + x3 * c[0] + x3 * x2 * (c[1] + x2 * c[2]);
    }
    return (float)(quarters & 2 ? -value : value);
}

float maths_sin(float angle) {
    if (!isfinite(angle))
        return NAN;
    if (angle == 0)
        return angle;
    split_angle parts = split(angle);
    return sine_of(parts.quarters, parts.rest);
}

float maths_cos(float angle) {
    if (!isfinite(angle))
        return NAN;
    split_angle parts = split(angle);
    return sine_of(parts.quarters + 1, parts.rest);
}

// Of a slope that is not negative.
static float arctangent(float slope) {
    if (slope >= MATHS_STEEP_SLOPE)
        return MATHS_PI / 2;
    size_t sector = 0;
    for (size_t i = 1; i < ARCTANGENT_SECTORS; i++)
        sector += slope >= ARCTANGENT.from[i];
    float run = ARCTANGENT.run[sector];
    float rise = ARCTANGENT.rise[sector];
    float x = (run * slope - rise) / (run + rise * slope);

    const float *c = ARCTANGENT_SERIES;
    float x2 = x * x;
    float x4 = x2 * x2;
    float even = x2 * (c[0] + x4 * (c[2] + x4 * (c[4] + x4 * (c[6] + x4 * (c[8] + x4 * c[10])))));
    float odd = x4 * (c[1] + x4 * (c[3] + x4 * (c[5] + x4 * (c[7] + x4 * c[9]))));
    return ARCTANGENT.high[sector] - (x * (even + odd) - ARCTANGENT.low[sector] - x);
}

float maths_atan2(float y, float x) {
    if (isnan(x) || isnan(y))
        return NAN;
    float slope = 0;
    if (isinf(x) && isinf(y))
        slope = 1;
    else if (y != 0)
        slope = fabsf(y / x);
    float angle = arctangent(slope);
    bool is_vertical = (x == 0 && y != 0) || (isinf(y) && !isinf(x));
    if (signbit(x) && !is_vertical)
        angle = MATHS_PI - (angle + MATHS_PI_EXCESS);
    return copysignf(angle, y);
}
