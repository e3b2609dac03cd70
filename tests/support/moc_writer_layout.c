// Lays a rig out as the tables of a moc3 file.
#include "support/moc_writer.h"

#include <math.h>
#include <string.h>

enum { DECIMALS = 3, POSITION_ALIGNMENT = 16, FIRST_OFFSCREEN_VERSION = 6 };

typedef struct layout {
    const moc_rig *rig;
    moc_tables *tables;
} layout;

#define ROWS(table) moc_tables_rows(out->tables, MOC_TABLE_##table)
#define GET(slot, row) ((int)moc_tables_get(out->tables, MOC_SLOT_##slot, row))
#define SET(slot, row, value) moc_tables_set(out->tables, MOC_SLOT_##slot, row, (double)(value))
#define PUSH(slot, value) push(out, MOC_SLOT_##slot, (double)(value))

static int push(layout *out, moc_slot slot, double value) {
    int row = (int)out->tables->columns[slot]->len;
    moc_tables_set(out->tables, slot, row, value);
    return row;
}

static int push_id(layout *out, moc_slot slot, const char *id) {
    int row = (int)out->tables->columns[slot]->len;
    moc_tables_set_id(out->tables, slot, row, id);
    return row;
}

static int push_floats(layout *out, moc_slot slot, moc_floats floats) {
    int begin = (int)out->tables->columns[slot]->len;
    for (size_t i = 0; i < floats.count; i++)
        push(out, slot, floats.values[i]);
    return begin;
}

static const moc_node *node_at(const layout *out, guint index) {
    return index < out->rig->nodes->len ? out->rig->nodes->pdata[index] : NULL;
}

static int row_of_id(const layout *out, moc_slot slot, const char *id) {
    int row = moc_tables_find(out->tables, slot, id);
    if (id && row < 0)
        g_error("the rig has no \"%s\" before the thing that names it", id);
    return row;
}

// Its number among the nodes of its kind.
static int row_of_node(const layout *out, const moc_node *wanted) {
    int row = 0;
    const moc_node *node;
    g_assert(wanted);
    for (guint i = 0; (node = node_at(out, i)) != wanted; i++)
        row += node->kind == wanted->kind;
    return row;
}

static int row_of_mesh(const layout *out, const char *id) {
    return row_of_node(out, moc_find_node(out->rig, MOC_NODE_MESH, id));
}

static const moc_key_axis *axes_of(const moc_node *node) {
    static const moc_key_axis none[MOC_MAX_AXES];
    const moc_key_axis *by_kind[] = {node->part.axes, node->warp.axes, node->rotation.axes,
                                     node->mesh.axes, node->glue.axes};
    return node->kind <= MOC_NODE_GLUE ? by_kind[node->kind] : none;
}

static bool version_has(const layout *out, const moc_node *node) {
    if (node->kind == MOC_NODE_OFFSCREEN)
        return out->rig->version >= FIRST_OFFSCREEN_VERSION;
    if (node->kind != MOC_NODE_BLEND_SHAPE)
        return true;
    bool has_points = node->target->kind == MOC_NODE_WARP || node->target->kind == MOC_NODE_MESH;
    return out->rig->version >= (has_points ? 4 : 5) && version_has(out, node->target);
}

