// The values of one file as a family fills them. Each call adds to the latest record or field.
// Goldens store the result, so names and what goes into a digest are part of their format.
#ifndef MODEL_VALUES_H
#define MODEL_VALUES_H

#include "base/arena.h"

#include <pegbar/values.h>

// `id` gets "#2", "#3"... if the file has it already. The record is valid until the next is added.
peg_record *values_add_record(peg_values *values, const char *kind, const char *id);

// The same for one of the model's objects, whose kind, id and name it takes.
peg_record *values_add_object(peg_values *values, size_t object);

// The same for an entry that is about another record, and goes by its id.
peg_record *values_add_entry(peg_values *values, const char *kind, const char *subject_kind,
                             const char *subject_id);

// Further fields go to the file's own record again.
void values_return_to_file(peg_values *values);

// The field is valid until the next is added.
peg_field *values_add_field(peg_values *values, const char *name, peg_concern concern);

void values_fold(peg_values *values, const void *data, size_t size);
void values_hash_int(peg_values *values, int64_t value);
void values_hash_text(peg_values *values, const char *text);
void values_set_text(peg_values *values, const char *format, ...) G_GNUC_PRINTF(2, 3);

// A NULL `id` is left out.
void values_refer(peg_values *values, const char *kind, const char *id);

// Whole fields with one value, which is also their text.
void values_add_int(peg_values *values, const char *name, peg_concern concern, int64_t value);
void values_add_float(peg_values *values, const char *name, peg_concern concern, float value);
void values_add_text(peg_values *values, const char *name, peg_concern concern, const char *text);

// Each adds a row to the field's sketch; see peg_sketch. They fold nothing into its digest.
void values_sketch(peg_values *values, const float *numbers, const float *scales, size_t count);
void values_sketch_points(peg_values *values, const float *points, size_t count, size_t dimensions,
                          const float *scales);

// Makes all of a file's bytes one field, for a format that pegbar does not parse.
bool values_add_bytes(peg_values *values, peg_error *error);

#endif
