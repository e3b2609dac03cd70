// Faults in a moc3 file.
#include "moc_places.h"

#include <math.h>

typedef struct moc_edit {
    const planting *job;
    moc_tables *tables;
    moc_place at;
} moc_edit;

static bool put(const moc_edit *edit, moc_slot slot, int row, double value) {
    double old = moc_tables_get(edit->tables, slot, row);
    moc_tables_set(edit->tables, slot, row, value);
    g_string_printf(edit->job->made->detail, "slot %d, row %d: %.9g to %.9g", slot, row, old,
                    value);
    return moc_tables_get(edit->tables, slot, row) != old;
}

static bool shift(const moc_edit *edit, moc_slot slot, int row, double least, double most) {
    return put(edit, slot, row,
               moc_tables_get(edit->tables, slot, row) + pick_amount(edit->job, least, most));
}

// For values from 0 to 1.
static bool shift_share(const moc_edit *edit, moc_slot slot, int row) {
    double old = moc_tables_get(edit->tables, slot, row);
    double amount = fabs(pick_amount(edit->job, 0.005, 0.5));
    return put(edit, slot, row, old > 0.5 ? old - amount : old + amount);
}

static bool flip(const moc_edit *edit, moc_slot slot, int row, int bits) {
    return put(edit, slot, row, (int)moc_tables_get(edit->tables, slot, row) ^ bits);
}

static bool choose(moc_edit *edit, holder kind) {
    return pick_keyform(edit->job, edit->tables, kind, &edit->at);
}

// One point or all of them, by a share of the object's width.
static bool move_points(const moc_edit *edit) {
    const moc_tables *tables = edit->tables;
    bool is_mesh = edit->at.kind == MESH;
    int object = edit->at.object;
    int count = is_mesh ? WHOLE(tables, MESH_VERTICES, object) : WHOLE(tables, WARP_POINTS, object);
    moc_slot begins = is_mesh ? MOC_SLOT_MESH_KF_POS_BEGIN : MOC_SLOT_WARP_KF_POS_BEGIN;
    int own_form =
        is_mesh ? WHOLE(tables, MESH_KF_BEGIN, object) : WHOLE(tables, WARP_KF_BEGIN, object);
    int own = (int)moc_tables_get(tables, begins, own_form);
    double width = 0;
    for (int i = 0; i < count; i++)
        width = fmax(width, fabs(moc_tables_get(tables, MOC_SLOT_POS_VALUE, own + 2 * i) -
                                 moc_tables_get(tables, MOC_SLOT_POS_VALUE, own)));
    if (width == 0)
        return false;
    int first = (int)moc_tables_get(tables, begins, edit->at.row) + pick(edit->job, 2);
    int only = pick(edit->job, 4) > 0 ? pick(edit->job, (size_t)count) : -1;
    double amount = width * pick_amount(edit->job, 1e-4, 0.3);
    bool changed = false;
    for (int i = MAX(only, 0); i < (only < 0 ? count : only + 1); i++)
        changed |= put(edit, MOC_SLOT_POS_VALUE, first + 2 * i,
                       moc_tables_get(tables, MOC_SLOT_POS_VALUE, first + 2 * i) + amount);
    return changed;
}

static bool turn_rotation(const moc_edit *edit) {
    moc_slot slot = MOC_SLOT_ROT_KF_ANGLE + (moc_slot)pick(edit->job, 4);
    double size = slot == MOC_SLOT_ROT_KF_ANGLE
                      ? 100
                      : fmax(fabs(moc_tables_get(edit->tables, slot, edit->at.row)), 1e-3);
    return shift(edit, slot, edit->at.row, size * 1e-4, size * 0.3);
}

static bool mesh_keyform(moc_edit *edit) {
    return choose(edit, MESH) && move_points(edit);
}

static bool warp_keyform(moc_edit *edit) {
    return choose(edit, WARP) && move_points(edit);
}

static bool rotation_keyform(moc_edit *edit) {
    return choose(edit, ROTATION) && turn_rotation(edit);
}

static bool blend_shape(moc_edit *edit) {
    int binding = 0;
    return pick_blend_keyform(edit->job, edit->tables, &edit->at, &binding) &&
           (edit->at.kind == ROTATION ? turn_rotation(edit) : move_points(edit));
}

