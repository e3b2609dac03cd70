// The one way in to cglm. Its SIMD paths round differently from its plain ones and have no switch,
// so it must not see the macros that select them. Use none of its functions that call the C
// library's trigonometry.
//
// A mat3s holds the rows of a matrix for row vectors, which is how JMX files store them.
#ifndef JMX_RIG_ALGEBRA_H
#define JMX_RIG_ALGEBRA_H

#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON__
#undef __ARM_NEON_FP

#include <cglm/struct.h>

// Turns a point, then moves it.
typedef struct transform {
    versors rotation;
    vec3s translation;
} transform;

static inline vec3s vec3_of(float x, float y, float z) {
    return (vec3s){.raw = {x, y, z}};
}

static inline vec3s vec3_at(const float *values) {
    return vec3_of(values[0], values[1], values[2]);
}

static inline void vec3_store(vec3s vector, float *values) {
    for (int axis = 0; axis < 3; axis++)
        values[axis] = vector.raw[axis];
}

// Of length 1, or else zero. From 0.9.3 on, cglm's own also zeroes a vector that is merely short.
static inline vec3s vec3_unit(vec3s vector) {
    float length = glms_vec3_norm(vector);
    return length == 0 ? glms_vec3_zero() : glms_vec3_scale(vector, 1 / length);
}
#pragma GCC poison glms_vec3_normalize glm_vec3_normalize

// start + direction × distance
static inline vec3s vec3_along(vec3s start, vec3s direction, float distance) {
    return glms_vec3_add(start, glms_vec3_scale(direction, distance));
}

static inline vec3s vec3_mix(vec3s from, vec3s to, float fraction) {
    return vec3_along(from, glms_vec3_sub(to, from), fraction);
}

static inline vec3s vec3_turn(vec3s vector, mat3s rotation) {
    return glms_mat3_mulv(rotation, vector);
}

static inline mat3s mat3_of_rows(vec3s first, vec3s second, vec3s third) {
    return (mat3s){.col = {first, second, third}};
}

static inline mat3s mat3_then(mat3s first, mat3s second) {
    return glms_mat3_mul(second, first);
}

static inline transform transform_identity(void) {
    return (transform){.rotation = glms_quat_identity()};
}

static inline vec3s transform_point(transform by, vec3s point) {
    return glms_vec3_add(glms_quat_rotatev(by.rotation, point), by.translation);
}

// Applies `inner` first.
static inline transform transform_compose(transform outer, transform inner) {
    return (transform){glms_quat_mul(outer.rotation, inner.rotation),
                       transform_point(outer, inner.translation)};
}

#endif
