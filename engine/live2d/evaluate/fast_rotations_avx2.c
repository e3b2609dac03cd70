// Rotation deformers: each is mixed and placed alone, then eight share their trigonometry.
#include "base/maths_avx2.h"
#include "live2d/evaluate/fast_avx2.h"
#include "live2d/evaluate/warp_avx2.h"

#include <math.h>

// The pivot, angle and scale are the upper half of the vector that starts at this value.
enum { PLACEMENT_VECTOR = VALUE_X - 4 };

typedef struct own_values {
    __m256 looks;
    __m128 placement; // x, y, angle, scale
} own_values;

static own_values shape_rotation(fast_work *work, const rig_object *source, own_values own) {
    fast_find_shapes(work, source);
    __m256 looks = fast_add_shapes(work, source, VALUE_OPACITY, own.looks);
    __m256 placement = fast_add_shapes(work, source, (rig_value)PLACEMENT_VECTOR,
                                       _mm256_set_m128(own.placement, _mm_setzero_ps()));
    value_bounds angle = shaped_value_bounds(VALUE_ANGLE);
    value_bounds scale = shaped_value_bounds(VALUE_SCALE);
    __m128 low = _mm_setr_ps(-INFINITY, -INFINITY, angle.low, scale.low);
    __m128 high = _mm_setr_ps(INFINITY, INFINITY, angle.high, scale.high);
    return (own_values){clamp_vector(looks, _mm256_setzero_ps(), _mm256_set1_ps(1)),
                        _mm_max_ps(_mm_min_ps(_mm256_extractf128_ps(placement, 1), high), low)};
}

static own_values mix_rotation(fast_work *work, const fast_object *rotation) {
    own_values own = {_mm256_setzero_ps(), _mm_setzero_ps()};
    const keyform_weight *weights = rotation->binding->weights;
    for (uint32_t i = 0; i < rotation->binding->count; i++) {
        const float *values = rotation->keyforms[weights[i].keyform].values;
        own.looks += weights[i].weight * _mm256_loadu_ps(values);
        own.placement += weights[i].weight * _mm_loadu_ps(values + VALUE_X);
    }
    own.looks = _mm256_blendv_ps(own.looks, neutral_looks(), work->unmixed_lanes);
    return rotation->source->shaped_values ? shape_rotation(work, rotation->source, own) : own;
}

// Maps the pivot and the first probe beside it, in one vector.
static __m128 map_pivot_and_probe(const fast_object *parent, __m128 placement) {
    float reach = parent->kind == MAP_ROTATION ? ROTATION_PROBE : WARP_PROBE;
    __m128 pair = _mm_movelh_ps(placement, placement) + _mm_setr_ps(-0.0F, -0.0F, -0.0F, reach);
    __m256 local = _mm256_set_m128(pair, pair);
    if (parent->kind == MAP_ROTATION) {
        const affine_map *turn = &parent->map.rotation;
        return _mm256_castps256_ps128(repeat_point(&turn->x_axis) * _mm256_moveldup_ps(local) +
                                      repeat_point(&turn->y_axis) * _mm256_movehdup_ps(local) +
                                      repeat_point(&turn->origin));
    }
    if (_mm256_movemask_ps(which_inside(local)) == 0xFF) {
        warp_vectors warp = warp_vectors_of(&parent->map);
        cell_spots spots;
        find_cells(&warp, local, &spots);
        return _mm256_castps256_ps128(
            interpolate_cells(&warp, parent->kind == MAP_BILINEAR, &spots));
    }
    rig_point pivot = deform_point(&parent->map, (rig_point){pair[0], pair[1]});
    rig_point probe = deform_point(&parent->map, (rig_point){pair[2], pair[3]});
    return _mm_setr_ps(pivot.x, pivot.y, probe.x, probe.y);
}

