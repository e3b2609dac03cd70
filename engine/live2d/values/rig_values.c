// The values of a moc3, by parameter and object. A field that a version lacks has its neutral
// value, so that an export for a newer version differs only in that.
#include "base/digest.h"
#include "live2d/values/values.h"

#include <math.h>

static void refer_to_object(peg_values *values, const live2d_rig *rig, uint32_t object) {
    if (object != RIG_NONE)
        values_refer(values, rig_kind_name(rig->objects[object].kind), rig->objects[object].id);
}

static void add_link(peg_values *values, const char *name, peg_concern concern,
                     const live2d_rig *rig, uint32_t object) {
    values_add_field(values, name, concern);
    refer_to_object(values, rig, object);
}

static void add_canvas(const live2d_rig *rig, peg_values *values) {
    const moc3_canvas *canvas = &rig->canvas;
    values_add_int(values, "moc3 version", PEG_CONCERN_DATA, rig->version);
    values_add_text(values, "byte order", PEG_CONCERN_DATA, rig->big_endian ? "big" : "little");
    values_add_float(values, "canvas width", PEG_CONCERN_INTERFACE, canvas->width);
    values_add_float(values, "canvas height", PEG_CONCERN_INTERFACE, canvas->height);
    values_add_float(values, "canvas origin x", PEG_CONCERN_INTERFACE, canvas->origin_x);
    values_add_float(values, "canvas origin y", PEG_CONCERN_INTERFACE, canvas->origin_y);
    values_add_float(values, "pixels per unit", PEG_CONCERN_INTERFACE, canvas->pixels_per_unit);
    values_add_int(values, "canvas flags", PEG_CONCERN_GEOMETRY, rig->file.canvas_flags);
}

static void add_parameter(const peg_model *model, uint32_t index, peg_values *values) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_parameter *parameter = &rig->parameters[index];
    peg_record *record = values_add_record(values, "parameter", model->controls[index].id);
    record->name = model->controls[index].name;
    record->control = index;
    values_add_float(values, "default", PEG_CONCERN_INTERFACE, parameter->initial);
    values_add_float(values, "minimum", PEG_CONCERN_INTERFACE, parameter->minimum);
    values_add_float(values, "maximum", PEG_CONCERN_INTERFACE, parameter->maximum);
    values_add_int(values, "repeats", PEG_CONCERN_INTERFACE, parameter->repeats);
    values_add_int(values, "decimals", PEG_CONCERN_DATA, rig->file.param.decimals[index]);
    values_add_int(values, "blend shape", PEG_CONCERN_DATA, parameter->is_blend_shape);
}

static void hash_axis(peg_values *values, const live2d_rig *rig, const rig_axis *axis) {
    values_refer(values, "parameter", rig->parameters[axis->parameter].id);
    values_fold(values, axis->keys, axis->key_count * sizeof(float));
    values_hash_int(values, axis->base_key);
}

// The order of a shape's limits means nothing, and follows the order of the parameters.
static void add_limits(peg_values *values, const live2d_rig *rig, const rig_object *object) {
    peg_field *field = values_add_field(values, "blend-shape limits", PEG_CONCERN_ANIMATION);
    field->is_set = true;
    for (uint32_t i = 0; i < object->shape_count; i++) {
        const rig_shape *shape = &rig->shapes[object->first_shape + i];
        for (uint32_t k = 0; k < shape->limit_count; k++) {
            const rig_axis *limit = &rig->limits[shape->limits[k]];
            uint64_t one = i;
            digest_bytes(&one, limit->keys, limit->key_count * sizeof(float));
            digest_bytes(&one, limit->weights, limit->key_count * sizeof(float));
            field->digest += one;
            values_refer(values, "parameter", rig->parameters[limit->parameter].id);
        }
    }
}

static void add_keys(peg_values *values, const live2d_rig *rig, const rig_object *object) {
    const rig_binding *binding = &rig->bindings[object->binding];
    values_add_field(values, "keys", PEG_CONCERN_ANIMATION);
    for (uint32_t i = 0; i < binding->axis_count; i++)
        hash_axis(values, rig, &rig->axes[binding->axes[i]]);
    for (uint32_t i = 0; i < object->shape_count; i++)
        hash_axis(values, rig, rig->shapes[object->first_shape + i].axis);
    if (object->shape_count > 0)
        add_limits(values, rig, object);
}

