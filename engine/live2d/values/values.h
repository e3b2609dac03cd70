// The files of a Live2D model, and their values.
#ifndef LIVE2D_VALUES_VALUES_H
#define LIVE2D_VALUES_VALUES_H

#include "live2d/puppet.h"

// The last step of loading.
void live2d_list_files(peg_model *model);

// The member of model_family.
bool live2d_read_values(const peg_model *model, const file_slot *file, peg_values *values,
                        peg_error *error);

// The id of the file that the model3.json names in these words, or NULL.
static inline const char *live2d_file_id(const peg_model *model, const char *written) {
    return g_hash_table_lookup(live2d_of(model)->file_ids, written);
}

void rig_add_values(const peg_model *model, peg_values *values);
void moc3_add_remainder(const live2d_rig *rig, peg_values *values);
bool json_add_values(const peg_model *model, const file_slot *file, peg_values *values,
                     peg_error *error);

// About how many canvas pixels an object's own numbers come to.
typedef struct object_scale {
    float unit[2]; // 1 along x and y, in the space of its parent
    float radius;  // of a rotation: 1 radian, at the furthest thing that it turns
} object_scale;

// One for each object. Free them with g_free.
object_scale *rig_estimate_scales(const live2d_rig *rig);

#endif