void fast_pose_rotation(fast_work *work, fast_object *rotation) {
    own_values own = mix_rotation(work, rotation);
    const fast_object *parent = rotation->parent;
    bool has_parent = parent->kind != MAP_NONE;
    rig_point local = {own.placement[0], own.placement[1]};
    rig_point pivot = local;
    rig_point direction = {0, -1};
    if (has_parent) {
        own.looks = inherit_looks(own.looks, parent->looks);
        __m128 mapped = map_pivot_and_probe(parent, own.placement);
        pivot = (rig_point){mapped[0], mapped[1]};
        direction = (rig_point){mapped[2] - pivot.x, mapped[3] - pivot.y};
        if (G_UNLIKELY(direction.y == 0 && direction.x == 0))
            direction = probe_direction(&parent->map, local, pivot);
    }
    rotation->looks = own.looks;
    rotation->scale = own.placement[3] * parent->scale;
    rotation->map.rotation.origin = pivot;

    rotation_queue *queue = &work->rotations;
    uint32_t lane = queue->count++;
    queue->objects[lane] = rotation;
    queue->direction_x[lane] = direction.x;
    queue->direction_y[lane] = direction.y;
    queue->angle[lane] = own.placement[2];
    queue->base_angle[lane] = rotation->source->base_angle;
    queue->has_parent[lane] = has_parent ? -1 : 0;
    if (queue->count == VECTOR_FLOATS)
        fast_flush_rotations(work);
}

static const rig_keyform *first_keyform(const fast_object *rotation) {
    return &rotation->keyforms[rotation->binding->weights[0].keyform];
}

static void finish_plainly(const rotation_queue *queue, uint32_t lane) {
    fast_object *rotation = queue->objects[lane];
    float angle = queue->angle[lane];
    if (queue->has_parent[lane])
        angle =
            inherit_angle(angle, (rig_point){queue->direction_x[lane], queue->direction_y[lane]});
    rotation->map.rotation = rotation_map(
        rotation->map.rotation.origin, queue->base_angle[lane] + angle, rotation->scale,
        first_keyform(rotation)->flip_x, first_keyform(rotation)->flip_y);
}

void fast_flush_rotations(fast_work *work) {
    rotation_queue *queue = &work->rotations;
    __m256 x = _mm256_loadu_ps(queue->direction_x);
    __m256 y = _mm256_loadu_ps(queue->direction_y);
    __m256 turn = -MATHS_PI / 2 - maths_atan2_8(y, x);
    turn = _mm256_blendv_ps(turn, turn + 2 * MATHS_PI,
                            _mm256_cmp_ps(turn, _mm256_set1_ps(-MATHS_PI), _CMP_LT_OQ));
    __m256 angle = _mm256_loadu_ps(queue->angle);
    angle = _mm256_blendv_ps(angle, angle - turn * 180.0F / MATHS_PI,
                             _mm256_loadu_ps((const float *)queue->has_parent));
    __m256 radians = (_mm256_loadu_ps(queue->base_angle) + angle) * MATHS_PI / 180.0F;
    __m256 sines;
    __m256 cosines;
    maths_sincos8(radians, &sines, &cosines);

    // A direction that is zero, or not a number, has made the angle NaN, which fails this too.
    __m256 is_modest =
        _mm256_cmp_ps(maths_abs8(radians), _mm256_set1_ps(MATHS_MODEST_ANGLE), _CMP_LT_OQ);
    __m256 is_finite =
        _mm256_cmp_ps(maths_abs8(x) + maths_abs8(y), _mm256_set1_ps(INFINITY), _CMP_LT_OQ);
    int ordinary = _mm256_movemask_ps(_mm256_and_ps(is_modest, is_finite));
    for (uint32_t lane = 0; lane < queue->count; lane++) {
        fast_object *rotation = queue->objects[lane];
        const rig_keyform *first = first_keyform(rotation);
        if (G_UNLIKELY(!(ordinary >> lane & 1) | first->flip_x | first->flip_y)) {
            finish_plainly(queue, lane);
            continue;
        }
        __m128 axes =
            _mm_setr_ps(cosines[lane], sines[lane], -sines[lane], cosines[lane]) * rotation->scale;
        _mm_storeu_ps((float *)&rotation->map.rotation, axes);
    }
    queue->count = 0;
}
