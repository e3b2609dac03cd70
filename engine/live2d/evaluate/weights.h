// From parameter values to the weights of keyforms, and from those to an object's own values.
#ifndef LIVE2D_EVALUATE_WEIGHTS_H
#define LIVE2D_EVALUATE_WEIGHTS_H

#include "live2d/rig/rig.h"

// Written as the vector instructions work, so that every path treats NaN and -0 alike.
static inline float clamp_between(float value, float low, float high) {
    value = value < high ? value : high;
    return value > low ? value : low;
}

// Clamps or wraps an input. The `values` below are one such result per parameter.
float parameter_value(const rig_parameter *parameter, float input);

// Between key number `key` and the next.
typedef struct key_spot {
    uint32_t key;
    float fraction;
} key_spot;

static inline key_spot spot_between(const float *keys, uint32_t key, float value) {
    return (key_spot){key, (value - keys[key]) / (keys[key + 1] - keys[key])};
}

// The key of a value that lies outside an axis.
#define KEY_OUT_OF_RANGE UINT32_MAX

key_spot locate_on_axis(const rig_axis *axis, float snap, float value);

typedef struct keyform_weight {
    uint32_t keyform;
    float weight;
} keyform_weight;

// Spreads `count` weights over one more axis, whose keys are `stride` keyforms apart, and returns
// how many there are then.
static inline uint32_t spread_weights(keyform_weight *weights, uint32_t count, key_spot spot,
                                      uint32_t stride) {
    for (uint32_t i = 0; i < count; i++)
        weights[i].keyform += spot.key * stride;
    if (spot.fraction == 0)
        return count;
    for (uint32_t i = 0; i < count; i++) {
        weights[count + i] =
            (keyform_weight){weights[i].keyform + stride, weights[i].weight * spot.fraction};
        weights[i].weight *= 1 - spot.fraction;
    }
    return 2 * count;
}

// Writes at most the binding's `keyform_count` weights. None means that it is out of range.
uint32_t binding_weights(const live2d_rig *rig, const rig_binding *binding, const float *values,
                         keyform_weight *weights);

// A blend shape adds factor * (sum of weight * keyform); nothing at all if `factor` is 0.
typedef struct shape_weight {
    keyform_weight terms[2]; // counted from the shape's first keyform
    float factor;
} shape_weight;

float limit_value(const rig_axis *limit, float value);
shape_weight unlimited_shape_weights(const rig_axis *axis, float value);
shape_weight shape_weights(const live2d_rig *rig, const rig_shape *shape, const float *values);

// What blend shapes may not push a value beyond.
typedef struct value_bounds {
    float low, high;
} value_bounds;
value_bounds shaped_value_bounds(rig_value value);

// A mixed draw order is rounded down, after adding this, and kept within what an integer holds.
#define ORDER_SLACK 0.001F
#define ORDER_LIMIT 0x1p30F

// Mixes one of an object's `mixed_values` and adds its blend shapes, whose weights are `shapes`.
float mix_value(const live2d_rig *rig, const rig_object *object, rig_value value,
                const keyform_weight *weights, uint32_t weight_count, const shape_weight *shapes);

// The same for its points.
void mix_points(const live2d_rig *rig, const rig_object *object, const keyform_weight *weights,
                uint32_t weight_count, const shape_weight *shapes, rig_point *points);

#endif
