// The constants behind base/maths.h, for kernels that must give the same bits.
//
// Cubism Core calls the C library, and a rig can amplify the last bit of an angle to half a pixel.
// So these are not the closest approximations, but the published ones that glibc 2.36 evaluates:
// the minimax polynomials of Arm's Optimized Routines for sine and cosine, in double precision,
// and fdlibm's breakpoints and series for the arctangent, in single precision.
#ifndef BASE_MATHS_SERIES_H
#define BASE_MATHS_SERIES_H

#define MATHS_QUARTER_TURN 0x1.921FB54442D18p0
#define MATHS_QUARTERS_PER_RADIAN 0x1.45F306DC9C883p-1
// Below this, one multiple of a quarter turn can be subtracted without losing accuracy.
#define MATHS_MODEST_ANGLE 120.0F
// What MATHS_PI has too much.
#define MATHS_PI_EXCESS 8.7422776573e-08F

// Coefficients of x^3, x^5, x^7 and of x^2 to x^8.
static const double SINE_SERIES[3] = {-0x1.555545995a603p-3, 0x1.1107605230bc4p-7,
                                      -0x1.994eb3774cf24p-13};
static const double COSINE_SERIES[4] = {-0x1.ffffffd0c621cp-2, 0x1.55553e1068f19p-5,
                                        -0x1.6c087e89a359dp-10, 0x1.99343027bf8c3p-16};

// (x - atan x) / x, as coefficients of x^2, x^4...
static const float ARCTANGENT_SERIES[11] = {
    3.3333334327e-01F, -2.0000000298e-01F, 1.4285714924e-01F, -1.1111110449e-01F,
    9.0908870101e-02F, -7.6918758452e-02F, 6.6610731184e-02F, -5.8335702866e-02F,
    4.9768779427e-02F, -3.6531571299e-02F, 1.6285819933e-02F};

// A slope from `from` on is measured against the direction (run, rise), whose angle is high + low.
enum { ARCTANGENT_SECTORS = 5 };
static const struct {
    float from[ARCTANGENT_SECTORS], run[ARCTANGENT_SECTORS], rise[ARCTANGENT_SECTORS];
    float high[ARCTANGENT_SECTORS], low[ARCTANGENT_SECTORS];
} ARCTANGENT = {
    .from = {0, 0.4375F, 0.6875F, 1.1875F, 2.4375F},
    .run = {1, 2, 1, 1, 0},
    .rise = {0, 1, 1, 1.5F, 1},
    .high = {0, 4.6364760399e-01F, 7.8539812565e-01F, 9.8279368877e-01F, 1.5707962513e+00F},
    .low = {0, 5.0121582440e-09F, 3.7748947079e-08F, 3.4473217170e-08F, 7.5497894159e-08F},
};
// From this slope on, the angle is a quarter turn.
#define MATHS_STEEP_SLOPE 0x1p25F

#endif