// The row from `begin` to `end` of the axis or blend-shape axis table that has these keys, or -1.
static int find_axis(const layout *out, int begin, int end, moc_floats keys,
                     const moc_blend_shape *shape) {
    const float *pool = (const float *)out->tables->columns[MOC_SLOT_KEY_VALUE]->data;
    for (int row = begin; row < end; row++) {
        int first = shape ? GET(BS_AXIS_KEY_BEGIN, row) : GET(AXIS_KEY_BEGIN, row);
        int count = shape ? GET(BS_AXIS_KEY_COUNT, row) : GET(AXIS_KEY_COUNT, row);
        bool same = (size_t)count == keys.count &&
                    (!shape || GET(BS_AXIS_BASE_KEY, row) == shape->base_key);
        for (int k = 0; same && k < count; k++)
            same = pool[first + k] == keys.values[k];
        if (same)
            return row;
    }
    return -1;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void lay_key_union(layout *out, int first_key) {
    GArray *pool = out->tables->columns[MOC_SLOT_KEY_VALUE];
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(float));
    for (guint k = (guint)first_key; k < pool->len; k++)
        g_array_append_val(keys, g_array_index(pool, float, k));
    g_array_sort(keys, compare_floats);
    int begin = ROWS(KEY);
    for (guint k = 0; out->rig->version >= 4 && k < keys->len; k++) {
        if (k == 0 || g_array_index(keys, float, k) != g_array_index(keys, float, k - 1))
            PUSH(KEY_VALUE, g_array_index(keys, float, k));
    }
    PUSH(PARAM_KEY_BEGIN, begin);
    PUSH(PARAM_KEY_COUNT, ROWS(KEY) - begin);
}

static void lay_parameter(layout *out, const moc_parameter *parameter) {
    int first_axis = ROWS(AXIS);
    int first_shape_axis = ROWS(BS_AXIS);
    int first_key = ROWS(KEY);
    const moc_node *node;
    for (guint i = 0; (node = node_at(out, i)); i++) {
        const moc_key_axis *axes = axes_of(node);
        for (size_t a = 0; a < MOC_MAX_AXES; a++) {
            if (g_strcmp0(axes[a].parameter, parameter->id) != 0 ||
                find_axis(out, first_axis, ROWS(AXIS), axes[a].keys, NULL) >= 0)
                continue;
            PUSH(AXIS_KEY_BEGIN, push_floats(out, MOC_SLOT_KEY_VALUE, axes[a].keys));
            PUSH(AXIS_KEY_COUNT, axes[a].keys.count);
        }
        const moc_blend_shape *shape = &node->blend_shape;
        if (node->kind != MOC_NODE_BLEND_SHAPE || !version_has(out, node) ||
            strcmp(shape->axis.parameter, parameter->id) != 0 ||
            find_axis(out, first_shape_axis, ROWS(BS_AXIS), shape->axis.keys, shape) >= 0)
            continue;
        PUSH(BS_AXIS_KEY_BEGIN, push_floats(out, MOC_SLOT_KEY_VALUE, shape->axis.keys));
        PUSH(BS_AXIS_KEY_COUNT, shape->axis.keys.count);
        PUSH(BS_AXIS_BASE_KEY, shape->base_key);
    }
    lay_key_union(out, first_key);
    push_id(out, MOC_SLOT_PARAM_ID, parameter->id);
    PUSH(PARAM_MAX, parameter->maximum);
    PUSH(PARAM_MIN, parameter->minimum);
    PUSH(PARAM_DEFAULT, parameter->rest);
    PUSH(PARAM_REPEAT, parameter->repeat);
    PUSH(PARAM_DECIMALS, DECIMALS);
    PUSH(PARAM_KIND, parameter->blend_shape);
    PUSH(PARAM_AXIS_BEGIN, first_axis);
    PUSH(PARAM_AXIS_COUNT, ROWS(AXIS) - first_axis);
    PUSH(PARAM_BS_AXIS_BEGIN, first_shape_axis);
    PUSH(PARAM_BS_AXIS_COUNT, ROWS(BS_AXIS) - first_shape_axis);
}

// Nodes with the same axes share a binding, as in exported files.
static int lay_binding(layout *out, const moc_node *node) {
    const moc_key_axis *axes = axes_of(node);
    int rows[MOC_MAX_AXES];
    int count = 0;
    for (; count < MOC_MAX_AXES && axes[count].parameter; count++) {
        int parameter = row_of_id(out, MOC_SLOT_PARAM_ID, axes[count].parameter);
        rows[count] =
            find_axis(out, GET(PARAM_AXIS_BEGIN, parameter), ROWS(AXIS), axes[count].keys, NULL);
    }
    for (int binding = 0, end = ROWS(BINDING); binding < end; binding++) {
        bool same = GET(BINDING_REF_COUNT, binding) == count;
        for (int a = 0; same && a < count; a++)
            same = GET(AXIS_REF_AXIS, GET(BINDING_REF_BEGIN, binding) + a) == rows[a];
        if (same)
            return binding;
    }
    PUSH(BINDING_REF_BEGIN, ROWS(AXIS_REF));
    for (int a = 0; a < count; a++)
        PUSH(AXIS_REF_AXIS, rows[a]);
    return PUSH(BINDING_REF_COUNT, count);
}