// Values `first` up to `end` of each keyform.
static void add_plain_keyforms(peg_values *values, const char *name, peg_concern concern,
                               const rig_object *object, rig_value first, rig_value end) {
    static const float ONES[VALUE_COUNT] = {1, 1, 1, 1, 1, 1, 1, 1};
    values_add_field(values, name, concern);
    for (uint32_t k = 0; k < object->keyform_count; k++) {
        const float *numbers = object->keyforms[k].values + first;
        values_fold(values, numbers, (end - first) * sizeof(float));
        if (first != VALUE_INTENSITY)
            values_sketch(values, numbers, ONES, end - first);
    }
}

static void add_points(peg_values *values, const rig_object *object, const object_scale *scale) {
    values_add_field(values, "keyforms", PEG_CONCERN_GEOMETRY);
    for (uint32_t k = 0; object->point_count > 0 && k < object->keyform_count; k++) {
        const float *points = &object->keyforms[k].points->x;
        values_fold(values, points, object->point_count * sizeof(rig_point));
        values_sketch_points(values, points, object->point_count, 2, scale->unit);
    }
}

static void add_placements(peg_values *values, const rig_object *object,
                           const object_scale *scale) {
    float zoom = fmaxf(fabsf(object->keyforms[0].values[VALUE_SCALE]), 1e-9F);
    const float scales[] = {scale->unit[0], scale->unit[1], scale->radius * (float)(G_PI / 180),
                            scale->radius / zoom, scale->radius};
    values_add_field(values, "keyforms", PEG_CONCERN_GEOMETRY);
    values_fold(values, &object->base_angle, sizeof(float));
    for (uint32_t k = 0; k < object->keyform_count; k++) {
        const rig_keyform *keyform = &object->keyforms[k];
        const float *own = keyform->values;
        float flips = (float)(2 * keyform->flip_x + 4 * keyform->flip_y);
        values_fold(values, own + VALUE_X, (VALUE_INTENSITY - VALUE_X) * sizeof(float));
        values_fold(values, &flips, sizeof flips);
        values_sketch(values,
                      (float[]){own[VALUE_X], own[VALUE_Y], own[VALUE_ANGLE] + object->base_angle,
                                own[VALUE_SCALE], flips},
                      scales, G_N_ELEMENTS(scales));
    }
}

static void add_style(peg_values *values, const live2d_rig *rig, const rig_drawable *drawable) {
    values_add_field(values, "blending", PEG_CONCERN_APPEARANCE);
    values_hash_int(values, drawable->colour);
    values_hash_int(values, drawable->alpha);
    values_add_field(values, "culling", PEG_CONCERN_APPEARANCE);
    values_hash_int(values, drawable->double_sided);
    values_add_field(values, "masks", PEG_CONCERN_APPEARANCE)->is_set = true;
    values_hash_int(values, drawable->mask_inverted);
    const rig_mask_set *set =
        drawable->mask_set == RIG_NONE ? NULL : &rig->mask_sets[drawable->mask_set];
    for (size_t i = 0; set && i < set->count; i++)
        refer_to_object(values, rig, rig->meshes.first + (uint32_t)set->meshes[i]);
}

static void add_mesh(const peg_model *model, const rig_object *mesh, peg_values *values) {
    const live2d_model *puppet = live2d_of(model);
    const live2d_rig *rig = &puppet->rig;
    const rig_drawable *drawable = &rig->drawables[mesh->drawable];
    values_add_field(values, "triangles", PEG_CONCERN_TOPOLOGY);
    values_hash_int(values, mesh->point_count);
    values_fold(values, drawable->indices, drawable->index_count * sizeof(uint16_t));
    values_add_field(values, "UVs", PEG_CONCERN_TEXTURE);
    values_fold(values, drawable->uvs, mesh->point_count * sizeof(rig_point));
    values_add_int(values, "texture", PEG_CONCERN_TEXTURE, drawable->texture);
    values_add_int(values, "visible flag", PEG_CONCERN_DATA,
                   rig->file.mesh.visible[mesh->drawable]);
    add_style(values, rig, drawable);
}

static void add_glue(const live2d_rig *rig, const rig_object *glue, peg_values *values) {
    size_t count = 2 * (size_t)glue->glue.pair_count;
    add_link(values, "vertices", PEG_CONCERN_TOPOLOGY, rig, glue->glue.meshes[0]);
    refer_to_object(values, rig, glue->glue.meshes[1]);
    values_fold(values, glue->glue.vertices, count * sizeof(uint16_t));
    values_add_field(values, "weights", PEG_CONCERN_GEOMETRY);
    values_fold(values, glue->glue.weights, count * sizeof(float));
    add_plain_keyforms(values, "intensity", PEG_CONCERN_GEOMETRY, glue, VALUE_INTENSITY,
                       VALUE_COUNT);
}

