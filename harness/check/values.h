// What the check of values covers in each case. Between them, the default suite's cases cover every
// file, and a file's edit fails the case that a user would look for it in.
#ifndef CHECK_VALUES_H
#define CHECK_VALUES_H

#include "check/check.h"
#include "store/inventory.h"

#define VALUES_CHECK "values"

typedef enum values_scope {
    VALUES_OF_RIG,      // every other file, and the list of all files
    VALUES_OF_TEXTURES, // with the record of each mesh's art
    VALUES_OF_CLIP,     // one clip's file, and the warnings of playing it
} values_scope;

values_scope values_file_scope(const peg_file *file);
values_scope values_record_scope(const golden_record *record);

// What such a check has read, which lasts as long as it does; NULL if it had no need to, or is
// NULL.
const inventory *values_stored(const check *self);
const inventory *values_today(const check *self);
const peg_cells *values_cells(const check *self); // as art_save keeps them

// Adds the warnings of a playback or, with NULL, of loading, about the files whose values it has.
void values_add_warnings(inventory *content, const peg_model *model, const peg_trace *trace);

#endif
