#include "support/moc_writer.h"

#include <string.h>

moc_rig *moc_rig_new(int version) {
    moc_rig *rig = g_new0(moc_rig, 1);
    rig->version = version;
    rig->canvas = (moc_canvas){500, 500, 500, 1000, 1000, false};
    rig->parameters = g_array_new(FALSE, FALSE, sizeof(moc_parameter));
    rig->nodes = g_ptr_array_new();
    return rig;
}

void moc_rig_free(moc_rig *rig) {
    if (!rig)
        return;
    g_array_unref(rig->parameters);
    g_ptr_array_unref(rig->nodes);
    arena_clear(&rig->memory);
    g_free(rig);
}

static void keep_text(moc_rig *rig, const char **text) {
    *text = arena_text(&rig->memory, *text);
}

static void keep_floats(moc_rig *rig, moc_floats *floats) {
    if (floats->count)
        floats->values = memcpy(ARENA_NEW(&rig->memory, float, floats->count), floats->values,
                                floats->count * sizeof(float));
}

static void keep_axes(moc_rig *rig, moc_key_axis *axes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        keep_text(rig, &axes[i].parameter);
        keep_floats(rig, &axes[i].keys);
    }
}

static void keep_masks(moc_rig *rig, const char **masks) {
    for (size_t i = 0; i < MOC_MAX_MASKS; i++)
        keep_text(rig, &masks[i]);
}

void moc_add_parameter(moc_rig *rig, const moc_parameter *parameter) {
    moc_parameter copy = *parameter;
    keep_text(rig, &copy.id);
    g_array_append_val(rig->parameters, copy);
}

static moc_node *add_node(moc_rig *rig, moc_node_kind kind, const char *id) {
    moc_node *node = ARENA_NEW(&rig->memory, moc_node, 1);
    node->kind = kind;
    node->id = arena_text(&rig->memory, id);
    g_ptr_array_add(rig->nodes, node);
    return node;
}

static const moc_form resting_form = {
    .opacity = 1, .order = 500, .multiply = {1, 1, 1}, .scale = 1, .intensity = 1};

// Gives the node a copy of `model`, and of `points` if any, at each point of the axes' lattice.
static void add_forms(moc_rig *rig, moc_node *node, const moc_key_axis *axes, size_t axis_room,
                      const moc_form *model, const float *points) {
    size_t axis_count = 0;
    node->form_count = 1;
    while (axis_count < axis_room && axes[axis_count].parameter)
        node->form_count *= axes[axis_count++].keys.count;
    node->forms = ARENA_NEW(&rig->memory, moc_form, node->form_count);
    for (size_t k = 0; k < node->form_count; k++) {
        moc_form *form = &node->forms[k];
        *form = *model;
        form->points = arena_alloc(&rig->memory, node->point_count, sizeof *form->points);
        if (points)
            memcpy(form->points, points, node->point_count * sizeof *form->points);
        for (size_t a = 0, rest = k; a < axis_count; rest /= axes[a++].keys.count)
            form->at[a] = axes[a].keys.values[rest % axes[a].keys.count];
    }
}

static moc_floats grid_points(moc_rig *rig, moc_box box, int columns, int rows) {
    if (box.left == box.right && box.top == box.bottom)
        box = (moc_box){0, 0, 1, 1};
    size_t count = 2 * (size_t)(columns + 1) * (size_t)(rows + 1);
    float *values = ARENA_NEW(&rig->memory, float, count);
    float *next = values;
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            *next++ = box.left + (box.right - box.left) * (float)column / (float)columns;
            *next++ = box.top + (box.bottom - box.top) * (float)row / (float)rows;
        }
    }
    return (moc_floats){values, count};
}

// Wound so that they face the viewer on a canvas whose y points down.
static moc_floats grid_triangles(moc_rig *rig, int columns, int rows) {
    size_t count = 6 * (size_t)columns * (size_t)rows;
    float *values = ARENA_NEW(&rig->memory, float, count);
    float *next = values;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            int above = row * (columns + 1) + column;
            int below = above + columns + 1;
            const int corners[] = {above, above + 1, below, above + 1, below + 1, below};
            for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
                *next++ = (float)corners[i];
        }
    }
    return (moc_floats){values, count};
}

moc_node *moc_add_part(moc_rig *rig, const moc_part *part) {
    moc_node *node = add_node(rig, MOC_NODE_PART, part->id);
    node->part = *part;
    node->part.id = node->id;
    keep_text(rig, &node->part.parent);
    keep_axes(rig, node->part.axes, MOC_MAX_AXES);
    add_forms(rig, node, part->axes, MOC_MAX_AXES, &resting_form, NULL);
    return node;
}

