// Trigonometry that gives the same bits everywhere, unlike the C library's. Angles are radians.
// The engine may use only these and exactly rounded functions such as sqrtf, floorf and fmodf.
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#define MATHS_PI 3.14159274F

float maths_sin(float angle);
float maths_cos(float angle);
float maths_atan2(float y, float x);

#endif