// Which objects a group sorts is told by each of them.
static void add_order_range(const live2d_rig *rig, uint32_t group, peg_values *values) {
    values_add_field(values, "draw-order range", PEG_CONCERN_ORDER)->is_derived = true;
    if (group >= rig->group_count)
        return;
    int32_t ends[] = {rig->groups[group].lowest, rig->groups[group].highest};
    values_fold(values, ends, sizeof ends);
    values_set_text(values, "%d..%d", ends[0], ends[1]);
}

static void add_own_fields(const peg_model *model, uint32_t index, const object_scale *scale,
                           peg_values *values) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_object *object = &rig->objects[index];
    if (object->kind == RIG_WARP || object->kind == RIG_ROTATION)
        values_add_int(values, "visible flag", PEG_CONCERN_DATA,
                       rig->file.deformer.visible[index - rig->deformers.first]);
    switch (object->kind) {
    case RIG_PART:
        values_add_int(values, "starts visible", PEG_CONCERN_INTERFACE,
                       object->folder.starts_visible);
        add_order_range(rig, object->folder.group, values);
        break;
    case RIG_WARP:
        values_add_field(values, "grid", PEG_CONCERN_TOPOLOGY);
        values_fold(values, (uint32_t[]){object->grid.columns, object->grid.rows}, 8);
        values_set_text(values, "%ux%u", object->grid.columns, object->grid.rows);
        values_add_int(values, "bilinear", PEG_CONCERN_GEOMETRY, object->grid.bilinear);
        add_points(values, object, scale);
        break;
    case RIG_ROTATION:
        add_placements(values, object, scale);
        break;
    case RIG_MESH:
        add_points(values, object, scale);
        add_mesh(model, object, values);
        break;
    case RIG_GLUE:
        add_glue(rig, object, values);
        break;
    case RIG_OFFSCREEN:
        add_style(values, rig, &rig->drawables[object->drawable]);
        break;
    }
}

static void add_object(const peg_model *model, uint32_t index, const object_scale *scale,
                       uint32_t sorted_in, peg_values *values) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_object *object = &rig->objects[index];
    peg_record *record = values_add_object(values, index);
    if (object->kind == RIG_PART)
        record->control = rig->parameter_count + index;
    if (object->kind == RIG_OFFSCREEN)
        record->subject = (peg_reference){"part", object->id};
    add_keys(values, rig, object);
    add_own_fields(model, index, scale, values);
    if (object->kind == RIG_GLUE)
        return;
    add_link(values, "parent", PEG_CONCERN_GEOMETRY, rig, object->deformer);
    add_link(values, "part", PEG_CONCERN_INTERFACE, rig, object->part);
    values_add_int(values, "enabled", PEG_CONCERN_APPEARANCE, object->enabled);
    if (object->mixed_values & VALUES_OPACITY)
        add_plain_keyforms(values, "opacity or colour", PEG_CONCERN_APPEARANCE, object,
                           VALUE_OPACITY, VALUE_ORDER);
    if (object->mixed_values & VALUES_ORDER) {
        add_plain_keyforms(values, "draw order", PEG_CONCERN_ORDER, object, VALUE_ORDER, VALUE_X);
        add_link(values, "draw-order group", PEG_CONCERN_ORDER, rig, sorted_in);
    }
}

// For each object, the part whose group sorts it, or RIG_NONE.
static uint32_t *find_sorting_parts(const live2d_rig *rig) {
    uint32_t *parts = g_new(uint32_t, rig->object_count + 1);
    memset(parts, 0xFF, (rig->object_count + 1) * sizeof *parts);
    for (uint32_t part = 0; part < rig->parts.end; part++) {
        uint32_t group = rig->objects[part].folder.group;
        for (uint32_t i = 0; group != RIG_NONE && i < rig->groups[group].item_count; i++)
            parts[rig->items[rig->groups[group].first_item + i]] = part;
    }
    return parts;
}

void rig_add_values(const peg_model *model, peg_values *values) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    g_autofree object_scale *scales = rig_estimate_scales(rig);
    g_autofree uint32_t *sorting_parts = find_sorting_parts(rig);
    add_canvas(rig, values);
    add_order_range(rig, 0, values);
    moc3_add_remainder(rig, values);
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        add_parameter(model, i, values);
    for (uint32_t i = 0; i < rig->object_count; i++)
        add_object(model, i, &scales[i], sorting_parts[i], values);
}