static bool limit_point(moc_edit *edit) {
    const moc_tables *tables = edit->tables;
    int binding = 0;
    if (!pick_blend_keyform(edit->job, tables, &edit->at, &binding) ||
        WHOLE(tables, BS_BINDING_REF_COUNT, binding) == 0)
        return false;
    int limit = WHOLE(tables, LIMIT_REF_LIMIT,
                      WHOLE(tables, BS_BINDING_REF_BEGIN, binding) +
                          pick(edit->job, (size_t)WHOLE(tables, BS_BINDING_REF_COUNT, binding)));
    add_users_of_limit(edit->job, tables, limit);
    return shift_share(edit, MOC_SLOT_LIMIT_PT_WEIGHT,
                       WHOLE(tables, LIMIT_PT_BEGIN, limit) +
                           pick(edit->job, (size_t)WHOLE(tables, LIMIT_PT_COUNT, limit)));
}

static bool key_value(moc_edit *edit) {
    const moc_tables *tables = edit->tables;
    if (ROWS(tables, AXIS) == 0)
        return false;
    int axis = pick(edit->job, ROWS(tables, AXIS));
    int count = WHOLE(tables, AXIS_KEY_COUNT, axis);
    if (count < 2)
        return false;
    int number = pick(edit->job, (size_t)count);
    int row = WHOLE(tables, AXIS_KEY_BEGIN, axis) + number;
    double key = moc_tables_get(tables, MOC_SLOT_KEY_VALUE, row);
    double neighbour = moc_tables_get(tables, MOC_SLOT_KEY_VALUE, number > 0 ? row - 1 : row + 1);
    add_users_of_axis(edit->job, tables, axis);
    return put(edit, MOC_SLOT_KEY_VALUE, row,
               key + (neighbour - key) * fabs(pick_amount(edit->job, 0.01, 0.5)));
}

static bool opacity(moc_edit *edit) {
    static const moc_slot slots[] = {[WARP] = MOC_SLOT_WARP_KF_OPACITY,
                                     [ROTATION] = MOC_SLOT_ROT_KF_OPACITY,
                                     [MESH] = MOC_SLOT_MESH_KF_OPACITY};
    return choose(edit, (holder[]){WARP, ROTATION, MESH, MESH}[pick(edit->job, 4)]) &&
           shift_share(edit, slots[edit->at.kind], edit->at.row);
}

static bool colour(moc_edit *edit) {
    holder kind = (holder[]){WARP, ROTATION, MESH, MESH}[pick(edit->job, 4)];
    if (edit->tables->version < 4 || !choose(edit, kind))
        return false;
    int first = (int)moc_tables_get(edit->tables, MOC_SLOT_WARP_COLOR_BEGIN + (kind - WARP),
                                    edit->at.object);
    return shift_share(edit, MOC_SLOT_MUL_R + (moc_slot)pick(edit->job, 6),
                       first + edit->at.number);
}

static bool draw_order(moc_edit *edit) {
    if (!choose(edit, pick(edit->job, 4) > 0 ? MESH : PART))
        return false;
    moc_slot slot = edit->at.kind == MESH ? MOC_SLOT_MESH_KF_ORDER : MOC_SLOT_PART_KF_ORDER;
    double order = moc_tables_get(edit->tables, slot, edit->at.row);
    return put(edit, slot, edit->at.row, round(order + pick_amount(edit->job, 1, 300)));
}

static bool uv(moc_edit *edit) {
    int count = choose(edit, MESH) ? WHOLE(edit->tables, MESH_VERTICES, edit->at.object) : 0;
    return count > 0 && shift(edit, MOC_SLOT_UV_VALUE,
                              WHOLE(edit->tables, MESH_UV_BEGIN, edit->at.object) +
                                  pick(edit->job, 2 * (size_t)count),
                              1e-4, 0.05);
}

static bool triangle(moc_edit *edit) {
    int count = choose(edit, MESH) ? WHOLE(edit->tables, MESH_INDEX_COUNT, edit->at.object) : 0;
    if (count == 0)
        return false;
    int row =
        WHOLE(edit->tables, MESH_INDEX_BEGIN, edit->at.object) + pick(edit->job, (size_t)count);
    return put(edit, MOC_SLOT_INDEX_VALUE, row,
               pick(edit->job, (size_t)WHOLE(edit->tables, MESH_VERTICES, edit->at.object)));
}

