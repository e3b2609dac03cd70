#include "support/puppet/rigging.h"

enum { FIRST_ORDER = 300, ORDER_STEP = 10 };

// The drawings shrink a little to fit the canvas, so that the ears stay on it in every pose.
enum { FIGURE_SIDE = 1088, FIGURE_MIDDLE = 484 };

joint rig_root(moc_rig *rig) {
    return (joint){.rig = rig, .origin = {0, FIGURE_MIDDLE}, .unit = {FIGURE_SIDE, FIGURE_SIDE}};
}

static point to_local(const joint *parent, point p) {
    return (point){(p.x - parent->origin.x) / parent->unit.x,
                   (p.y - parent->origin.y) / parent->unit.y};
}

// Takes the node's points from the sheet, through `shape`, to its parent's space.
static void shape_forms(const joint *parent, moc_node *node, shaper *shape, bool mirrored) {
    float sign = mirrored ? -1 : 1;
    for (size_t k = 0; k < node->form_count; k++) {
        moc_form *form = &node->forms[k];
        for (size_t i = 0; i < node->point_count; i++) {
            point p = {sign * form->points[i][0], form->points[i][1]};
            if (shape)
                p = shape(p, form->at);
            p = to_local(parent, (point){sign * p.x, p.y});
            form->points[i][0] = p.x;
            form->points[i][1] = p.y;
        }
    }
}

joint rig_warp(const joint *parent, moc_warp warp, shaper *shape) {
    warp.parent = parent->id;
    warp.bilinear = true;
    moc_node *node = moc_add_warp(parent->rig, &warp);
    shape_forms(parent, node, shape, false);
    point size = {warp.box.right - warp.box.left, warp.box.bottom - warp.box.top};
    return (joint){parent->rig, node->id,      node, {warp.box.left, warp.box.top},
                   size,        parent->scaled};
}

joint rig_rotation(const joint *parent, moc_rotation rotation, float degrees_per_key) {
    point pivot = {rotation.x, rotation.y};
    point local = to_local(parent, pivot);
    rotation.parent = parent->id;
    rotation.x = local.x;
    rotation.y = local.y;
    moc_node *node = moc_add_rotation(parent->rig, &rotation);
    for (size_t k = 0; k < node->form_count; k++) {
        node->forms[k].angle = degrees_per_key * node->forms[k].at[0];
        node->forms[k].scale = parent->scaled ? 1 : 1.0F / FIGURE_SIDE;
    }
    return (joint){parent->rig, node->id, node, pivot, {1, 1}, true};
}

static int count_meshes(const moc_rig *rig) {
    int count = 0;
    for (guint i = 0; i < rig->nodes->len; i++)
        count += ((const moc_node *)rig->nodes->pdata[i])->kind == MOC_NODE_MESH;
    return count;
}

moc_node *rig_mesh(const joint *parent, moc_mesh mesh, const drawing *art, side placing,
                   shaper *shape) {
    moc_box uvs = atlas_uv_box(art);
    mesh.parent = parent->id;
    mesh.box = art->box;
    mesh.uv_box = uvs;
    mesh.flags |= MOC_DOUBLE_SIDED;
    if (placing != AS_DRAWN)
        mesh.box = (moc_box){-art->box.right, art->box.top, -art->box.left, art->box.bottom};
    if (placing == MIRRORED)
        mesh.uv_box = (moc_box){uvs.right, uvs.top, uvs.left, uvs.bottom};
    int order = FIRST_ORDER + ORDER_STEP * count_meshes(parent->rig);
    moc_node *node = moc_add_mesh(parent->rig, &mesh);
    shape_forms(parent, node, shape, placing == MIRRORED);
    for (size_t k = 0; k < node->form_count; k++)
        node->forms[k].order = (float)order;
    return node;
}

void rig_blend_shape(const joint *parent, const moc_node *mesh, const moc_blend_shape *blend,
                     shaper *shape) {
    moc_node *node = moc_add_blend_shape(parent->rig, mesh, blend);
    const float *sheet = mesh->mesh.points.values;
    for (size_t k = 0; k < node->form_count; k++) {
        for (size_t i = 0; i < node->point_count; i++) {
            point rest = {sheet[2 * i], sheet[2 * i + 1]};
            point moved = shape(rest, node->forms[k].at);
            node->forms[k].points[i][0] = (moved.x - rest.x) / parent->unit.x;
            node->forms[k].points[i][1] = (moved.y - rest.y) / parent->unit.y;
        }
    }
}