static int lay_points(layout *out, const moc_form *form, size_t count) {
    GArray *pool = out->tables->columns[MOC_SLOT_POS_VALUE];
    int begin = (int)pool->len;
    g_array_append_vals(pool, form->points, 2 * (guint)count);
    g_array_set_size(pool, (pool->len + POSITION_ALIGNMENT - 1) / POSITION_ALIGNMENT *
                               POSITION_ALIGNMENT);
    return begin;
}

// `column` is the keyform table's `mul`, which its `scr` follows.
static void lay_colours(layout *out, const moc_form *form, moc_slot column) {
    int row = 0;
    for (int channel = 0; channel < 3; channel++) {
        row = push(out, MOC_SLOT_MUL_R + channel, form->multiply[channel]);
        push(out, MOC_SLOT_SCR_R + channel, form->screen[channel]);
    }
    push(out, column, row);
    push(out, column + 1, row);
}

// Returns its row in the keyform table of `kind`.
static int lay_form(layout *out, moc_node_kind kind, const moc_form *form, size_t point_count) {
    switch (kind) {
    case MOC_NODE_PART:
        PUSH(PART_KF_OFF_KF, -1);
        return PUSH(PART_KF_ORDER, form->order);
    case MOC_NODE_WARP:
        lay_colours(out, form, MOC_SLOT_WARP_KF_MUL);
        PUSH(WARP_KF_POS_BEGIN, lay_points(out, form, point_count));
        return PUSH(WARP_KF_OPACITY, form->opacity);
    case MOC_NODE_ROTATION:
        lay_colours(out, form, MOC_SLOT_ROT_KF_MUL);
        PUSH(ROT_KF_ANGLE, form->angle);
        PUSH(ROT_KF_X, form->x);
        PUSH(ROT_KF_Y, form->y);
        PUSH(ROT_KF_SCALE, form->scale);
        PUSH(ROT_KF_FLIP_X, form->flip_x);
        PUSH(ROT_KF_FLIP_Y, form->flip_y);
        return PUSH(ROT_KF_OPACITY, form->opacity);
    case MOC_NODE_MESH:
        lay_colours(out, form, MOC_SLOT_MESH_KF_MUL);
        PUSH(MESH_KF_POS_BEGIN, lay_points(out, form, point_count));
        PUSH(MESH_KF_ORDER, form->order);
        return PUSH(MESH_KF_OPACITY, form->opacity);
    case MOC_NODE_GLUE:
        return PUSH(GLUE_KF_INTENSITY, form->intensity);
    default:
        lay_colours(out, form, MOC_SLOT_OFF_KF_MUL);
        return PUSH(OFF_KF_OPACITY, form->opacity);
    }
}

static int lay_forms(layout *out, const moc_node *node) {
    moc_node_kind kind = node->target ? node->target->kind : node->kind;
    int end = 0;
    for (size_t k = 0; k < node->form_count; k++)
        end = lay_form(out, kind, &node->forms[k], node->point_count) + 1;
    return end - (int)node->form_count;
}

// `column` is the object table's `binding`, which its `kfBegin` and `kfCount` follow.
static int lay_keyed(layout *out, const moc_node *node, moc_slot column) {
    push(out, column + 1, lay_forms(out, node));
    push(out, column + 2, (double)node->form_count);
    return push(out, column, lay_binding(out, node));
}

