// Every column of a moc3 as it is stored, so that no value escapes that the rig has no use for.
// Only where the columns and the runs of points lie, and what pads them, is left out.
#include "live2d/moc3/columns.h"
#include "live2d/values/values.h"

#include <string.h>

static void hash_points(const moc3_file *file, const int32_t *begins, int32_t first, int32_t count,
                        uint32_t point_count, peg_values *values) {
    for (int32_t row = first; point_count > 0 && row < first + count; row++)
        values_fold(values, file->pos + begins[row], point_count * sizeof(rig_point));
}

// With those of a blend shape's base key, which add nothing and so are no keyform of the rig.
static void hash_all_points(const live2d_rig *rig, peg_values *values) {
    const moc3_file *file = &rig->file;
    for (uint32_t i = rig->deformers.first; i < rig->meshes.end; i++) {
        const rig_object *object = &rig->objects[i];
        for (uint32_t k = 0; object->point_count > 0 && k < object->keyform_count; k++)
            values_fold(values, object->keyforms[k].points,
                        object->point_count * sizeof(rig_point));
        bool is_mesh = object->kind == RIG_MESH;
        const int32_t *begins = is_mesh ? file->mesh_kf.pos_begin : file->warp_kf.pos_begin;
        for (uint32_t s = object->first_shape; s < object->first_shape + object->shape_count; s++)
            hash_points(file, begins,
                        file->bs_binding.kf.begin[s] + (int32_t)rig->shapes[s].axis->base_key, 1,
                        object->point_count, values);
    }
}

static void add_column(const live2d_rig *rig, const moc3_column *column, peg_values *values) {
    const moc3_file *file = &rig->file;
    const void *data = moc3_column_data(file, column);
    size_t count = (size_t)file->counts[column->table];
    if (column->field == offsetof(moc3_file, warp_kf.pos_begin) ||
        column->field == offsetof(moc3_file, mesh_kf.pos_begin))
        return;
    // What a tolerance may absorb in an object's field, it absorbs here too.
    peg_concern concern = column->type == COLUMN_FLOAT ? PEG_CONCERN_GEOMETRY : PEG_CONCERN_DATA;
    values_add_field(values, column->name, concern)->is_remainder = true;
    if (column->table == MOC3_POS) {
        hash_all_points(rig, values);
    } else if (column->type == COLUMN_ID) {
        for (size_t i = 0; i < count; i++)
            values_hash_text(values, ((const moc3_id *)data)[i].text);
    } else {
        values_fold(values, data, count * moc3_element_bytes(column->type));
    }
}

void moc3_add_remainder(const live2d_rig *rig, peg_values *values) {
    for (size_t slot = MOC3_FIRST_COLUMN; slot < moc3_slots_in_version(rig->version); slot++) {
        if (moc3_column_at(slot)->type != COLUMN_PAD)
            add_column(rig, moc3_column_at(slot), values);
    }
}
