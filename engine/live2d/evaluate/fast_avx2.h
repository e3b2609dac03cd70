// The state of the fast evaluator. It keeps every intermediate result from one pose to the next,
// and redoes the steps that the schedule calls due.
#ifndef LIVE2D_EVALUATE_FAST_AVX2_H
#define LIVE2D_EVALUATE_FAST_AVX2_H

#include "live2d/evaluate/evaluator.h"
#include "live2d/evaluate/order.h"
#include "live2d/evaluate/points_avx2.h"
#include "live2d/evaluate/schedule.h"

// An object's first eight values are one vector, its "looks". These name its lanes for blending.
enum { LANES_SCREEN = 0x70, LANES_COLOURS = 0x7E, LANE_ORDER = 0x80 };

enum { VECTOR_FLOATS = 8 };

typedef struct fast_binding {
    keyform_weight *weights; // with room for at least VECTOR_FLOATS
    uint32_t count;          // 0 when out of range
} fast_binding;

// What an object hands down, and beside it all that posing it reads.
typedef struct fast_object {
    __m256 looks;
    deformer_map map;
    map_kind kind;
    float scale;
    float content_opacity; // of a part
    bool enabled;

    bool can_be_enabled, has_shapes;
    uint32_t point_count;
    const rig_object *source;
    const rig_keyform *keyforms;
    const fast_binding *binding;
    const struct fast_object *parent, *part; // never NULL: the work's `root` stands in for none
    rig_point *points; // its nodes or vertices; for a glue, those vertices as it found them
} fast_object;

// Rotations that wait for their trigonometry.
typedef struct rotation_queue {
    float direction_x[VECTOR_FLOATS], direction_y[VECTOR_FLOATS];
    float angle[VECTOR_FLOATS], base_angle[VECTOR_FLOATS];
    int32_t has_parent[VECTOR_FLOATS]; // all ones or 0
    fast_object *objects[VECTOR_FLOATS];
    uint32_t count;
} rotation_queue;

typedef struct fast_work {
    point_job grid_job, vertex_job;
    __m256 unmixed_lanes; // all ones where the file's version has no such value
    fast_object root;
    rotation_queue rotations;

    const live2d_rig *rig;
    evaluator_output output;
    schedule plan;
    float *controls; // as last given
    uint32_t *changes;
    float *parameters;
    key_spot *spots;
    shape_weight *shape_axes, *shapes;
    float *limits;
    fast_binding *bindings;
    fast_object *objects;
    render_sorter sorter;
    bool order_changed;
} fast_work;

static inline __m256 neutral_looks(void) {
    return _mm256_setr_ps(0, 1, 1, 1, 0, 0, 0, 0);
}

static inline bool decide_enabled(fast_object *object) {
    return object->enabled = object->can_be_enabled & (object->binding->count > 0) &
                             object->parent->enabled & object->part->enabled;
}

static inline __m256 clamp_vector(__m256 value, __m256 low, __m256 high) {
    return _mm256_max_ps(_mm256_min_ps(value, high), low);
}

static inline __m256 inherit_looks(__m256 own, __m256 parent) {
    __m256 product = own * parent;
    return _mm256_blend_ps(product, own + parent - product, LANES_SCREEN);
}

size_t fast_bytes(const live2d_rig *rig);
void *fast_create(const live2d_rig *rig, evaluator_output output, arena *memory);

// Makes due what the controls that changed can reach, and updates the weights among that.
void fast_find_weights(fast_work *work, const float *pose);

// Fills the work's `shapes` for an object.
void fast_find_shapes(fast_work *work, const rig_object *object);

// Adds the work's `shapes` to the values from `first` on, without bounding the result.
__m256 fast_add_shapes(const fast_work *work, const rig_object *object, rig_value first,
                       __m256 values);

// All of a rotation but its axes, which are ready once the queue has been flushed.
void fast_pose_rotation(fast_work *work, fast_object *rotation);
void fast_flush_rotations(fast_work *work);

#endif