// `column` is the table's `maskBegin`, which its `maskCount` follows.
static void lay_masks(layout *out, const char *const *masks, moc_slot column) {
    int count = 0;
    push(out, column, ROWS(MASK));
    for (; count < MOC_MAX_MASKS && masks[count]; count++)
        PUSH(MASK_MESH, row_of_mesh(out, masks[count]));
    push(out, column + 1, count);
}

static void lay_part(layout *out, const moc_node *node) {
    PUSH(PART_PARENT, row_of_id(out, MOC_SLOT_PART_ID, node->part.parent));
    push_id(out, MOC_SLOT_PART_ID, node->id);
    lay_keyed(out, node, MOC_SLOT_PART_BINDING);
    PUSH(PART_VISIBLE, !node->part.hidden);
    PUSH(PART_ENABLED, !node->part.disabled);
    PUSH(PART_OFFSCREEN, -1);
}

static void lay_deformer(layout *out, const moc_node *node, const char *parent, const char *part,
                         bool disabled) {
    bool rotation = node->kind == MOC_NODE_ROTATION;
    PUSH(DEFORMER_PARENT, row_of_id(out, MOC_SLOT_DEFORMER_ID, parent));
    push_id(out, MOC_SLOT_DEFORMER_ID, node->id);
    PUSH(DEFORMER_BINDING, lay_binding(out, node));
    PUSH(DEFORMER_VISIBLE, true);
    PUSH(DEFORMER_ENABLED, !disabled);
    PUSH(DEFORMER_PART, row_of_id(out, MOC_SLOT_PART_ID, part));
    PUSH(DEFORMER_KIND, rotation);
    push(out, rotation ? MOC_SLOT_ROT_COLOR_BEGIN : MOC_SLOT_WARP_COLOR_BEGIN, ROWS(MUL));
    PUSH(DEFORMER_SUB,
         lay_keyed(out, node, rotation ? MOC_SLOT_ROT_BINDING : MOC_SLOT_WARP_BINDING));
}

static void lay_warp(layout *out, const moc_node *node) {
    lay_deformer(out, node, node->warp.parent, node->warp.part, node->warp.disabled);
    PUSH(WARP_POINTS, node->point_count);
    PUSH(WARP_ROWS, node->warp.rows);
    PUSH(WARP_COLS, node->warp.columns);
    PUSH(WARP_BILINEAR, node->warp.bilinear);
}

static void lay_rotation(layout *out, const moc_node *node) {
    lay_deformer(out, node, node->rotation.parent, node->rotation.part, node->rotation.disabled);
    PUSH(ROT_BASE_ANGLE, node->rotation.base_angle);
}

static int blend_word(int blend, int flags) {
    return blend ? blend : flags & (MOC_ADDITIVE | MOC_MULTIPLICATIVE);
}

static void lay_mesh(layout *out, const moc_node *node) {
    const moc_mesh *mesh = &node->mesh;
    push_id(out, MOC_SLOT_MESH_ID, node->id);
    PUSH(MESH_COLOR_BEGIN, ROWS(MUL));
    lay_keyed(out, node, MOC_SLOT_MESH_BINDING);
    PUSH(MESH_VISIBLE, true);
    PUSH(MESH_ENABLED, !mesh->disabled);
    PUSH(MESH_PART, row_of_id(out, MOC_SLOT_PART_ID, mesh->part));
    PUSH(MESH_PARENT, row_of_id(out, MOC_SLOT_DEFORMER_ID, mesh->parent));
    PUSH(MESH_TEXTURE, mesh->texture);
    PUSH(MESH_FLAGS, mesh->flags);
    PUSH(MESH_BLEND, blend_word(mesh->blend, mesh->flags));
    PUSH(MESH_VERTICES, node->point_count);
    PUSH(MESH_UV_BEGIN, push_floats(out, MOC_SLOT_UV_VALUE, mesh->uvs));
    PUSH(MESH_INDEX_BEGIN, push_floats(out, MOC_SLOT_INDEX_VALUE, mesh->triangles));
    PUSH(MESH_INDEX_COUNT, mesh->triangles.count);
    lay_masks(out, mesh->masks, MOC_SLOT_MESH_MASK_BEGIN);
}

