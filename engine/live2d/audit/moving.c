// Which parameters move something. It goes by the keyforms, so no pose can be missed.
#include "live2d/audit/audit.h"

// Holders come before what they hold, and meshes before their glues.
static void mark_objects_that_matter(const peg_model *model, bool *matters) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    for (uint32_t i = rig->object_count; i-- > 0;) {
        const rig_object *object = &rig->objects[i];
        if (object->kind == RIG_GLUE && object->glue.pair_count > 0)
            matters[i] = matters[object->glue.meshes[0]] = matters[object->glue.meshes[1]] = true;
        if (object->kind == RIG_MESH)
            matters[i] |= model->drawables[object->drawable].index_count > 0 ||
                          model->drawables[object->drawable].is_hit_area;
        matters[i] |= object->kind == RIG_PART || object->kind == RIG_OFFSCREEN;
        if (matters[i] && object->deformer != RIG_NONE)
            matters[object->deformer] = true;
    }
}

static bool keyforms_differ(const rig_object *object, const rig_keyform *one,
                            const rig_keyform *other) {
    bool differs = one->flip_x != other->flip_x || one->flip_y != other->flip_y;
    for (size_t v = 0; v < VALUE_COUNT; v++)
        differs |= one->values[v] != other->values[v];
    for (size_t p = 0; p < object->point_count && !differs; p++)
        differs = one->points[p].x != other->points[p].x || one->points[p].y != other->points[p].y;
    return differs;
}

static bool adds_something(const rig_object *object, const rig_keyform *difference) {
    bool adds = false;
    for (size_t v = 0; v < VALUE_COUNT; v++)
        adds |= difference->values[v] != 0;
    for (size_t p = 0; p < object->point_count && !adds; p++)
        adds = difference->points[p].x != 0 || difference->points[p].y != 0;
    return adds;
}

// Past its keys an object is disabled, which is how some rigs hide things.
static bool can_leave_axis(const live2d_rig *rig, const rig_axis *axis) {
    const rig_parameter *parameter = &rig->parameters[axis->parameter];
    return parameter->minimum <= axis->keys[0] - parameter->snap ||
           parameter->maximum >= axis->keys[axis->key_count - 1] + parameter->snap;
}

static void mark_axes(const live2d_rig *rig, const rig_object *object, bool *moves) {
    const rig_binding *binding = &rig->bindings[object->binding];
    uint32_t stride = 1;
    for (uint32_t a = 0; a < binding->axis_count; a++) {
        const rig_axis *axis = &rig->axes[binding->axes[a]];
        bool *found = &moves[axis->parameter];
        *found |= can_leave_axis(rig, axis);
        for (uint32_t k = stride; k < binding->keyform_count && !*found; k++)
            *found = k / stride % axis->key_count > 0 &&
                     keyforms_differ(object, &object->keyforms[k], &object->keyforms[k - stride]);
        stride *= axis->key_count;
    }
}

static void mark_shapes(const live2d_rig *rig, const rig_object *object, bool *moves) {
    const rig_keyform *keyform = object->keyforms + rig->bindings[object->binding].keyform_count;
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const rig_shape *shape = &rig->shapes[object->first_shape + s];
        bool adds = false;
        for (uint32_t k = 0; k < shape->keyform_count; k++, keyform++)
            adds = adds || adds_something(object, keyform);
        moves[shape->axis->parameter] |= adds;
        for (uint32_t k = 0; k < shape->limit_count; k++)
            moves[rig->limits[shape->limits[k]].parameter] |= adds;
    }
}

void audit_mark_moving(const peg_model *model, bool *moves) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    g_autofree bool *matters = g_new0(bool, rig->object_count + 1);
    mark_objects_that_matter(model, matters);
    for (uint32_t i = 0; i < rig->object_count; i++) {
        if (matters[i]) {
            mark_axes(rig, &rig->objects[i], moves);
            mark_shapes(rig, &rig->objects[i], moves);
        }
    }
}