// Inverts a mask, drops one, or makes another mesh the only one.
static bool mask(moc_edit *edit) {
    if (!choose(edit, MESH))
        return false;
    int mesh = edit->at.object;
    int count = WHOLE(edit->tables, MESH_MASK_COUNT, mesh);
    if (count == 0 && pick(edit->job, 8) > 0)
        return false;
    int way = count > 0 ? pick(edit->job, 3) : 2;
    if (way == 0)
        return flip(edit, MOC_SLOT_MESH_FLAGS, mesh, 8);
    if (way == 1)
        return put(edit, MOC_SLOT_MESH_MASK_COUNT, mesh, count - 1);
    int row = (int)ROWS(edit->tables, MASK);
    moc_tables_set(edit->tables, MOC_SLOT_MASK_MESH, row,
                   pick(edit->job, ROWS(edit->tables, MESH)));
    moc_tables_set(edit->tables, MOC_SLOT_MESH_MASK_COUNT, mesh, 1);
    moc_tables_set(edit->tables, MOC_SLOT_MESH_MASK_BEGIN, mesh, row);
    return true;
}

static bool blend_mode(moc_edit *edit) {
    if (!choose(edit, MESH))
        return false;
    int mesh = edit->at.object;
    if (edit->tables->version >= 6)
        return put(edit, MOC_SLOT_MESH_BLEND, mesh, pick(edit->job, 18));
    return put(edit, MOC_SLOT_MESH_FLAGS, mesh,
               (WHOLE(edit->tables, MESH_FLAGS, mesh) & ~3) | pick(edit->job, 3));
}

static bool culling(moc_edit *edit) {
    return choose(edit, MESH) && flip(edit, MOC_SLOT_MESH_FLAGS, edit->at.object, 4);
}

static bool glue(moc_edit *edit) {
    int count = choose(edit, GLUE) ? WHOLE(edit->tables, GLUE_PT_COUNT, edit->at.object) : 0;
    if (count == 0)
        return false;
    if (pick(edit->job, 2))
        return shift_share(edit, MOC_SLOT_GLUE_KF_INTENSITY, edit->at.row);
    return shift_share(edit, MOC_SLOT_GLUE_PT_WEIGHT,
                       WHOLE(edit->tables, GLUE_PT_BEGIN, edit->at.object) +
                           pick(edit->job, (size_t)count));
}

// Puts a mesh in another part or under another deformer.
static bool parent(moc_edit *edit) {
    bool of_part = pick(edit->job, 2);
    size_t count = of_part ? ROWS(edit->tables, PART) : ROWS(edit->tables, DEFORMER);
    return count > 0 && choose(edit, MESH) &&
           put(edit, of_part ? MOC_SLOT_MESH_PART : MOC_SLOT_MESH_PARENT, edit->at.object,
               pick(edit->job, count));
}

static bool plant_with(const planting *job, bool (*change)(moc_edit *edit)) {
    const char *path = pick_file(job, ".moc3");
    g_autoptr(moc_tables) tables = moc_tables_load(path);
    if (!change(&(moc_edit){.job = job, .tables = tables}))
        return false;
    moc_tables_save(tables, path);
    job->made->file = path;
    return true;
}

#define MOC_FAULTS(X)                                                                              \
    X(mesh_keyform, "mesh keyform", 3)                                                             \
    X(warp_keyform, "warp keyform", 3)                                                             \
    X(rotation_keyform, "rotation keyform", 2)                                                     \
    X(blend_shape, "blend shape", 6)                                                               \
    X(limit_point, "blend-shape limit", 3)                                                         \
    X(key_value, "key value", 1)                                                                   \
    X(opacity, "opacity", 2)                                                                       \
    X(colour, "colour", 2)                                                                         \
    X(draw_order, "draw order", 2)                                                                 \
    X(uv, "UV", 2)                                                                                 \
    X(triangle, "triangle", 1)                                                                     \
    X(mask, "mask", 2)                                                                             \
    X(blend_mode, "blend mode", 1)                                                                 \
    X(culling, "culling", 1)                                                                       \
    X(glue, "glue", 2)                                                                             \
    X(parent, "parent", 1)

#define AS_PLANTER(change, name, share)                                                            \
    static bool plant_##change(const planting *job) {                                              \
        return plant_with(job, change);                                                            \
    }
#define AS_KIND(change, name, share) {name, plant_##change, share},

MOC_FAULTS(AS_PLANTER)
const fault_kind moc_faults[] = {MOC_FAULTS(AS_KIND){0}};
