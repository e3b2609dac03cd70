#include "live2d/evaluate/weights.h"

#include <math.h>

float parameter_value(const rig_parameter *parameter, float input) {
    if (!parameter->repeats)
        return clamp_between(input, parameter->minimum, parameter->maximum);
    float width = parameter->maximum - parameter->minimum;
    float turns = (input - parameter->minimum) / width;
    float value = (turns - floorf(turns)) * width + parameter->minimum;
    return isfinite(value) ? value : parameter->minimum;
}

key_spot locate_on_axis(const rig_axis *axis, float snap, float value) {
    const float *keys = axis->keys;
    // Counted rather than searched, which leaves no branch to guess wrongly.
    uint32_t next = 0;
    for (uint32_t i = 0; i < axis->key_count; i++)
        next += value >= keys[i] + snap;
    if (next == axis->key_count)
        return (key_spot){KEY_OUT_OF_RANGE, 0};
    if (value > keys[next] - snap)
        return (key_spot){next, 0};
    if (next > 0)
        return spot_between(keys, next - 1, value);
    bool is_on_edge = axis->key_count > 1 && value == keys[0] - snap;
    return (key_spot){is_on_edge ? 0 : KEY_OUT_OF_RANGE, 0};
}

static key_spot locate_clamping(const rig_axis *axis, float value) {
    uint32_t last = axis->key_count - 1;
    if (value <= axis->keys[0])
        return (key_spot){0, 0};
    if (value >= axis->keys[last])
        return (key_spot){last, 0};
    uint32_t key = 0;
    for (uint32_t i = 1; i < last; i++)
        key += axis->keys[i] <= value;
    return spot_between(axis->keys, key, value);
}

uint32_t binding_weights(const live2d_rig *rig, const rig_binding *binding, const float *values,
                         keyform_weight *weights) {
    weights[0] = (keyform_weight){0, 1};
    uint32_t count = 1;
    uint32_t stride = 1;
    for (uint32_t a = 0; a < binding->axis_count; a++) {
        const rig_axis *axis = &rig->axes[binding->axes[a]];
        key_spot spot =
            locate_on_axis(axis, rig->parameters[axis->parameter].snap, values[axis->parameter]);
        if (spot.key == KEY_OUT_OF_RANGE)
            return 0;
        count = spread_weights(weights, count, spot, stride);
        stride *= axis->key_count;
    }
    return count;
}

float limit_value(const rig_axis *limit, float value) {
    key_spot spot = locate_clamping(limit, value);
    const float *weights = limit->weights + spot.key;
    if (spot.fraction == 0)
        return weights[0];
    return weights[0] * (1 - spot.fraction) + weights[1] * spot.fraction;
}

// The base key has no keyform, so it stands as the first one without weight.
static keyform_weight shape_term(const rig_axis *axis, uint32_t key, float weight) {
    if (key == axis->base_key)
        return (keyform_weight){0, 0};
    return (keyform_weight){key - (key > axis->base_key), weight};
}

shape_weight unlimited_shape_weights(const rig_axis *axis, float value) {
    key_spot spot = locate_clamping(axis, value);
    bool leaves_base = spot.key == axis->base_key;
    if (leaves_base && spot.fraction == 0)
        return (shape_weight){0};

    float remainder = 1 - spot.fraction;
    shape_weight result = {.terms = {shape_term(axis, spot.key, remainder)}, .factor = 1};
    if (spot.fraction != 0)
        result.terms[1] =
            shape_term(axis, spot.key + 1, leaves_base ? 1 - remainder : spot.fraction);
    return result;
}

shape_weight shape_weights(const live2d_rig *rig, const rig_shape *shape, const float *values) {
    shape_weight result = unlimited_shape_weights(shape->axis, values[shape->axis->parameter]);
    if (result.factor == 0)
        return result;
    for (uint32_t i = 0; i < shape->limit_count; i++) {
        const rig_axis *limit = &rig->limits[shape->limits[i]];
        float allowed = limit_value(limit, values[limit->parameter]);
        result.factor = allowed < result.factor ? allowed : result.factor;
    }
    return result;
}

value_bounds shaped_value_bounds(rig_value value) {
    switch (value) {
    case VALUE_X:
    case VALUE_Y:
        return (value_bounds){-INFINITY, INFINITY};
    case VALUE_ORDER:
        return (value_bounds){0, 1000};
    case VALUE_ANGLE:
        return (value_bounds){-3600, 3600};
    case VALUE_SCALE:
        return (value_bounds){0.0001F, 100};
    default:
        return (value_bounds){0, 1};
    }
}

static float whole_order(float order, float low, float high) {
    return (float)(int32_t)clamp_between(order + ORDER_SLACK, low, high);
}

float mix_value(const live2d_rig *rig, const rig_object *object, rig_value value,
                const keyform_weight *weights, uint32_t weight_count, const shape_weight *shapes) {
    float sum = 0;
    for (uint32_t i = 0; i < weight_count; i++)
        sum += weights[i].weight * object->keyforms[weights[i].keyform].values[value];
    if (value == VALUE_ORDER)
        sum = whole_order(sum, -ORDER_LIMIT, ORDER_LIMIT);
    if (!(object->shaped_values >> value & 1))
        return sum;

    const rig_keyform *keyforms = object->keyforms + rig->bindings[object->binding].keyform_count;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const keyform_weight *terms = shapes[s].terms;
        if (shapes[s].factor != 0)
            sum += shapes[s].factor * (terms[0].weight * keyforms[terms[0].keyform].values[value] +
                                       terms[1].weight * keyforms[terms[1].keyform].values[value]);
        keyforms += rig->shapes[object->first_shape + s].keyform_count;
    }
    value_bounds bounds = shaped_value_bounds(value);
    return value == VALUE_ORDER ? whole_order(sum, bounds.low, bounds.high)
                                : clamp_between(sum, bounds.low, bounds.high);
}

void mix_points(const live2d_rig *rig, const rig_object *object, const keyform_weight *weights,
                uint32_t weight_count, const shape_weight *shapes, rig_point *points) {
    uint32_t count = object->point_count;
    for (uint32_t p = 0; p < count; p++)
        points[p] = (rig_point){0, 0};
    for (uint32_t i = 0; i < weight_count; i++) {
        const rig_point *source = object->keyforms[weights[i].keyform].points;
        float weight = weights[i].weight;
        for (size_t p = 0; p < count; p++) {
            points[p].x += weight * source[p].x;
            points[p].y += weight * source[p].y;
        }
    }
    const rig_keyform *keyforms = object->keyforms + rig->bindings[object->binding].keyform_count;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        shape_weight shape = shapes[s];
        for (size_t p = 0; shape.factor != 0 && p < count; p++) {
            rig_point first = keyforms[shape.terms[0].keyform].points[p];
            rig_point second = keyforms[shape.terms[1].keyform].points[p];
            points[p].x +=
                shape.factor * (shape.terms[0].weight * first.x + shape.terms[1].weight * second.x);
            points[p].y +=
                shape.factor * (shape.terms[0].weight * first.y + shape.terms[1].weight * second.y);
        }
        keyforms += rig->shapes[object->first_shape + s].keyform_count;
    }
}
