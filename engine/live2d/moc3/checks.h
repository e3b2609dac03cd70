// The steps that follow finding the columns. Each relies on those before it.
#ifndef LIVE2D_MOC3_CHECKS_H
#define LIVE2D_MOC3_CHECKS_H

#include "live2d/moc3/columns.h"

// Each column by itself: finite numbers, terminated ids, links and runs inside their tables.
bool moc3_check_values(const moc3_file *file, peg_error *error);

// Runs may overlap, so a small file can describe any amount of work. This bounds it.
bool moc3_check_limits(const moc3_file *file, peg_error *error);

// The rules that tie tables together.
bool moc3_check_structure(const moc3_file *file, peg_error *error);
bool moc3_check_draw_order(const moc3_file *file, peg_error *error);

static inline bool moc3_run_fits(const moc3_file *file, moc3_table table, int64_t begin,
                                 int64_t count) {
    return count == 0 || (count > 0 && begin >= 0 && begin + count <= file->counts[table]);
}

// The number of keyforms that a binding calls for, or more than INT32_MAX.
int64_t moc3_lattice_size(const moc3_file *file, int32_t binding);

#endif
