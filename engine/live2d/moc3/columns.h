// The offset table as data: what each slot holds, and what its values may be.
#ifndef LIVE2D_MOC3_COLUMNS_H
#define LIVE2D_MOC3_COLUMNS_H

#include "live2d/moc3/moc3.h"

typedef enum column_type {
    COLUMN_PAD, // never read
    COLUMN_ID,
    COLUMN_U8,
    COLUMN_U16,
    COLUMN_INT,
    COLUMN_FLOAT,
    COLUMN_BOOL,
    COLUMN_LINK,         // a row of `target`
    COLUMN_LINK_OR_NONE, // the same, or -1
    COLUMN_RUN,          // begins a run in `target`; the next slot holds its length
} column_type;

typedef struct moc3_column {
    const char *name;
    size_t field; // the offset of its pointer in a moc3_file
    column_type type;
    moc3_table table, target;
} moc3_column;

// Slots 0 and 1 are the count table and the canvas.
enum { MOC3_FIRST_COLUMN = 2, MOC3_SLOT_COUNT = 167 };

const moc3_column *moc3_column_at(size_t slot);
size_t moc3_element_bytes(column_type type);
const void *moc3_column_data(const moc3_file *file, const moc3_column *column);
const char *moc3_table_name(moc3_table table);
size_t moc3_slots_in_version(int version);
size_t moc3_tables_in_version(int version);

// Reports a damaged value. `field` is the address of the column's pointer within `file`.
void moc3_blame(const moc3_file *file, const void *field, int64_t row, peg_error *error,
                const char *format, ...) G_GNUC_PRINTF(5, 6);

// For `return DAMAGED(file, warp.rows, i, error, ...)`.
#define DAMAGED(file, column, ...) (moc3_blame(file, &(file)->column, __VA_ARGS__), false)

#define MOC3_ADVICE "the file is damaged; export it again from Cubism Editor"

#endif
