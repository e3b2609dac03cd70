// The state of the incremental evaluator. It keeps every intermediate result from one pose to the
// next, and redoes the steps that the schedule calls due. Only its kernels know an instruction set.
#ifndef LIVE2D_EVALUATE_INCREMENTAL_H
#define LIVE2D_EVALUATE_INCREMENTAL_H

#include "live2d/evaluate/evaluator.h"
#include "live2d/evaluate/kernels.h"
#include "live2d/evaluate/order.h"
#include "live2d/evaluate/schedule.h"

// Weights are written a quad of them at a time.
enum { LEAST_WEIGHT_ROOM = 4 };

// An object's first eight values.
typedef struct paint_values {
    quad multiply; // after the opacity
    quad screen;   // before the draw order
} paint_values;

static ALWAYS_INLINE paint_values add_keyform(paint_values sum, const rig_keyform *keyform,
                                              float weight) {
    return (paint_values){sum.multiply + weight * load_quad(keyform->values),
                          sum.screen + weight * load_quad(keyform->values + VALUE_SCREEN)};
}

// A batch of points is moved once it holds this many points and blend shapes, while it is in cache.
enum { BATCH_LOAD = 384 };

typedef struct kept_binding {
    keyform_mix mix;     // with room for at least LEAST_WEIGHT_ROOM; of none when out of range
    uint64_t changed_in; // the number of a pose
    // The sum of the weights, or 0 unless they are at most four and add up to very nearly 1.
    float whole;
} kept_binding;

// Such weights mix a draw order with itself to within 11 * 2^-24 of it. Up to MOST_STEADY_ORDER
// that is less than ORDER_SLACK, so the order stays as it is.
enum { MOST_STEADY_ORDER = 1000 };
#define WHOLE_ERROR 0x1p-22F

// What an object hands down, and beside it all that posing it reads.
typedef struct kept_object {
    paint_values looks;
    deformer_map map;
    map_kind kind;
    float scale;
    float content_opacity; // of a part
    bool enabled;
    uint32_t batch_number; // the last that it joined

    bool can_be_enabled, has_shapes;
    // If every keyform is opaque and uncoloured, and has one whole draw order, that; or else -1.
    int32_t steady_order;
    const rig_object *source;
    const rig_keyform *keyforms;
    const kept_binding *binding;
    const struct kept_object *parent, *part; // never NULL: the work's `root` stands in for none
    // The target is its nodes or its vertices. A glue's is those vertices as it found them.
    point_task task;
    uint32_t load; // that it adds to a batch: a multiple of POINT_PADDING
    // Under a warp: room for the task's spots, and the binding's `changed_in` that they are of.
    void *own_spots;
    uint64_t own_spots_of;
} kept_object;

typedef struct incremental_work {
    rotation_batch rotations;
    kept_object *waiting[MAX_LANES]; // those rotations
    deform_kernels kernels;
    point_batch points;
    shape_points *batch_shapes, *next_shape;
    char *batch_spots;
    uint32_t batch_load;
    uint32_t batch_numbers[2]; // of the batches now filling: of warps, and of rotations
    kept_object root;
    // Older files have no colours, so an appearance keeps only these bits, and gains these.
    int_quad kept_multiply, kept_screen, neutral_multiply;

    const live2d_rig *rig;
    evaluator_output output;
    schedule plan;
    uint64_t pose_number;
    float *controls; // as last given
    uint32_t *changes;
    float *parameters;
    key_spot *spots;
    shape_weight *shape_axes, *shapes;
    float *limits;
    kept_binding *bindings;
    kept_object *objects;
    render_sorter sorter;
    bool order_changed;
} incremental_work;

static ALWAYS_INLINE bool decide_enabled(kept_object *object) {
    return object->enabled = object->can_be_enabled & (object->binding->mix.count > 0) &
                             object->parent->enabled & object->part->enabled;
}

static ALWAYS_INLINE quad saturate_quad(quad value) {
    return clamp_quad(value, quad_of(0), quad_of(1));
}

// An object's own appearance, from the sum of its keyforms'.
static ALWAYS_INLINE paint_values own_appearance(const incremental_work *work, paint_values mixed) {
    return (paint_values){
        (quad)(((int_quad)mixed.multiply & work->kept_multiply) | work->neutral_multiply),
        (quad)((int_quad)mixed.screen & work->kept_screen)};
}

// The draw order is of no use afterwards.
static ALWAYS_INLINE paint_values inherit_appearance(paint_values own, paint_values parent) {
    return (paint_values){own.multiply * parent.multiply,
                          own.screen + parent.screen - own.screen * parent.screen};
}

size_t incremental_bytes(const live2d_rig *rig);
void *incremental_create(const live2d_rig *rig, const deform_kernels *kernels,
                         evaluator_output output, arena *memory);

// Makes due what the controls that changed can reach, and updates the weights among that.
void incremental_find_weights(incremental_work *work, const float *pose);

// Fills the work's `shapes` for an object.
void incremental_find_shapes(incremental_work *work, const rig_object *object);

// Adds the work's `shapes` to the four values from `first` on, without bounding the result.
quad incremental_add_shapes(const incremental_work *work, const rig_object *object, rig_value first,
                            quad values);

// All of a rotation but its axes, which are ready once the waiting rotations have been turned.
void incremental_place_rotation(incremental_work *work, kept_object *rotation);
void incremental_turn_rotations(incremental_work *work);

#endif
