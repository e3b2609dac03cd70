#include "moc_places.h"

typedef struct holder_columns {
    moc_table_name table, shape_table;
    moc_slot binding;      // the first keyform and the count follow
    moc_slot shape_target; // the first binding and the count follow
} holder_columns;

static const holder_columns holders[HOLDER_COUNT] = {
    [PART] = {MOC_TABLE_PART, MOC_TABLE_BS_PART, MOC_SLOT_PART_BINDING, MOC_SLOT_BS_PART_TARGET},
    [WARP] = {MOC_TABLE_WARP, MOC_TABLE_BS_WARP, MOC_SLOT_WARP_BINDING, MOC_SLOT_BS_WARP_TARGET},
    [ROTATION] = {MOC_TABLE_ROT, MOC_TABLE_BS_ROT, MOC_SLOT_ROT_BINDING, MOC_SLOT_BS_ROT_TARGET},
    [MESH] = {MOC_TABLE_MESH, MOC_TABLE_BS_MESH, MOC_SLOT_MESH_BINDING, MOC_SLOT_BS_MESH_TARGET},
    [GLUE] = {MOC_TABLE_GLUE, MOC_TABLE_BS_GLUE, MOC_SLOT_GLUE_BINDING, MOC_SLOT_BS_GLUE_TARGET},
};

static int whole(const moc_tables *tables, moc_slot slot, int row) {
    return (int)moc_tables_get(tables, slot, row);
}

static const char *id_of(const moc_tables *tables, holder kind, int object) {
    if (kind != WARP && kind != ROTATION)
        return moc_tables_get_id(tables, holders[kind].binding - 1, object);
    int row = 0;
    while (WHOLE(tables, DEFORMER_KIND, row) != (kind == ROTATION) ||
           WHOLE(tables, DEFORMER_SUB, row) != object)
        row++;
    return moc_tables_get_id(tables, MOC_SLOT_DEFORMER_ID, row);
}

// `begin` is the parameters' column of first axes, ordinary or of blend shapes.
static const char *parameter_of(const moc_tables *tables, moc_slot begin, int axis) {
    int row = 0;
    while (axis < whole(tables, begin, row) ||
           axis >= whole(tables, begin, row) + whole(tables, begin + 1, row))
        row++;
    return moc_tables_get_id(tables, MOC_SLOT_PARAM_ID, row);
}

static void name_place(const planting *job, const moc_tables *tables, const moc_place *place) {
    const char *id = id_of(tables, place->kind, place->object);
    add_culprit(job, id);
    job->made->drawable = place->kind == MESH ? kept_text(id) : NULL;
}

bool pick_keyform(const planting *job, const moc_tables *tables, holder kind, moc_place *place) {
    const holder_columns *columns = &holders[kind];
    int count = moc_tables_rows(tables, columns->table);
    if (count == 0)
        return false;
    int object = pick(job, (size_t)count);
    int number = pick(job, (size_t)whole(tables, columns->binding + 2, object));
    *place =
        (moc_place){kind, object, number, whole(tables, columns->binding + 1, object) + number};
    name_place(job, tables, place);
    int binding = whole(tables, columns->binding, object);
    for (int i = 0; i < WHOLE(tables, BINDING_REF_COUNT, binding); i++) {
        int axis = WHOLE(tables, AXIS_REF_AXIS, WHOLE(tables, BINDING_REF_BEGIN, binding) + i);
        int keys = WHOLE(tables, AXIS_KEY_COUNT, axis);
        js_set_float(job->made->pins, parameter_of(tables, MOC_SLOT_PARAM_AXIS_BEGIN, axis),
                     moc_tables_get(tables, MOC_SLOT_KEY_VALUE,
                                    WHOLE(tables, AXIS_KEY_BEGIN, axis) + number % keys));
        number /= keys;
    }
    return true;
}

bool pick_blend_keyform(const planting *job, const moc_tables *tables, moc_place *place,
                        int *binding) {
    holder kind = (holder[]){WARP, ROTATION, MESH}[pick(job, 3)];
    const holder_columns *columns = &holders[kind];
    int count = moc_tables_rows(tables, columns->shape_table);
    if (count == 0)
        return false;
    int entry = pick(job, (size_t)count);
    *binding = whole(tables, columns->shape_target + 1, entry) +
               pick(job, (size_t)whole(tables, columns->shape_target + 2, entry));
    int axis = WHOLE(tables, BS_BINDING_AXIS, *binding);
    int number = pick(job, (size_t)WHOLE(tables, BS_BINDING_KF_COUNT, *binding));
    *place = (moc_place){kind, whole(tables, columns->shape_target, entry), number,
                         WHOLE(tables, BS_BINDING_KF_BEGIN, *binding) + number};
    name_place(job, tables, place);
    js_set_float(job->made->pins, parameter_of(tables, MOC_SLOT_PARAM_BS_AXIS_BEGIN, axis),
                 moc_tables_get(tables, MOC_SLOT_KEY_VALUE,
                                WHOLE(tables, BS_AXIS_KEY_BEGIN, axis) + number));
    return number != WHOLE(tables, BS_AXIS_BASE_KEY, axis);
}

// Whether the run that `begin` gives a row holds `value` in `column`.
static bool run_holds(const moc_tables *tables, moc_slot begin, int row, moc_slot column,
                      int value) {
    for (int i = 0; i < whole(tables, begin + 1, row); i++) {
        if (whole(tables, column, whole(tables, begin, row) + i) == value)
            return true;
    }
    return false;
}

void add_users_of_axis(const planting *job, const moc_tables *tables, int axis) {
    for (holder kind = 0; kind < HOLDER_COUNT; kind++) {
        for (int i = 0; i < moc_tables_rows(tables, holders[kind].table); i++) {
            if (run_holds(tables, MOC_SLOT_BINDING_REF_BEGIN,
                          whole(tables, holders[kind].binding, i), MOC_SLOT_AXIS_REF_AXIS, axis))
                add_culprit(job, id_of(tables, kind, i));
        }
    }
}

void add_users_of_limit(const planting *job, const moc_tables *tables, int limit) {
    for (holder kind = 0; kind < HOLDER_COUNT; kind++) {
        moc_slot target = holders[kind].shape_target;
        for (int i = 0; i < moc_tables_rows(tables, holders[kind].shape_table); i++) {
            for (int k = 0; k < whole(tables, target + 2, i); k++) {
                if (run_holds(tables, MOC_SLOT_BS_BINDING_REF_BEGIN,
                              whole(tables, target + 1, i) + k, MOC_SLOT_LIMIT_REF_LIMIT, limit))
                    add_culprit(job, id_of(tables, kind, whole(tables, target, i)));
            }
        }
    }
}
