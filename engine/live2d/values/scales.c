// The size of each object's space on the canvas, going by first keyforms. It need only be rough.
#include "live2d/values/values.h"

#include <math.h>

static rig_point extent_of(const rig_object *object) {
    rig_point low = {INFINITY, INFINITY};
    rig_point high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < object->point_count; i++) {
        rig_point p = object->keyforms[0].points[i];
        low = (rig_point){fminf(low.x, p.x), fminf(low.y, p.y)};
        high = (rig_point){fmaxf(high.x, p.x), fmaxf(high.y, p.y)};
    }
    return (rig_point){high.x - low.x, high.y - low.y};
}

// In canvas pixels, from the origin of the object's parent.
static float reach_of(const rig_object *object, const object_scale *scale) {
    const rig_keyform *first = &object->keyforms[0];
    float furthest = hypotf(first->values[VALUE_X], first->values[VALUE_Y]);
    for (uint32_t i = 0; i < object->point_count; i++)
        furthest = fmaxf(furthest, hypotf(first->points[i].x, first->points[i].y));
    return furthest * scale->unit[0] + scale->radius;
}

// A warp's children lie in its unit square. A rotation's are scaled by it and by the rotations
// above it, whatever warps lie between.
object_scale *rig_estimate_scales(const live2d_rig *rig) {
    object_scale *scales = g_new0(object_scale, rig->object_count + 1);
    g_autofree float *zooms = g_new0(float, rig->object_count + 1);
    float pixels = rig->canvas.pixels_per_unit;
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        uint32_t parent = object->deformer;
        zooms[i] = parent == RIG_NONE ? 1 : zooms[parent];
        scales[i] = (object_scale){.unit = {zooms[i] * pixels, zooms[i] * pixels}};
        if (parent != RIG_NONE && rig->objects[parent].kind == RIG_WARP) {
            rig_point extent = extent_of(&rig->objects[parent]);
            scales[i] = (object_scale){
                .unit = {extent.x * scales[parent].unit[0], extent.y * scales[parent].unit[1]}};
        }
        if (object->kind == RIG_ROTATION)
            zooms[i] *= fabsf(object->keyforms[0].values[VALUE_SCALE]);
    }
    for (uint32_t i = rig->object_count; i-- > 0;) {
        uint32_t parent = rig->objects[i].deformer;
        if (parent != RIG_NONE && rig->objects[parent].kind == RIG_ROTATION)
            scales[parent].radius =
                fmaxf(scales[parent].radius, reach_of(&rig->objects[i], &scales[i]));
    }
    return scales;
}
