// Rotation deformers: each is mixed and placed alone, then a batch shares its trigonometry.
#include "live2d/evaluate/incremental.h"

#include <math.h>

typedef struct own_values {
    paint_values looks;
    quad placement; // x, y, angle, scale
} own_values;

static own_values shape_rotation(incremental_work *work, const rig_object *source, own_values own) {
    incremental_find_shapes(work, source);
    value_bounds angle = shaped_value_bounds(VALUE_ANGLE);
    value_bounds scale = shaped_value_bounds(VALUE_SCALE);
    return (own_values){
        {saturate_quad(incremental_add_shapes(work, source, VALUE_OPACITY, own.looks.multiply)),
         saturate_quad(incremental_add_shapes(work, source, VALUE_SCREEN, own.looks.screen))},
        clamp_quad(incremental_add_shapes(work, source, VALUE_X, own.placement),
                   (quad){-INFINITY, -INFINITY, angle.low, scale.low},
                   (quad){INFINITY, INFINITY, angle.high, scale.high})};
}

static ALWAYS_INLINE own_values mix_rotation(incremental_work *work, const kept_object *rotation) {
    own_values own = {0};
    const keyform_weight *weights = rotation->binding->mix.weights;
    for (uint32_t i = 0; i < rotation->binding->mix.count; i++) {
        const rig_keyform *keyform = &rotation->keyforms[weights[i].keyform];
        own.looks = add_keyform(own.looks, keyform, weights[i].weight);
        own.placement += weights[i].weight * load_quad(keyform->values + VALUE_X);
    }
    own.looks = own_appearance(work, own.looks);
    return rotation->has_shapes && rotation->source->shaped_values
               ? shape_rotation(work, rotation->source, own)
               : own;
}

// Maps the pivot and the first probe beside it together.
static ALWAYS_INLINE quad map_pivot_and_probe(const incremental_work *work,
                                              const kept_object *parent, quad placement) {
    quad pivots = SHUFFLE_QUADS(placement, placement, 0, 1, 0, 1);
    if (parent->kind != MAP_ROTATION)
        return work->kernels.warp_two_points(&parent->map,
                                             pivots + (quad){-0.0F, -0.0F, -0.0F, WARP_PROBE});
    quad local = pivots + (quad){-0.0F, -0.0F, -0.0F, ROTATION_PROBE};
    const affine_map *turn = &parent->map.rotation;
    return load_two_pairs(&turn->x_axis, &turn->x_axis) * SHUFFLE_QUADS(local, local, 0, 0, 2, 2) +
           load_two_pairs(&turn->y_axis, &turn->y_axis) * SHUFFLE_QUADS(local, local, 1, 1, 3, 3) +
           load_two_pairs(&turn->origin, &turn->origin);
}

void incremental_place_rotation(incremental_work *work, kept_object *rotation) {
    own_values own = mix_rotation(work, rotation);
    const kept_object *parent = rotation->parent;
    bool has_parent = parent->kind != MAP_NONE;
    rig_point local = {own.placement[0], own.placement[1]};
    rig_point pivot = local;
    rig_point direction = {0, -1};
    if (has_parent) {
        own.looks = inherit_appearance(own.looks, parent->looks);
        quad mapped = map_pivot_and_probe(work, parent, own.placement);
        pivot = (rig_point){mapped[0], mapped[1]};
        direction = (rig_point){mapped[2] - pivot.x, mapped[3] - pivot.y};
        if (G_UNLIKELY(direction.y == 0 && direction.x == 0))
            direction = probe_direction(&parent->map, local, pivot);
    }
    rotation->looks = own.looks;
    rotation->scale = own.placement[3] * parent->scale;
    rotation->map.rotation.origin = pivot;

    rotation_batch *batch = &work->rotations;
    uint32_t lane = batch->count++;
    work->waiting[lane] = rotation;
    rotation->batch_number = work->batch_numbers[true];
    batch->direction_x[lane] = direction.x;
    batch->direction_y[lane] = direction.y;
    batch->angle[lane] = own.placement[2];
    batch->base_angle[lane] = rotation->source->base_angle;
    batch->has_parent[lane] = has_parent;
    if (batch->count == MAX_LANES)
        incremental_turn_rotations(work);
}

static void turn_plainly(const rotation_batch *batch, uint32_t lane, const rig_keyform *first,
                         kept_object *rotation) {
    float angle = batch->angle[lane];
    if (batch->has_parent[lane])
        angle =
            inherit_angle(angle, (rig_point){batch->direction_x[lane], batch->direction_y[lane]});
    rotation->map.rotation =
        rotation_map(rotation->map.rotation.origin, batch->base_angle[lane] + angle,
                     rotation->scale, first->flip_x, first->flip_y);
}

void incremental_turn_rotations(incremental_work *work) {
    rotation_batch *batch = &work->rotations;
    unsigned done = work->kernels.turn_rotations(batch);
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        kept_object *rotation = work->waiting[lane];
        const rig_keyform *first = &rotation->keyforms[rotation->binding->mix.weights[0].keyform];
        if (G_UNLIKELY(!(done >> lane & 1))) {
            turn_plainly(batch, lane, first, rotation);
            continue;
        }
        float sine = batch->sine[lane], cosine = batch->cosine[lane];
        quad axes = (quad){cosine, sine, -sine, cosine} * rotation->scale;
        if (G_UNLIKELY(first->flip_x | first->flip_y)) {
            float x_sign = first->flip_x ? -1 : 1, y_sign = first->flip_y ? -1 : 1;
            axes *= (quad){x_sign, x_sign, y_sign, y_sign};
        }
        store_quad(&rotation->map.rotation, axes);
    }
    batch->count = 0;
    work->batch_numbers[true]++;
}
