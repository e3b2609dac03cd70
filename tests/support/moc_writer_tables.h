// A moc3 file as its bare arrays, for planting faults and breaking rules. Nothing is checked.
// The names are those of docs/formats/moc3.md.
#ifndef SUPPORT_MOC_WRITER_TABLES_H
#define SUPPORT_MOC_WRITER_TABLES_H

#include <glib.h>
#include <pegbar/base.h>

typedef enum moc_table_name {
    MOC_TABLE_PART,
    MOC_TABLE_DEFORMER,
    MOC_TABLE_WARP,
    MOC_TABLE_ROT,
    MOC_TABLE_MESH,
    MOC_TABLE_PARAM,
    MOC_TABLE_PART_KF,
    MOC_TABLE_WARP_KF,
    MOC_TABLE_ROT_KF,
    MOC_TABLE_MESH_KF,
    MOC_TABLE_POS,
    MOC_TABLE_AXIS_REF,
    MOC_TABLE_BINDING,
    MOC_TABLE_AXIS,
    MOC_TABLE_KEY,
    MOC_TABLE_UV,
    MOC_TABLE_INDEX,
    MOC_TABLE_MASK,
    MOC_TABLE_GROUP,
    MOC_TABLE_ITEM,
    MOC_TABLE_GLUE,
    MOC_TABLE_GLUE_PT,
    MOC_TABLE_GLUE_KF,
    MOC_TABLE_MUL,
    MOC_TABLE_SCR,
    MOC_TABLE_BS_AXIS,
    MOC_TABLE_BS_BINDING,
    MOC_TABLE_BS_WARP,
    MOC_TABLE_BS_MESH,
    MOC_TABLE_LIMIT_REF,
    MOC_TABLE_LIMIT,
    MOC_TABLE_LIMIT_PT,
    MOC_TABLE_BS_PART,
    MOC_TABLE_BS_ROT,
    MOC_TABLE_BS_GLUE,
    MOC_TABLE_OFF,
    MOC_TABLE_OFF_KF,
    MOC_TABLE_BS_OFF,
    MOC_TABLE_COUNT,
} moc_table_name;

typedef enum moc_slot {
    MOC_SLOT_COUNTS,
    MOC_SLOT_CANVAS,
#define MOC_COLUMN(name, type, table) MOC_SLOT_##name,
#include "support/moc_writer_columns.inc"
#undef MOC_COLUMN
    MOC_SLOT_COUNT,
} moc_slot;

typedef struct moc_canvas {
    float pixels_per_unit, origin_x, origin_y, width, height;
    bool y_up;
} moc_canvas;

typedef struct moc_tables {
    int version;
    bool big_endian;
    moc_canvas canvas;
    GArray *columns[MOC_SLOT_COUNT]; // in this machine's byte order
} moc_tables;

moc_tables *moc_tables_new(int version);
// Takes apart a sound, little-endian file. NULL if it cannot be read.
moc_tables *moc_tables_load(const char *path);
void moc_tables_free(moc_tables *tables);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(moc_tables, moc_tables_free)

// The number of rows: the length of the table's longest column. Shorter ones are written with
// zeros at their end.
int moc_tables_rows(const moc_tables *tables, moc_table_name table);

moc_table_name moc_slot_table(moc_slot slot);

// Numbers are converted from and to the column's type. Setting a row past the end adds rows.
double moc_tables_get(const moc_tables *tables, moc_slot slot, int row);
void moc_tables_set(moc_tables *tables, moc_slot slot, int row, double value);
const char *moc_tables_get_id(const moc_tables *tables, moc_slot slot, int row);
void moc_tables_set_id(moc_tables *tables, moc_slot slot, int row, const char *id);
// The row with this id, or -1.
int moc_tables_find(const moc_tables *tables, moc_slot slot, const char *id);

// Leaves out the arrays that `version` lacks.
GByteArray *moc_tables_encode(const moc_tables *tables);
void moc_tables_save(const moc_tables *tables, const char *path);

#endif
