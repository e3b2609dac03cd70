// What an object can change, and which keyforms a pose uses.
#include "live2d/evaluate/weights.h"
#include "live2d/puppet.h"

static bool is_marked(const bool *marks, uint32_t object) {
    return object != RIG_NONE && marks[object];
}

// A part's draw order carries its group along, whichever parts the members belong to.
static void spread_through_groups(const live2d_rig *rig, bool *changed) {
    g_autofree bool *moved = g_new0(bool, rig->group_count + 1);
    for (uint32_t g = 0; g < rig->group_count; g++) {
        for (uint32_t i = 0; i < rig->groups[g].item_count; i++) {
            uint32_t item = rig->items[rig->groups[g].first_item + i];
            const rig_object *object = &rig->objects[item];
            changed[item] |= moved[g];
            if (object->kind != RIG_PART)
                continue;
            moved[object->folder.group] = changed[item];
            if (object->folder.offscreen != RIG_NONE)
                changed[object->folder.offscreen] |= changed[item];
        }
    }
}

void live2d_mark_reach(const peg_model *model, size_t object, bool *reached) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_object *source = &rig->objects[object];
    g_autofree bool *changed = g_new0(bool, rig->object_count);
    changed[object] = true;
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *other = &rig->objects[i];
        changed[i] |= is_marked(changed, other->part) || is_marked(changed, other->deformer);
        if (other->kind != RIG_GLUE)
            continue;
        // Glue runs in order, so a change passes only to later glues.
        const uint32_t *meshes = other->glue.meshes;
        if (changed[i] || changed[meshes[0]] || changed[meshes[1]])
            changed[meshes[0]] = changed[meshes[1]] = true;
    }
    g_autofree bool *changed_masks = g_new0(bool, rig->mask_set_count + 1);
    for (uint32_t i = 0; i < rig->mask_set_count; i++) {
        for (size_t k = 0; k < rig->mask_sets[i].count; k++)
            changed_masks[i] |= changed[rig->meshes.first + rig->mask_sets[i].meshes[k]];
    }
    spread_through_groups(rig, changed);

    for (uint32_t i = 0; i < rig->drawable_count; i++) {
        const rig_drawable *drawable = &rig->drawables[i];
        bool in_layer = source->kind == RIG_OFFSCREEN &&
                        rig_part_is_within(rig, rig->objects[drawable->object].part, source->part);
        if (in_layer || changed[drawable->object] || is_marked(changed_masks, drawable->mask_set))
            reached[i] = true;
    }
}

void live2d_mark_vertices(const peg_model *model, size_t object, bool *carried) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    g_autofree bool *within = g_new0(bool, rig->object_count);
    within[rig->objects[object].kind == RIG_OFFSCREEN ? rig->objects[object].part : object] = true;
    // A part holds its own meshes, and not those of other parts that its deformers bend.
    bool is_deformer =
        rig->objects[object].kind == RIG_WARP || rig->objects[object].kind == RIG_ROTATION;
    for (uint32_t i = 0; i < rig->object_count; i++)
        within[i] |=
            is_marked(within, is_deformer ? rig->objects[i].deformer : rig->objects[i].part);
    for (uint32_t i = 0; i < rig->drawable_count; i++) {
        const peg_drawable *drawable = &model->drawables[i];
        for (size_t k = 0; within[drawable->object] && k < drawable->vertex_count; k++)
            carried[drawable->first_vertex + k] = true;
    }
}

static void mark_shapes(const live2d_rig *rig, const rig_object *object, const float *values,
                        bool *used) {
    for (uint32_t s = 0; s < object->shape_count; s++) {
        const rig_shape *shape = &rig->shapes[object->first_shape + s];
        shape_weight weight = shape_weights(rig, shape, values);
        for (size_t i = 0; i < 2 && weight.factor != 0; i++)
            used[weight.terms[i].keyform] |= weight.terms[i].weight != 0;
        used += shape->keyform_count;
    }
}

void live2d_mark_keyforms(const peg_model *model, const float *pose, bool *used) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    g_autofree float *values = g_new0(float, rig->parameter_count + 1);
    g_autofree keyform_weight *all_weights = g_new(keyform_weight, rig->weight_count + 1);
    g_autofree bool *disabled = g_new0(bool, rig->object_count + 1);
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        values[i] = parameter_value(&rig->parameters[i], pose[i]);
    g_autofree uint32_t *counts = g_new(uint32_t, rig->binding_count + 1);
    for (uint32_t i = 0; i < rig->binding_count; i++)
        counts[i] = binding_weights(rig, &rig->bindings[i], values,
                                    all_weights + rig->bindings[i].first_weight);
    for (uint32_t i = 0; i < rig->object_count; i++) {
        const rig_object *object = &rig->objects[i];
        const rig_binding *binding = &rig->bindings[object->binding];
        const keyform_weight *weights = all_weights + binding->first_weight;
        uint32_t count = counts[object->binding];
        disabled[i] = !object->enabled || count == 0 || is_marked(disabled, object->part) ||
                      is_marked(disabled, object->deformer) ||
                      (object->kind == RIG_GLUE &&
                       (disabled[object->glue.meshes[0]] || disabled[object->glue.meshes[1]]));
        if (disabled[i])
            continue;
        bool *own = used + model->objects[i].first_keyform;
        for (uint32_t k = 0; k < count; k++)
            own[weights[k].keyform] |= weights[k].weight != 0;
        mark_shapes(rig, object, values, own + binding->keyform_count);
    }
}
