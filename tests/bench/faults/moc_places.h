// Finding the objects and keyforms of a moc3 file in its bare tables.
#ifndef BENCH_FAULTS_MOC_PLACES_H
#define BENCH_FAULTS_MOC_PLACES_H

#include "fault.h"
#include "support/moc_writer_tables.h"

typedef enum holder { PART, WARP, ROTATION, MESH, GLUE, HOLDER_COUNT } holder;

// One keyform of one object.
typedef struct moc_place {
    holder kind;
    int object; // its row in the table of its kind
    int number; // among the object's own keyforms
    int row;    // in the keyform table of its kind
} moc_place;

#define WHOLE(tables, column, row) ((int)moc_tables_get(tables, MOC_SLOT_##column, row))
#define ROWS(tables, table) ((size_t)moc_tables_rows(tables, MOC_TABLE_##table))

// These choose a place, make its object the culprit, and pin its keys. False if there is none.
bool pick_keyform(const planting *job, const moc_tables *tables, holder kind, moc_place *place);
bool pick_blend_keyform(const planting *job, const moc_tables *tables, moc_place *place,
                        int *binding);

// For what several objects share: each of them is a right answer.
void add_users_of_axis(const planting *job, const moc_tables *tables, int axis);
void add_users_of_limit(const planting *job, const moc_tables *tables, int limit);

#endif
