// Gathers each object's keyforms, which the file spreads over many columns.
#include "live2d/rig/build.h"

// Where the file keeps one kind's keyforms. What the kind or the version lacks is NULL.
typedef struct keyform_columns {
    unsigned values_held;
    const float *values[VALUE_COUNT];
    const int32_t *pos_begin, *mul, *scr, *flip_x, *flip_y;
} keyform_columns;

static keyform_columns columns_of(const moc3_file *file, rig_kind kind) {
    unsigned looks = VALUES_OPACITY | (file->version >= 4 ? VALUES_COLOURS : 0);
    switch (kind) {
    case RIG_PART:
        return (keyform_columns){VALUES_ORDER, .values = {[VALUE_ORDER] = file->part_kf.order}};
    case RIG_WARP:
        return (keyform_columns){looks, .values = {[VALUE_OPACITY] = file->warp_kf.opacity},
                                 .pos_begin = file->warp_kf.pos_begin, .mul = file->warp_kf.mul,
                                 .scr = file->warp_kf.scr};
    case RIG_ROTATION:
        return (keyform_columns){looks | VALUES_PLACEMENT,
                                 .values = {[VALUE_OPACITY] = file->rot_kf.opacity,
                                            [VALUE_X] = file->rot_kf.x,
                                            [VALUE_Y] = file->rot_kf.y,
                                            [VALUE_ANGLE] = file->rot_kf.angle,
                                            [VALUE_SCALE] = file->rot_kf.scale},
                                 .mul = file->rot_kf.mul,
                                 .scr = file->rot_kf.scr,
                                 .flip_x = file->rot_kf.flip_x,
                                 .flip_y = file->rot_kf.flip_y};
    case RIG_MESH:
        return (keyform_columns){
            looks | VALUES_ORDER,
            .values =
                {[VALUE_OPACITY] = file->mesh_kf.opacity, [VALUE_ORDER] = file->mesh_kf.order},
            .pos_begin = file->mesh_kf.pos_begin, .mul = file->mesh_kf.mul,
            .scr = file->mesh_kf.scr};
    case RIG_GLUE:
        return (keyform_columns){VALUES_INTENSITY,
                                 .values = {[VALUE_INTENSITY] = file->glue_kf.intensity}};
    default:
        return (keyform_columns){looks, .values = {[VALUE_OPACITY] = file->off_kf.opacity},
                                 .mul = file->off_kf.mul, .scr = file->off_kf.scr};
    }
}

// The rows of an object's first keyform and first colour; the colour is -1 if it has none.
typedef struct first_rows {
    int32_t keyform, colour;
} first_rows;

static first_rows rows_in(const moc3_runs *keyforms, const int32_t *colours, size_t row) {
    return (first_rows){keyforms->begin[row], colours ? colours[row] : -1};
}

static first_rows first_rows_of(const moc3_file *file, const live2d_rig *rig, uint32_t index) {
    const rig_object *object = &rig->objects[index];
    switch (object->kind) {
    case RIG_PART:
        return rows_in(&file->part.kf, NULL, index);
    case RIG_WARP:
        return rows_in(&file->warp.kf, file->warp.color_begin,
                       (size_t)file->deformer.sub[index - rig->deformers.first]);
    case RIG_ROTATION:
        return rows_in(&file->rot.kf, file->rot.color_begin,
                       (size_t)file->deformer.sub[index - rig->deformers.first]);
    case RIG_MESH:
        return rows_in(&file->mesh.kf, file->mesh.color_begin, index - rig->meshes.first);
    case RIG_GLUE:
        return rows_in(&file->glue.kf, NULL, index - rig->glues.first);
    default: {
        int32_t first = file->part_kf.off_kf[file->part.kf.begin[object->part]];
        return (first_rows){first, file->off_kf.mul[first]};
    }
    }
}

static void read_colour(const moc3_colours *table, int32_t row, float *rgb) {
    if (row < 0)
        return;
    rgb[0] = table->r[row];
    rgb[1] = table->g[row];
    rgb[2] = table->b[row];
}

static rig_keyform read_keyform(const moc3_file *file, const keyform_columns *columns,
                                const rig_object *object, int32_t row, unsigned values) {
    rig_keyform keyform = {0};
    if (columns->pos_begin)
        keyform.points =
            (const rig_point *)(file->pos + (object->point_count ? columns->pos_begin[row] : 0));
    for (unsigned v = 0; v < VALUE_COUNT; v++) {
        if (values >> v & 1 && columns->values[v])
            keyform.values[v] = columns->values[v][row];
    }
    return keyform;
}