static void lay_glue(layout *out, const moc_node *node) {
    const moc_floats *pairs = &node->glue.pairs;
    push_id(out, MOC_SLOT_GLUE_ID, node->id);
    lay_keyed(out, node, MOC_SLOT_GLUE_BINDING);
    PUSH(GLUE_MESH_A, row_of_mesh(out, node->glue.mesh_a));
    PUSH(GLUE_MESH_B, row_of_mesh(out, node->glue.mesh_b));
    PUSH(GLUE_PT_BEGIN, ROWS(GLUE_PT));
    size_t point_count = pairs->count / 2;
    PUSH(GLUE_PT_COUNT, point_count);
    for (size_t i = 0; i + 1 < pairs->count; i += 2) {
        PUSH(GLUE_PT_VERTEX, pairs->values[i]);
        PUSH(GLUE_PT_WEIGHT, pairs->values[i + 1]);
    }
}

static void lay_offscreen(layout *out, const moc_node *node) {
    int owner = row_of_id(out, MOC_SLOT_PART_ID, node->id);
    SET(PART_OFFSCREEN, owner, PUSH(OFF_OWNER, owner));
    PUSH(OFF_FLAGS, node->offscreen.flags);
    PUSH(OFF_BLEND, blend_word(node->offscreen.blend, node->offscreen.flags));
    lay_masks(out, node->offscreen.masks, MOC_SLOT_OFF_MASK_BEGIN);
    int begin = lay_forms(out, node);
    for (int k = 0; k < (int)node->form_count; k++)
        SET(PART_KF_OFF_KF, GET(PART_KF_BEGIN, owner) + k, begin + k);
}

static void lay_blend_shape(layout *out, const moc_node *node) {
    const moc_blend_shape *shape = &node->blend_shape;
    int parameter = row_of_id(out, MOC_SLOT_PARAM_ID, shape->axis.parameter);
    PUSH(BS_BINDING_AXIS, find_axis(out, GET(PARAM_BS_AXIS_BEGIN, parameter), ROWS(BS_AXIS),
                                    shape->axis.keys, shape));
    PUSH(BS_BINDING_KF_BEGIN, lay_forms(out, node));
    PUSH(BS_BINDING_KF_COUNT, node->form_count);
    PUSH(BS_BINDING_REF_BEGIN, ROWS(LIMIT_REF));
    int count = 0;
    for (; count < MOC_MAX_LIMITS && shape->limits[count].parameter; count++) {
        const moc_limit *limit = &shape->limits[count];
        PUSH(LIMIT_REF_LIMIT,
             PUSH(LIMIT_PARAM, row_of_id(out, MOC_SLOT_PARAM_ID, limit->parameter)));
        PUSH(LIMIT_PT_BEGIN, ROWS(LIMIT_PT));
        size_t point_count = limit->points.count / 2;
        PUSH(LIMIT_PT_COUNT, point_count);
        for (size_t i = 0; i + 1 < limit->points.count; i += 2) {
            PUSH(LIMIT_PT_KEY, limit->points.values[i]);
            PUSH(LIMIT_PT_WEIGHT, limit->points.values[i + 1]);
        }
    }
    PUSH(BS_BINDING_REF_COUNT, count);
}

static void lay_blend_shapes_of(layout *out, const moc_node *target) {
    static const moc_slot target_columns[] = {MOC_SLOT_BS_PART_TARGET, MOC_SLOT_BS_WARP_TARGET,
                                              MOC_SLOT_BS_ROT_TARGET,  MOC_SLOT_BS_MESH_TARGET,
                                              MOC_SLOT_BS_GLUE_TARGET, MOC_SLOT_BS_OFF_TARGET};
    int begin = ROWS(BS_BINDING);
    const moc_node *node;
    for (guint i = 0; (node = node_at(out, i)); i++) {
        if (node->target == target && version_has(out, node))
            lay_blend_shape(out, node);
    }
    if (ROWS(BS_BINDING) == begin)
        return;
    g_assert(target->kind < MOC_NODE_BLEND_SHAPE);
    moc_slot column = target_columns[target->kind];
    push(out, column, row_of_node(out, target));
    push(out, column + 1, begin);
    push(out, column + 2, ROWS(BS_BINDING) - begin);
}

