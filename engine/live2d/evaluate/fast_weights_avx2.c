// From the controls that changed to the weights that depend on them.
#include "live2d/evaluate/fast_avx2.h"

#include <string.h>

static void take_control(fast_work *work, size_t control, float input) {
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
    for (size_t word = 0; word < plan->word_count; word += 4) {
        __m256i due = _mm256_load_si256((const __m256i *)(plan->due + word));
        for (size_t i = 0; i < count; i++)
            due |= _mm256_load_si256((const __m256i *)(schedule_row(plan, controls[i]) + word));
        _mm256_store_si256((__m256i *)(plan->due + word), due);
    }
}

static bool same_bits(const float *first, const float *second) {
    uint32_t bits[2];
    memcpy(&bits[0], first, sizeof *first);
    memcpy(&bits[1], second, sizeof *second);
    return bits[0] == bits[1];
}

static size_t list_changes(const fast_work *work, const float *pose, uint32_t *changes) {
    size_t count = 0;
    uint32_t end = (uint32_t)rig_control_count(work->rig);
    uint32_t first = 0;
    for (; first + VECTOR_FLOATS <= end; first += VECTOR_FLOATS) {
        __m256i same =
            _mm256_cmpeq_epi32(_mm256_castps_si256(_mm256_loadu_ps(pose + first)),
                               _mm256_castps_si256(_mm256_loadu_ps(work->controls + first)));
        unsigned changed = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(same)) ^ 0xFF;
        for (; changed; changed &= changed - 1)
            changes[count++] = first + (uint32_t)__builtin_ctz(changed);
    }
    for (; first < end; first++) {
        if (!same_bits(&pose[first], &work->controls[first]))
            changes[count++] = first;
    }
    return count;
}

// binding_weights, with a lane for each of up to eight weights. Bit n of a lane's number says which
// side it takes on the nth axis that lies between keys.
static uint32_t weigh_binding(const fast_work *work, const rig_binding *binding,
                              keyform_weight *weights) {
    __m256i keyforms = _mm256_setzero_si256();
    __m256 shares = _mm256_set1_ps(1);
    __m256i sides =
        _mm256_setr_epi32(0, 4 << 28, 2 << 28, 6 << 28, 1 << 28, 5 << 28, 3 << 28, 7 << 28);
    uint32_t first = 0;
    uint32_t count = 1;
    uint32_t stride = 1;
    for (uint32_t a = 0; a < binding->axis_count; a++) {
        key_spot spot = work->spots[binding->axes[a]];
        if (spot.key == KEY_OUT_OF_RANGE)
            return 0;
        first += spot.key * stride;
        if (spot.fraction != 0) {
            if (count == VECTOR_FLOATS)
                return binding_weights(work->rig, binding, work->parameters, weights);
            sides = _mm256_slli_epi32(sides, 1);
            __m256i is_upper = _mm256_srai_epi32(sides, 31);
            __m256 fraction = _mm256_set1_ps(spot.fraction);
            shares *= _mm256_blendv_ps(1.0F - fraction, fraction, _mm256_castsi256_ps(is_upper));
            keyforms = _mm256_add_epi32(keyforms, is_upper & _mm256_set1_epi32((int32_t)stride));
            count *= 2;
        }
        stride *= work->rig->axes[binding->axes[a]].key_count;
    }
    __m256 numbers =
        _mm256_castsi256_ps(_mm256_add_epi32(keyforms, _mm256_set1_epi32((int32_t)first)));
    __m256 low = _mm256_unpacklo_ps(numbers, shares);
    __m256 high = _mm256_unpackhi_ps(numbers, shares);
    _mm256_storeu2_m128((float *)(weights + 4), (float *)weights, low);
    _mm256_storeu2_m128((float *)(weights + 6), (float *)(weights + 2), high);
    return count;
}

static key_spot locate(const fast_work *work, const rig_axis *axis) {
    float snap = work->rig->parameters[axis->parameter].snap;
    float value = work->parameters[axis->parameter];
    if (axis->key_count <= VECTOR_FLOATS) {
        __m256 passed =
            _mm256_cmp_ps(_mm256_loadu_ps(axis->keys) + snap, _mm256_set1_ps(value), _CMP_LE_OQ);
        uint32_t next = (uint32_t)__builtin_ctz(~(unsigned)_mm256_movemask_ps(passed));
        if (next < axis->key_count && value > axis->keys[next] - snap)
            return (key_spot){next, 0};
        if (next < axis->key_count && next > 0)
            return spot_between(axis->keys, next - 1, value);
    }
    return locate_on_axis(axis, snap, value);
}

void fast_find_weights(fast_work *work, const float *pose) {
    const live2d_rig *rig = work->rig;
    const float *values = work->parameters;
    size_t change_count = list_changes(work, pose, work->changes);
    for (size_t i = 0; i < change_count; i++)
        take_control(work, work->changes[i], pose[work->changes[i]]);
    make_due(&work->plan, work->changes, change_count);
    for (due_steps due = schedule_walk(&work->plan, DUE_AXES); next_due(&due);)
        work->spots[due.step] = locate(work, &rig->axes[due.step]);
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