static rig_keyform *read_own_keyforms(const moc3_file *file, const live2d_rig *rig, uint32_t index,
                                      const keyform_columns *columns, rig_keyform *next) {
    const rig_object *object = &rig->objects[index];
    first_rows first = first_rows_of(file, rig, index);
    for (int32_t k = 0; k < (int32_t)rig->bindings[object->binding].keyform_count; k++, next++) {
        int32_t row = first.keyform + k;
        *next = read_keyform(file, columns, object, row, object->mixed_values);
        next->flip_x = columns->flip_x && columns->flip_x[row];
        next->flip_y = columns->flip_y && columns->flip_y[row];
        for (unsigned v = VALUE_MULTIPLY; v < VALUE_ORDER; v++)
            next->values[v] = rig_neutral_value(v);
        if (first.colour >= 0) {
            read_colour(&file->mul, first.colour + k, &next->values[VALUE_MULTIPLY]);
            read_colour(&file->scr, first.colour + k, &next->values[VALUE_SCREEN]);
        }
    }
    return next;
}

static rig_keyform *read_shape_keyforms(const moc3_file *file, const live2d_rig *rig,
                                        const rig_object *object, const keyform_columns *columns,
                                        rig_keyform *next) {
    for (uint32_t s = object->first_shape; s < object->first_shape + object->shape_count; s++) {
        const rig_axis *axis = rig->shapes[s].axis;
        for (uint32_t k = 0; k < axis->key_count; k++) {
            if (k == axis->base_key)
                continue;
            int32_t row = file->bs_binding.kf.begin[s] + (int32_t)k;
            *next = read_keyform(file, columns, object, row, object->shaped_values);
            if (columns->mul && columns->scr) {
                read_colour(&file->mul, columns->mul[row], &next->values[VALUE_MULTIPLY]);
                read_colour(&file->scr, columns->scr[row], &next->values[VALUE_SCREEN]);
            }
            next++;
        }
    }
    return next;
}

// `objects` maps the targets' rows to objects; without it they count from `first_object`.
static void attach_shapes(const moc3_file *file, moc3_table table, const moc3_targets *targets,
                          const uint32_t *objects, uint32_t first_object, live2d_rig *rig) {
    for (size_t i = 0; i < (size_t)file->counts[table]; i++) {
        uint32_t row = (uint32_t)targets->target[i];
        rig_object *object = &rig->objects[objects ? objects[row] : first_object + row];
        if (targets->bindings.count[i] == 0)
            continue;
        object->first_shape = (uint32_t)run_start(&targets->bindings, i);
        object->shape_count = (uint32_t)targets->bindings.count[i];
        // Version 4 shapes only positions, whatever else its keyforms hold.
        object->shaped_values = file->version >= 5 ? columns_of(file, object->kind).values_held : 0;
    }
}

static void attach_all_shapes(const moc3_file *file, live2d_rig *rig) {
    g_autofree uint32_t *warps = g_new0(uint32_t, rig_range_size(rig->deformers) + 1);
    uint32_t *rotations = warps + file->counts[MOC3_WARP];
    for (uint32_t i = 0; i < rig_range_size(rig->deformers); i++)
        (file->deformer.kind[i] ? rotations : warps)[file->deformer.sub[i]] =
            rig->deformers.first + i;
    attach_shapes(file, MOC3_BS_PART, &file->bs_part, NULL, 0, rig);
    attach_shapes(file, MOC3_BS_WARP, &file->bs_warp, warps, 0, rig);
    attach_shapes(file, MOC3_BS_ROT, &file->bs_rot, rotations, 0, rig);
    attach_shapes(file, MOC3_BS_MESH, &file->bs_mesh, NULL, rig->meshes.first, rig);
    attach_shapes(file, MOC3_BS_GLUE, &file->bs_glue, NULL, rig->glues.first, rig);
    attach_shapes(file, MOC3_BS_OFF, &file->bs_off, NULL, rig->offscreens.first, rig);
}

bool rig_build_keyforms(arena *memory, const moc3_file *file, live2d_rig *rig) {
    attach_all_shapes(file, rig);
    for (uint32_t i = 0; i < rig->object_count; i++) {
        rig_object *object = &rig->objects[i];
        object->keyform_count = rig->bindings[object->binding].keyform_count;
        for (uint32_t s = 0; s < object->shape_count; s++)
            object->keyform_count += rig->shapes[object->first_shape + s].keyform_count;
        rig->keyform_count += object->keyform_count;
    }
    rig_keyform *next = rig->keyforms = ARENA_NEW(memory, rig_keyform, rig->keyform_count);
    for (uint32_t i = 0; next && i < rig->object_count; i++) {
        rig_object *object = &rig->objects[i];
        keyform_columns columns = columns_of(file, object->kind);
        object->mixed_values = columns.values_held;
        object->keyforms = next;
        next = read_own_keyforms(file, rig, i, &columns, next);
        next = read_shape_keyforms(file, rig, object, &columns, next);
    }
    rig->keyform_points = ARENA_NEW(memory, const rig_point *, rig->keyform_count);
    for (uint32_t i = 0; next && rig->keyform_points && i < rig->keyform_count; i++)
        rig->keyform_points[i] = rig->keyforms[i].points;
    return rig->keyforms && rig->keyform_points;
}