// The nearest grouped part around a mesh or part; NULL for the root.
static const moc_node *group_around(const layout *out, const moc_node *node) {
    do {
        const char *id = node->kind == MOC_NODE_MESH ? node->mesh.part : node->part.parent;
        node = moc_find_node(out->rig, MOC_NODE_PART, id);
    } while (node && !node->part.grouped);
    return node;
}

// Widens a range of draw orders to all that a node can take.
static void cover_orders(const layout *out, const moc_node *item, int *lowest, int *highest) {
    for (size_t k = 0; k < item->form_count; k++) {
        *lowest = MIN(*lowest, (int)floorf(item->forms[k].order));
        *highest = MAX(*highest, (int)ceilf(item->forms[k].order));
    }
    const moc_node *node;
    for (guint i = 0; (node = node_at(out, i)); i++) {
        for (size_t k = 0; node->target == item && k < node->form_count; k++) {
            if (node->forms[k].order != 0) {
                *lowest = MIN(*lowest, 0);
                *highest = MAX(*highest, 1000);
            }
        }
    }
}

// Returns the group's total.
static int lay_group(layout *out, const moc_node *owner) {
    int group = PUSH(GROUP_ITEM_BEGIN, ROWS(ITEM));
    int lowest = G_MAXINT;
    int highest = G_MININT;
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    const moc_node *node;
    for (guint i = 0; (node = node_at(out, i)); i++) {
        bool is_group = node->kind == MOC_NODE_PART && node->part.grouped;
        if ((!is_group && node->kind != MOC_NODE_MESH) || group_around(out, node) != owner)
            continue;
        g_ptr_array_add(items, out->rig->nodes->pdata[i]);
        PUSH(ITEM_KIND, is_group);
        PUSH(ITEM_OBJECT, row_of_node(out, node));
        PUSH(ITEM_GROUP, -1);
        cover_orders(out, node, &lowest, &highest);
    }
    PUSH(GROUP_ITEM_COUNT, items->len);
    PUSH(GROUP_MIN_ORDER, items->len ? lowest : 0);
    PUSH(GROUP_MAX_ORDER, items->len ? highest : 0);

    int total = 0;
    for (guint i = 0; i < items->len; i++) {
        int item = GET(GROUP_ITEM_BEGIN, group) + (int)i;
        if (GET(ITEM_KIND, item)) {
            SET(ITEM_GROUP, item, ROWS(GROUP));
            total += lay_group(out, items->pdata[i]);
            total += GET(PART_OFFSCREEN, GET(ITEM_OBJECT, item)) >= 0;
        } else {
            total++;
        }
    }
    SET(GROUP_TOTAL, group, total);
    return total;
}

moc_tables *moc_rig_tables(const moc_rig *rig) {
    static void (*const lay_node[])(layout *, const moc_node *) = {
        lay_part, lay_warp, lay_rotation, lay_mesh, lay_glue, lay_offscreen};
    layout out = {rig, moc_tables_new(rig->version)};
    out.tables->big_endian = rig->big_endian;
    out.tables->canvas = rig->canvas;
    for (guint i = 0; i < rig->parameters->len; i++)
        lay_parameter(&out, &g_array_index(rig->parameters, moc_parameter, i));
    const moc_node *node;
    for (guint i = 0; (node = node_at(&out, i)); i++) {
        if (node->kind != MOC_NODE_BLEND_SHAPE && version_has(&out, node))
            lay_node[node->kind](&out, node);
    }
    for (guint i = 0; (node = node_at(&out, i)); i++)
        lay_blend_shapes_of(&out, node);
    lay_group(&out, NULL);
    return out.tables;
}