moc_node *moc_add_warp(moc_rig *rig, const moc_warp *warp) {
    moc_node *node = add_node(rig, MOC_NODE_WARP, warp->id);
    moc_warp *kept = &node->warp;
    *kept = *warp;
    kept->id = node->id;
    kept->columns = MAX(warp->columns, 1);
    kept->rows = MAX(warp->rows, 1);
    keep_text(rig, &kept->parent);
    keep_text(rig, &kept->part);
    keep_axes(rig, kept->axes, MOC_MAX_AXES);
    moc_floats grid = grid_points(rig, kept->box, kept->columns, kept->rows);
    node->point_count = grid.count / 2;
    add_forms(rig, node, kept->axes, MOC_MAX_AXES, &resting_form, grid.values);
    return node;
}

moc_node *moc_add_rotation(moc_rig *rig, const moc_rotation *rotation) {
    moc_node *node = add_node(rig, MOC_NODE_ROTATION, rotation->id);
    node->rotation = *rotation;
    node->rotation.id = node->id;
    keep_text(rig, &node->rotation.parent);
    keep_text(rig, &node->rotation.part);
    keep_axes(rig, node->rotation.axes, MOC_MAX_AXES);
    moc_form form = resting_form;
    form.x = rotation->x;
    form.y = rotation->y;
    add_forms(rig, node, rotation->axes, MOC_MAX_AXES, &form, NULL);
    return node;
}

moc_node *moc_add_mesh(moc_rig *rig, const moc_mesh *mesh) {
    moc_node *node = add_node(rig, MOC_NODE_MESH, mesh->id);
    moc_mesh *kept = &node->mesh;
    *kept = *mesh;
    kept->id = node->id;
    keep_text(rig, &kept->parent);
    keep_text(rig, &kept->part);
    keep_axes(rig, kept->axes, MOC_MAX_AXES);
    keep_masks(rig, kept->masks);
    if (mesh->points.values) {
        keep_floats(rig, &kept->points);
        keep_floats(rig, &kept->uvs);
        keep_floats(rig, &kept->triangles);
        if (!kept->uvs.values)
            kept->uvs = kept->points;
    } else {
        int columns = MAX(mesh->columns, 1);
        int rows = MAX(mesh->rows, 1);
        kept->points = grid_points(rig, mesh->box, columns, rows);
        kept->uvs = grid_points(rig, mesh->uv_box, columns, rows);
        kept->triangles = grid_triangles(rig, columns, rows);
    }
    node->point_count = kept->points.count / 2;
    add_forms(rig, node, kept->axes, MOC_MAX_AXES, &resting_form, kept->points.values);
    return node;
}

moc_node *moc_add_glue(moc_rig *rig, const moc_glue *glue) {
    moc_node *node = add_node(rig, MOC_NODE_GLUE, glue->id);
    node->glue = *glue;
    node->glue.id = node->id;
    keep_text(rig, &node->glue.mesh_a);
    keep_text(rig, &node->glue.mesh_b);
    keep_axes(rig, node->glue.axes, MOC_MAX_AXES);
    keep_floats(rig, &node->glue.pairs);
    add_forms(rig, node, glue->axes, MOC_MAX_AXES, &resting_form, NULL);
    return node;
}

moc_node *moc_add_offscreen(moc_rig *rig, const moc_offscreen *offscreen) {
    moc_node *owner = moc_find_node(rig, MOC_NODE_PART, offscreen->part);
    g_assert(owner);
    owner->part.grouped = true;
    moc_node *node = add_node(rig, MOC_NODE_OFFSCREEN, offscreen->part);
    node->offscreen = *offscreen;
    node->offscreen.part = node->id;
    keep_masks(rig, node->offscreen.masks);
    add_forms(rig, node, owner->part.axes, MOC_MAX_AXES, &resting_form, NULL);
    return node;
}

moc_node *moc_add_blend_shape(moc_rig *rig, const moc_node *target, const moc_blend_shape *shape) {
    moc_node *node = add_node(rig, MOC_NODE_BLEND_SHAPE, NULL);
    node->target = target;
    node->point_count = target->point_count;
    node->blend_shape = *shape;
    keep_axes(rig, &node->blend_shape.axis, 1);
    for (size_t i = 0; i < MOC_MAX_LIMITS; i++) {
        keep_text(rig, &node->blend_shape.limits[i].parameter);
        keep_floats(rig, &node->blend_shape.limits[i].points);
    }
    add_forms(rig, node, &shape->axis, 1, &(moc_form){0}, NULL);
    return node;
}

moc_node *moc_find_node(const moc_rig *rig, moc_node_kind kind, const char *id) {
    for (guint i = 0; id && i < rig->nodes->len; i++) {
        moc_node *node = rig->nodes->pdata[i];
        if (node->kind == kind && g_strcmp0(node->id, id) == 0)
            return node;
    }
    return NULL;
}

void moc_rig_save(const moc_rig *rig, const char *path) {
    g_autoptr(moc_tables) tables = moc_rig_tables(rig);
    moc_tables_save(tables, path);
}
