// The values of a JMX model's files.
#ifndef JMX_VALUES_VALUES_H
#define JMX_VALUES_VALUES_H

#include "jmx/rig/rig.h"

// As in model_family.
bool jmx_read_values(const peg_model *model, const file_slot *file, peg_values *values,
                     peg_error *error);

// Which of a model's objects the records of one of its files are.
typedef struct file_objects {
    const peg_model *model;
    const jmx_part *part; // the first that uses the file; NULL for one that no part draws
    size_t main;          // the resource, compound, mesh, clip or effect; or PEG_NONE
    const jmx_skin *skin; // of a .bmt
    const jmx_clip *clip; // of a .ban
} file_objects;

file_objects file_objects_find(const peg_model *model, const file_slot *file);

// Adds the record of the file's `index`th bone, material, track or mod, which is called `name`.
void file_objects_add_record(const file_objects *owner, asset_kind kind, size_t index,
                             const char *name, peg_values *values);

// Adds to the latest field the reference to a bone or a material.
void file_objects_refer(const file_objects *owner, const mention *named, peg_values *values);

#endif
