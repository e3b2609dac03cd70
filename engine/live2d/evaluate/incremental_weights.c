// From the controls that changed to the weights that depend on them.
#include "live2d/evaluate/incremental.h"

#include <math.h>
#include <string.h>

static void take_control(incremental_work *work, size_t control, float input) {
    const live2d_rig *rig = work->rig;
    work->controls[control] = input;
    if (control < rig->parameter_count) {
        const rig_parameter *parameter = &rig->parameters[control];
        work->parameters[control] =
            parameter->repeats ? parameter_value(parameter, input)
                               : clamp_between(input, parameter->minimum, parameter->maximum);
    }
}

static void make_due(schedule *plan, const uint32_t *controls, size_t count) {
    for (size_t word = 0; word < plan->word_count; word += SCHEDULE_WORD_GROUP) {
        int_quad due[SCHEDULE_WORD_GROUP / 2];
        memcpy(due, plan->due + word, sizeof due);
        for (size_t i = 0; i < count; i++) {
            const uint64_t *row = schedule_row(plan, controls[i]) + word;
            for (size_t k = 0; k < G_N_ELEMENTS(due); k++)
                due[k] |= (int_quad)load_quad(row + 2 * k);
        }
        memcpy(plan->due + word, due, sizeof due);
    }
}

// binding_weights, from the spots that are already known. The first four weights grow in a quad,
// where bit n of a lane's number says which side it takes on the nth axis that lies between keys.
static uint32_t weigh_binding(const incremental_work *work, const rig_binding *binding,
                              keyform_weight *weights) {
    const rig_axis *axes = work->rig->axes;
    int_quad keyforms = {0}, is_upper = {0, -1, 0, -1};
    quad shares = quad_of(1);
    uint32_t count = 1, stride = 1, a = 0;
    for (; a < binding->axis_count && count < LEAST_WEIGHT_ROOM; a++) {
        key_spot spot = work->spots[binding->axes[a]];
        if (spot.key == KEY_OUT_OF_RANGE)
            return 0;
        keyforms += (int32_t)(spot.key * stride);
        if (spot.fraction != 0) {
            shares *= choose_quad(is_upper, quad_of(spot.fraction), 1 - quad_of(spot.fraction));
            keyforms += is_upper & (int32_t)stride;
            is_upper = (int_quad){0, 0, -1, -1};
            count *= 2;
        }
        stride *= axes[binding->axes[a]].key_count;
    }
    store_quad(weights, SHUFFLE_QUADS((quad)keyforms, shares, 0, 4, 1, 5));
    store_quad(weights + 2, SHUFFLE_QUADS((quad)keyforms, shares, 2, 6, 3, 7));
    for (; a < binding->axis_count; a++) {
        key_spot spot = work->spots[binding->axes[a]];
        if (spot.key == KEY_OUT_OF_RANGE)
            return 0;
        count = spread_weights(weights, count, spot, stride);
        stride *= axes[binding->axes[a]].key_count;
    }
    return count;
}

static float whole_if_near_one(float sum) {
    return fabsf(sum - 1) <= WHOLE_ERROR ? sum : 0;
}

static void update_binding(const incremental_work *work, const rig_binding *source,
                           kept_binding *binding) {
    keyform_weight *weights = binding->mix.weights;
    binding->changed_in = work->pose_number;
    if (source->axis_count == 1) { // as most have
        key_spot spot = work->spots[source->axes[0]];
        weights[0] = (keyform_weight){spot.key, 1 - spot.fraction};
        weights[1] = (keyform_weight){spot.key + 1, spot.fraction};
        binding->mix.count = spot.key == KEY_OUT_OF_RANGE ? 0 : spot.fraction != 0 ? 2 : 1;
        binding->whole = whole_if_near_one(1 - spot.fraction + spot.fraction);
        return;
    }
    uint32_t count = binding->mix.count = weigh_binding(work, source, weights);
    float two = weights[0].weight + weights[1].weight;
    float four = two + weights[2].weight + weights[3].weight;
    binding->whole = whole_if_near_one(count == 4 ? four : count == 2 ? two : count == 1 ? 1 : 0);
}

// locate_on_axis, with a short cut for a value among a few keys. Rigs are padded for the load.
static key_spot locate(const rig_axis *axis, float snap, float value) {
    unsigned passed = quad_lanes_where(load_quad(axis->keys) + snap <= quad_of(value));
    uint32_t next = (uint32_t)__builtin_ctz(~passed);
    if (next < MIN(axis->key_count, 4)) {
        if (value > axis->keys[next] - snap)
            return (key_spot){next, 0};
        if (next > 0)
            return spot_between(axis->keys, next - 1, value);
    }
    return locate_on_axis(axis, snap, value);
}

void incremental_find_weights(incremental_work *work, const float *pose) {
    const live2d_rig *rig = work->rig;
    const float *values = work->parameters;
    work->pose_number++;
    size_t change_count = work->kernels.list_changes(
        work->controls, pose, (uint32_t)rig_control_count(rig), work->changes);
    for (size_t i = 0; i < change_count; i++)
        take_control(work, work->changes[i], pose[work->changes[i]]);
    make_due(&work->plan, work->changes, change_count);
    const rig_parameter *parameters = rig->parameters;
    const rig_axis *axes = rig->axes;
    key_spot *spots = work->spots;
    for (due_steps due = schedule_walk(&work->plan, DUE_AXES); next_due(&due);) {
        uint32_t parameter = axes[due.step].parameter;
        spots[due.step] = locate(&axes[due.step], parameters[parameter].snap, values[parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_SHAPE_AXES); next_due(&due);) {
        const rig_axis *axis = &rig->shape_axes[due.step];
        work->shape_axes[due.step] = unlimited_shape_weights(axis, values[axis->parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_LIMITS); next_due(&due);) {
        const rig_axis *limit = &rig->limits[due.step];
        work->limits[due.step] = limit_value(limit, values[limit->parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_BINDINGS); next_due(&due);)
        update_binding(work, &rig->bindings[due.step], &work->bindings[due.step]);
}

void incremental_find_shapes(incremental_work *work, const rig_object *object) {
    const live2d_rig *rig = work->rig;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const rig_shape *shape = &rig->shapes[object->first_shape + s];
        shape_weight weight = work->shape_axes[shape->axis - rig->shape_axes];
        for (uint32_t i = 0, count = weight.factor != 0 ? shape->limit_count : 0; i < count; i++) {
            float allowed = work->limits[shape->limits[i]];
            weight.factor = allowed < weight.factor ? allowed : weight.factor;
        }
        work->shapes[s] = weight;
    }
}

quad incremental_add_shapes(const incremental_work *work, const rig_object *object, rig_value first,
                            quad values) {
    const live2d_rig *rig = work->rig;
    const rig_keyform *keyforms = object->keyforms + rig->bindings[object->binding].keyform_count;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const keyform_weight *terms = work->shapes[s].terms;
        if (work->shapes[s].factor != 0)
            values += work->shapes[s].factor *
                      (terms[0].weight * load_quad(keyforms[terms[0].keyform].values + first) +
                       terms[1].weight * load_quad(keyforms[terms[1].keyform].values + first));
        keyforms += rig->shapes[object->first_shape + s].keyform_count;
    }
    return values;
}
