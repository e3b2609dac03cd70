// From the controls that changed to the weights that depend on them.
#include "live2d/evaluate/fast_avx2.h"

#include <string.h>

enum { VECTOR_FLOATS = 8 };

static void take_control(fast_work *work, size_t control, float input) {
    const live2d_rig *rig = work->rig;
    work->controls[control] = input;
    if (control < rig->parameter_count)
        work->parameters[control] = parameter_value(&rig->parameters[control], input);
    const __m256i *row = (const __m256i *)schedule_row(&work->plan, control);
    __m256i *due = (__m256i *)work->plan.due;
    for (size_t i = 0, count = work->plan.word_count / 4; i < count; i++)
        due[i] |= row[i];
}

static bool same_bits(const float *first, const float *second) {
    uint32_t bits[2];
    memcpy(&bits[0], first, sizeof *first);
    memcpy(&bits[1], second, sizeof *second);
    return bits[0] == bits[1];
}

static void take_controls(fast_work *work, const float *pose) {
    size_t count = rig_control_count(work->rig);
    size_t first = 0;
    for (; first + VECTOR_FLOATS <= count; first += VECTOR_FLOATS) {
        __m256i same =
            _mm256_cmpeq_epi32(_mm256_castps_si256(_mm256_loadu_ps(pose + first)),
                               _mm256_castps_si256(_mm256_loadu_ps(work->controls + first)));
        unsigned changed = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(same)) ^ 0xFF;
        for (; changed; changed &= changed - 1) {
            size_t control = first + (size_t)__builtin_ctz(changed);
            take_control(work, control, pose[control]);
        }
    }
    for (; first < count; first++) {
        if (!same_bits(&pose[first], &work->controls[first]))
            take_control(work, first, pose[first]);
    }
}

static uint32_t weigh_binding(const fast_work *work, const rig_binding *binding,
                              keyform_weight *weights) {
    weights[0] = (keyform_weight){0, 1};
    uint32_t count = 1;
    uint32_t stride = 1;
    for (uint32_t a = 0; a < binding->axis_count; a++) {
        key_spot spot = work->spots[binding->axes[a]];
        if (spot.key == KEY_OUT_OF_RANGE)
            return 0;
        count = spread_weights(weights, count, spot, stride);
        stride *= work->rig->axes[binding->axes[a]].key_count;
    }
    return count;
}

void fast_find_weights(fast_work *work, const float *pose) {
    const live2d_rig *rig = work->rig;
    const float *values = work->parameters;
    take_controls(work, pose);
    for (due_steps due = schedule_walk(&work->plan, DUE_AXES); next_due(&due);) {
        const rig_axis *axis = &rig->axes[due.step];
        work->spots[due.step] =
            locate_on_axis(axis, rig->parameters[axis->parameter].snap, values[axis->parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_SHAPE_AXES); next_due(&due);) {
        const rig_axis *axis = &rig->shape_axes[due.step];
        work->shape_axes[due.step] = unlimited_shape_weights(axis, values[axis->parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_LIMITS); next_due(&due);) {
        const rig_axis *limit = &rig->limits[due.step];
        work->limits[due.step] = limit_value(limit, values[limit->parameter]);
    }
    for (due_steps due = schedule_walk(&work->plan, DUE_BINDINGS); next_due(&due);) {
        fast_binding *binding = &work->bindings[due.step];
        binding->count = weigh_binding(work, &rig->bindings[due.step], binding->weights);
    }
}

void fast_find_shapes(fast_work *work, const rig_object *object) {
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

__m256 fast_add_shapes(const fast_work *work, const rig_object *object, rig_value first,
                       __m256 values) {
    const live2d_rig *rig = work->rig;
    const rig_keyform *keyforms = object->keyforms + rig->bindings[object->binding].keyform_count;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const keyform_weight *terms = work->shapes[s].terms;
        if (work->shapes[s].factor != 0)
            values +=
                work->shapes[s].factor *
                (terms[0].weight * _mm256_loadu_ps(keyforms[terms[0].keyform].values + first) +
                 terms[1].weight * _mm256_loadu_ps(keyforms[terms[1].keyform].values + first));
        keyforms += rig->shapes[object->first_shape + s].keyform_count;
    }
    return values;
}
