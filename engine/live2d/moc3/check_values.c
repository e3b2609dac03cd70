#include "live2d/moc3/checks.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool check_floats(const moc3_file *file, const void *field, const float *values,
                         int32_t count, peg_error *error) {
    // No early exit, so that the usual case vectorises.
    int any_bad = 0;
    for (int32_t i = 0; i < count; i++)
        any_bad |= !(fabsf(values[i]) <= FLT_MAX);
    for (int32_t i = 0; any_bad && i < count; i++) {
        if (!isfinite(values[i])) {
            moc3_blame(file, field, i, error, "is not a finite number");
            break;
        }
    }
    return !any_bad;
}

// A bad point spoils only the meshes and poses that use it.
static bool must_be_finite(moc3_table table) {
    return table != MOC3_POS && table != MOC3_UV && table != MOC3_GLUE_PT;
}

static bool check_row(const moc3_file *file, size_t slot, int32_t row, peg_error *error) {
    const moc3_column *column = moc3_column_at(slot);
    const void *field = (const char *)file + column->field;
    const void *data = moc3_column_data(file, column);
    if (column->type == COLUMN_ID) {
        if (memchr(((const moc3_id *)data)[row].text, 0, MOC3_ID_BYTES))
            return true;
        moc3_blame(file, field, row, error, "the id has no end within %d bytes", MOC3_ID_BYTES);
        return false;
    }

    int32_t value = ((const int32_t *)data)[row];
    int32_t rows = file->counts[column->target];
    if (column->type == COLUMN_BOOL) {
        if (value == 0 || value == 1)
            return true;
        moc3_blame(file, field, row, error, "is %d, not 0 or 1", value);
    } else if (column->type == COLUMN_RUN) {
        int32_t length = ((const int32_t *)moc3_column_data(file, moc3_column_at(slot + 1)))[row];
        if (moc3_run_fits(file, column->target, value, length))
            return true;
        moc3_blame(file, field, row, error, "%d rows from row %d do not fit in the %d of table %s",
                   length, value, rows, moc3_table_name(column->target));
    } else {
        if (value < rows && value >= (column->type == COLUMN_LINK ? 0 : -1))
            return true;
        moc3_blame(file, field, row, error, "names row %d, but table %s has %d", value,
                   moc3_table_name(column->target), rows);
    }
    return false;
}

bool moc3_check_values(const moc3_file *file, peg_error *error) {
    for (size_t slot = MOC3_FIRST_COLUMN; slot < moc3_slots_in_version(file->version); slot++) {
        const moc3_column *column = moc3_column_at(slot);
        int32_t rows = file->counts[column->table];
        switch (column->type) {
        case COLUMN_PAD:
        case COLUMN_U8:
        case COLUMN_U16:
        case COLUMN_INT:
            break;
        case COLUMN_FLOAT:
            if (must_be_finite(column->table) &&
                !check_floats(file, (const char *)file + column->field,
                              moc3_column_data(file, column), rows, error))
                return false;
            break;
        default:
            for (int32_t row = 0; row < rows; row++) {
                if (!check_row(file, slot, row, error))
                    return false;
            }
        }
    }
    return true;
}
