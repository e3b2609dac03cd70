#include "live2d/moc3/columns.h"

#include "util/error.h"

#include <stdarg.h>
#include <string.h>

#define LINKS(name, field, type, table, target)                                                    \
    { name, offsetof(moc3_file, field), COLUMN_##type, MOC3_##table, MOC3_##target }
#define HOLDS(name, field, type, table) LINKS(name, field, type, table, table)
#define PAD(table)                                                                                 \
    { "reserved", 0, COLUMN_PAD, MOC3_##table, MOC3_##table }

static const moc3_column COLUMNS[] = {
    PAD(PART),
    HOLDS("part.id", part.id, ID, PART),
    LINKS("part.binding", part.binding, LINK, PART, BINDING),
    LINKS("part.kfBegin", part.kf.begin, RUN, PART, PART_KF),
    HOLDS("part.kfCount", part.kf.count, INT, PART),
    HOLDS("part.visible", part.visible, BOOL, PART),
    HOLDS("part.enabled", part.enabled, BOOL, PART),
    LINKS("part.parent", part.parent, LINK_OR_NONE, PART, PART),
    PAD(DEFORMER),
    HOLDS("deformer.id", deformer.id, ID, DEFORMER),
    LINKS("deformer.binding", deformer.binding, LINK, DEFORMER, BINDING),
    HOLDS("deformer.visible", deformer.visible, BOOL, DEFORMER),
    HOLDS("deformer.enabled", deformer.enabled, BOOL, DEFORMER),
    LINKS("deformer.part", deformer.part, LINK_OR_NONE, DEFORMER, PART),
    LINKS("deformer.parent", deformer.parent, LINK_OR_NONE, DEFORMER, DEFORMER),
    HOLDS("deformer.kind", deformer.kind, BOOL, DEFORMER),
    HOLDS("deformer.sub", deformer.sub, INT, DEFORMER),
    LINKS("warp.binding", warp.binding, LINK, WARP, BINDING),
    LINKS("warp.kfBegin", warp.kf.begin, RUN, WARP, WARP_KF),
    HOLDS("warp.kfCount", warp.kf.count, INT, WARP),
    HOLDS("warp.points", warp.points, INT, WARP),
    HOLDS("warp.rows", warp.rows, INT, WARP),
    HOLDS("warp.cols", warp.cols, INT, WARP),
    LINKS("rot.binding", rot.binding, LINK, ROT, BINDING),
    LINKS("rot.kfBegin", rot.kf.begin, RUN, ROT, ROT_KF),
    HOLDS("rot.kfCount", rot.kf.count, INT, ROT),
    HOLDS("rot.baseAngle", rot.base_angle, FLOAT, ROT),
    PAD(MESH),
    PAD(MESH),
    PAD(MESH),
    PAD(MESH),
    HOLDS("mesh.id", mesh.id, ID, MESH),
    LINKS("mesh.binding", mesh.binding, LINK, MESH, BINDING),
    LINKS("mesh.kfBegin", mesh.kf.begin, RUN, MESH, MESH_KF),
    HOLDS("mesh.kfCount", mesh.kf.count, INT, MESH),
    HOLDS("mesh.visible", mesh.visible, BOOL, MESH),
    HOLDS("mesh.enabled", mesh.enabled, BOOL, MESH),
    LINKS("mesh.part", mesh.part, LINK_OR_NONE, MESH, PART),
    LINKS("mesh.parent", mesh.parent, LINK_OR_NONE, MESH, DEFORMER),
    HOLDS("mesh.texture", mesh.texture, INT, MESH),
    HOLDS("mesh.flags", mesh.flags, U8, MESH),
    HOLDS("mesh.vertices", mesh.vertices, INT, MESH),
    HOLDS("mesh.uvBegin", mesh.uv_begin, INT, MESH),
    LINKS("mesh.indexBegin", mesh.indices.begin, RUN, MESH, INDEX),
    HOLDS("mesh.indexCount", mesh.indices.count, INT, MESH),
    LINKS("mesh.maskBegin", mesh.masks.begin, RUN, MESH, MASK),
    HOLDS("mesh.maskCount", mesh.masks.count, INT, MESH),
    PAD(PARAM),
    HOLDS("param.id", param.id, ID, PARAM),
    HOLDS("param.max", param.max, FLOAT, PARAM),
    HOLDS("param.min", param.min, FLOAT, PARAM),
    HOLDS("param.default", param.initial, FLOAT, PARAM),
    HOLDS("param.repeat", param.repeat, BOOL, PARAM),
    HOLDS("param.decimals", param.decimals, INT, PARAM),
    LINKS("param.axisBegin", param.axes.begin, RUN, PARAM, AXIS),
    HOLDS("param.axisCount", param.axes.count, INT, PARAM),
    HOLDS("partKf.order", part_kf.order, FLOAT, PART_KF),
    HOLDS("warpKf.opacity", warp_kf.opacity, FLOAT, WARP_KF),
    HOLDS("warpKf.posBegin", warp_kf.pos_begin, INT, WARP_KF),
    HOLDS("rotKf.opacity", rot_kf.opacity, FLOAT, ROT_KF),
    HOLDS("rotKf.angle", rot_kf.angle, FLOAT, ROT_KF),
    HOLDS("rotKf.x", rot_kf.x, FLOAT, ROT_KF),
    HOLDS("rotKf.y", rot_kf.y, FLOAT, ROT_KF),
    HOLDS("rotKf.scale", rot_kf.scale, FLOAT, ROT_KF),
    HOLDS("rotKf.flipX", rot_kf.flip_x, BOOL, ROT_KF),
    HOLDS("rotKf.flipY", rot_kf.flip_y, BOOL, ROT_KF),
    HOLDS("meshKf.opacity", mesh_kf.opacity, FLOAT, MESH_KF),
    HOLDS("meshKf.order", mesh_kf.order, FLOAT, MESH_KF),
    HOLDS("meshKf.posBegin", mesh_kf.pos_begin, INT, MESH_KF),
    HOLDS("pos.value", pos, FLOAT, POS),
    LINKS("axisRef.axis", axis_ref, LINK, AXIS_REF, AXIS),
    LINKS("binding.refBegin", binding_refs.begin, RUN, BINDING, AXIS_REF),
    HOLDS("binding.refCount", binding_refs.count, INT, BINDING),
    LINKS("axis.keyBegin", axis_keys.begin, RUN, AXIS, KEY),
    HOLDS("axis.keyCount", axis_keys.count, INT, AXIS),
    HOLDS("key.value", key, FLOAT, KEY),
    HOLDS("uv.value", uv, FLOAT, UV),
    HOLDS("index.value", index, U16, INDEX),
    LINKS("mask.mesh", mask, LINK_OR_NONE, MASK, MESH),
    LINKS("group.itemBegin", group.items.begin, RUN, GROUP, ITEM),
    HOLDS("group.itemCount", group.items.count, INT, GROUP),
    HOLDS("group.total", group.total, INT, GROUP),
    HOLDS("group.maxOrder", group.max_order, INT, GROUP),
    HOLDS("group.minOrder", group.min_order, INT, GROUP),
    HOLDS("item.kind", item.kind, BOOL, ITEM),
    HOLDS("item.object", item.object, INT, ITEM),
    LINKS("item.group", item.group, LINK_OR_NONE, ITEM, GROUP),
    PAD(GLUE),
    HOLDS("glue.id", glue.id, ID, GLUE),
    LINKS("glue.binding", glue.binding, LINK, GLUE, BINDING),
    LINKS("glue.kfBegin", glue.kf.begin, RUN, GLUE, GLUE_KF),
    HOLDS("glue.kfCount", glue.kf.count, INT, GLUE),
    LINKS("glue.meshA", glue.mesh_a, LINK, GLUE, MESH),
    LINKS("glue.meshB", glue.mesh_b, LINK, GLUE, MESH),
    LINKS("glue.ptBegin", glue.points.begin, RUN, GLUE, GLUE_PT),
    HOLDS("glue.ptCount", glue.points.count, INT, GLUE),
    HOLDS("gluePt.weight", glue_pt.weight, FLOAT, GLUE_PT),
    HOLDS("gluePt.vertex", glue_pt.vertex, U16, GLUE_PT),
    HOLDS("glueKf.intensity", glue_kf.intensity, FLOAT, GLUE_KF),
    // Since version 2
    HOLDS("warp.bilinear", warp.bilinear, BOOL, WARP),
    // Since version 4
    PAD(PARAM),
    LINKS("param.keyBegin", param.keys.begin, RUN, PARAM, KEY),
    HOLDS("param.keyCount", param.keys.count, INT, PARAM),
    HOLDS("warp.colorBegin", warp.color_begin, INT, WARP),
    HOLDS("rot.colorBegin", rot.color_begin, INT, ROT),
    HOLDS("mesh.colorBegin", mesh.color_begin, INT, MESH),
    HOLDS("mul.r", mul.r, FLOAT, MUL),
    HOLDS("mul.g", mul.g, FLOAT, MUL),
    HOLDS("mul.b", mul.b, FLOAT, MUL),
    HOLDS("scr.r", scr.r, FLOAT, SCR),
    HOLDS("scr.g", scr.g, FLOAT, SCR),
    HOLDS("scr.b", scr.b, FLOAT, SCR),
    HOLDS("param.kind", param.kind, BOOL, PARAM),
    LINKS("param.bsAxisBegin", param.bs_axes.begin, RUN, PARAM, BS_AXIS),
    HOLDS("param.bsAxisCount", param.bs_axes.count, INT, PARAM),
    LINKS("bsAxis.keyBegin", bs_axis.keys.begin, RUN, BS_AXIS, KEY),
    HOLDS("bsAxis.keyCount", bs_axis.keys.count, INT, BS_AXIS),
    HOLDS("bsAxis.baseKey", bs_axis.base_key, INT, BS_AXIS),
    LINKS("bsBinding.axis", bs_binding.axis, LINK, BS_BINDING, BS_AXIS),
    HOLDS("bsBinding.kfBegin", bs_binding.kf.begin, INT, BS_BINDING),
    HOLDS("bsBinding.kfCount", bs_binding.kf.count, INT, BS_BINDING),
    LINKS("bsBinding.refBegin", bs_binding.refs.begin, RUN, BS_BINDING, LIMIT_REF),
    HOLDS("bsBinding.refCount", bs_binding.refs.count, INT, BS_BINDING),
    LINKS("bsWarp.target", bs_warp.target, LINK, BS_WARP, WARP),
    LINKS("bsWarp.begin", bs_warp.bindings.begin, RUN, BS_WARP, BS_BINDING),
    HOLDS("bsWarp.count", bs_warp.bindings.count, INT, BS_WARP),
    LINKS("bsMesh.target", bs_mesh.target, LINK, BS_MESH, MESH),
    LINKS("bsMesh.begin", bs_mesh.bindings.begin, RUN, BS_MESH, BS_BINDING),
    HOLDS("bsMesh.count", bs_mesh.bindings.count, INT, BS_MESH),
    LINKS("limitRef.limit", limit_ref, LINK, LIMIT_REF, LIMIT),
    LINKS("limit.param", limit.param, LINK, LIMIT, PARAM),
    LINKS("limit.ptBegin", limit.points.begin, RUN, LIMIT, LIMIT_PT),
    HOLDS("limit.ptCount", limit.points.count, INT, LIMIT),
    HOLDS("limitPt.key", limit_pt.key, FLOAT, LIMIT_PT),
    HOLDS("limitPt.weight", limit_pt.weight, FLOAT, LIMIT_PT),
    // Since version 5
    HOLDS("warpKf.mul", warp_kf.mul, INT, WARP_KF),
    HOLDS("warpKf.scr", warp_kf.scr, INT, WARP_KF),
    HOLDS("rotKf.mul", rot_kf.mul, INT, ROT_KF),
    HOLDS("rotKf.scr", rot_kf.scr, INT, ROT_KF),
    HOLDS("meshKf.mul", mesh_kf.mul, INT, MESH_KF),
    HOLDS("meshKf.scr", mesh_kf.scr, INT, MESH_KF),
    LINKS("bsPart.target", bs_part.target, LINK, BS_PART, PART),
    LINKS("bsPart.begin", bs_part.bindings.begin, RUN, BS_PART, BS_BINDING),
    HOLDS("bsPart.count", bs_part.bindings.count, INT, BS_PART),
    LINKS("bsRot.target", bs_rot.target, LINK, BS_ROT, ROT),
    LINKS("bsRot.begin", bs_rot.bindings.begin, RUN, BS_ROT, BS_BINDING),
    HOLDS("bsRot.count", bs_rot.bindings.count, INT, BS_ROT),
    LINKS("bsGlue.target", bs_glue.target, LINK, BS_GLUE, GLUE),
    LINKS("bsGlue.begin", bs_glue.bindings.begin, RUN, BS_GLUE, BS_BINDING),
    HOLDS("bsGlue.count", bs_glue.bindings.count, INT, BS_GLUE),
    // Since version 6
    LINKS("part.offscreen", part.offscreen, LINK_OR_NONE, PART, OFF),
    HOLDS("mesh.blend", mesh.blend, INT, MESH),
    PAD(OFF),
    LINKS("off.owner", off.owner, LINK, OFF, PART),
    HOLDS("off.flags", off.flags, U8, OFF),
    HOLDS("off.blend", off.blend, INT, OFF),
    LINKS("off.maskBegin", off.masks.begin, RUN, OFF, MASK),
    HOLDS("off.maskCount", off.masks.count, INT, OFF),
    HOLDS("partKf.offKf", part_kf.off_kf, INT, PART_KF),
    HOLDS("offKf.opacity", off_kf.opacity, FLOAT, OFF_KF),
    HOLDS("offKf.mul", off_kf.mul, INT, OFF_KF),
    HOLDS("offKf.scr", off_kf.scr, INT, OFF_KF),
    LINKS("bsOff.target", bs_off.target, LINK, BS_OFF, OFF),
    LINKS("bsOff.begin", bs_off.bindings.begin, RUN, BS_OFF, BS_BINDING),
    HOLDS("bsOff.count", bs_off.bindings.count, INT, BS_OFF),
};
G_STATIC_ASSERT(G_N_ELEMENTS(COLUMNS) == MOC3_SLOT_COUNT - MOC3_FIRST_COLUMN);

const moc3_column *moc3_column_at(size_t slot) {
    return &COLUMNS[slot - MOC3_FIRST_COLUMN];
}

size_t moc3_element_bytes(column_type type) {
    switch (type) {
    case COLUMN_PAD:
        return 8;
    case COLUMN_ID:
        return MOC3_ID_BYTES;
    case COLUMN_U8:
        return 1;
    case COLUMN_U16:
        return 2;
    default:
        return 4;
    }
}

const void *moc3_column_data(const moc3_file *file, const moc3_column *column) {
    const void *data = NULL;
    memcpy(&data, (const char *)file + column->field, sizeof data);
    return data;
}

const char *moc3_table_name(moc3_table table) {
    static const char *const NAMES[MOC3_TABLE_COUNT] = {
        "part",   "deformer", "warp",      "rot",     "mesh",    "param",    "partKf", "warpKf",
        "rotKf",  "meshKf",   "pos",       "axisRef", "binding", "axis",     "key",    "uv",
        "index",  "mask",     "group",     "item",    "glue",    "gluePt",   "glueKf", "mul",
        "scr",    "bsAxis",   "bsBinding", "bsWarp",  "bsMesh",  "limitRef", "limit",  "limitPt",
        "bsPart", "bsRot",    "bsGlue",    "off",     "offKf",   "bsOff"};
    return NAMES[table];
}

size_t moc3_slots_in_version(int version) {
    static const size_t SLOTS[MOC3_NEWEST_VERSION] = {101, 102, 102, 137, 152, MOC3_SLOT_COUNT};
    return SLOTS[version - 1];
}

size_t moc3_tables_in_version(int version) {
    static const size_t TABLES[MOC3_NEWEST_VERSION] = {23, 23, 23, 32, 35, MOC3_TABLE_COUNT};
    return TABLES[version - 1];
}

void moc3_blame(const moc3_file *file, const void *field, int64_t row, peg_error *error,
                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const moc3_column *column = COLUMNS;
    while ((const char *)file + column->field != field)
        column++;
    size_t offset = (size_t)((const uint8_t *)moc3_column_data(file, column) - file->data) +
                    (size_t)row * moc3_element_bytes(column->type);
    error_set(error, PEG_ERROR_FORMAT, "%s: %s[%zu] (offset %zu): %s; " MOC3_ADVICE, file->path,
              column->name, (size_t)row, offset, cause);
}
