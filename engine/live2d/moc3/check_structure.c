#include "live2d/moc3/checks.h"

#include "draw/draw_list.h"

// As DAMAGED, for a column that is known only by the address of its pointer.
#define DAMAGED_AT(...) (moc3_blame(__VA_ARGS__), false)

static bool have_same_axes(const moc3_file *file, int32_t first, int32_t second) {
    const moc3_runs *refs = &file->binding_refs;
    bool same = refs->count[first] == refs->count[second];
    for (int32_t k = 0; same && k < refs->count[first]; k++)
        same = file->axis_ref[refs->begin[first] + k] == file->axis_ref[refs->begin[second] + k];
    return same;
}

static bool check_hierarchy(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_PART]; i++) {
        if (file->part.parent[i] >= i)
            return DAMAGED(file, part.parent, i, error, "a parent must come before its child");
    }
    g_autofree bool *taken = g_new0(bool, (size_t)file->counts[MOC3_DEFORMER] + 1);
    for (int32_t i = 0; i < file->counts[MOC3_DEFORMER]; i++) {
        if (file->deformer.parent[i] >= i)
            return DAMAGED(file, deformer.parent, i, error, "a parent must come before its child");
        bool rotates = file->deformer.kind[i];
        int32_t sub = file->deformer.sub[i];
        if (!moc3_run_fits(file, rotates ? MOC3_ROT : MOC3_WARP, sub, 1))
            return DAMAGED(file, deformer.sub, i, error, "there is no %s %d",
                           rotates ? "rotation" : "warp", sub);
        bool *mark = &taken[rotates ? file->counts[MOC3_WARP] + sub : sub];
        if (*mark)
            return DAMAGED(file, deformer.sub, i, error, "an earlier deformer has the same data");
        *mark = true;
        if (!have_same_axes(file, (rotates ? file->rot.binding : file->warp.binding)[sub],
                            file->deformer.binding[i]))
            return DAMAGED(file, deformer.binding, i, error,
                           "has other axes than the binding of its warp or rotation");
    }
    return true;
}

static bool check_key_lists(const moc3_file *file, moc3_table table, const moc3_runs *lists,
                            const float *const *pool, peg_error *error) {
    for (int32_t i = 0; i < file->counts[table]; i++) {
        if (lists->count[i] == 0 && table != MOC3_LIMIT)
            return DAMAGED_AT(file, &lists->count, i, error, "there must be at least one key");
        for (int32_t k = lists->begin[i] + 1; k < lists->begin[i] + lists->count[i]; k++) {
            if ((*pool)[k] < (*pool)[k - 1])
                return DAMAGED_AT(file, pool, k, error, "is less than the key before it");
        }
    }
    return true;
}

static bool check_axis_owners(const moc3_file *file, moc3_table table, const moc3_runs *owned,
                              const moc3_runs *axes, int32_t kind, peg_error *error) {
    g_autofree bool *taken = g_new0(bool, (size_t)file->counts[table] + 1);
    for (int32_t i = 0; owned->count && i < file->counts[MOC3_PARAM]; i++) {
        if (owned->count[i] > 0 && file->param.kind && file->param.kind[i] != kind)
            return DAMAGED(file, param.kind, i, error, "the parameter has axes of the other kind");
        for (int32_t k = 0; k < owned->count[i]; k++) {
            if (taken[owned->begin[i] + k])
                return DAMAGED_AT(file, &owned->begin, i, error,
                                  "an earlier parameter has the same axis");
            taken[owned->begin[i] + k] = true;
        }
    }
    for (int32_t i = 0; i < file->counts[table]; i++) {
        if (!taken[i])
            return DAMAGED_AT(file, &axes->begin, i, error, "the axis belongs to no parameter");
    }
    return true;
}

static bool check_parameters(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_PARAM]; i++) {
        float min = file->param.min[i];
        float max = file->param.max[i];
        if (min > max || (file->param.repeat[i] && min == max))
            return DAMAGED(file, param.min, i, error, "%s has the empty range %g to %g",
                           file->param.id[i].text, min, max);
        if (file->param.decimals[i] < 0)
            return DAMAGED(file, param.decimals, i, error, "is negative");
    }
    return check_axis_owners(file, MOC3_AXIS, &file->param.axes, &file->axis_keys, 0, error) &&
           check_axis_owners(file, MOC3_BS_AXIS, &file->param.bs_axes, &file->bs_axis.keys, 1,
                             error) &&
           check_key_lists(file, MOC3_AXIS, &file->axis_keys, &file->key, error) &&
           check_key_lists(file, MOC3_BS_AXIS, &file->bs_axis.keys, &file->key, error) &&
           check_key_lists(file, MOC3_LIMIT, &file->limit.points, &file->limit_pt.key, error);
}

// The columns that play the same role for each kind of object; NULL where it has none.
typedef struct object_columns {
    moc3_table table, keyform_table, target_table;
    const moc3_targets *targets;
    const int32_t *binding, *points;
    const moc3_runs *keyforms;
    const int32_t *const *color_begin, *const *pos_begin, *const *mul, *const *scr;
} object_columns;

static bool check_points(const moc3_file *file, const object_columns *kind, int32_t object,
                         int32_t first, int32_t count, peg_error *error) {
    for (int32_t k = 0; kind->points && k < count; k++) {
        int32_t begin = (*kind->pos_begin)[first + k];
        if (!moc3_run_fits(file, MOC3_POS, begin, 2 * (int64_t)kind->points[object]))
            return DAMAGED_AT(file, kind->pos_begin, first + k, error,
                              "%d points from float %d do not fit in table pos",
                              kind->points[object], begin);
    }
    return true;
}

static bool check_keyforms(const moc3_file *file, const object_columns *kind, peg_error *error) {
    for (int32_t i = 0; kind->keyforms && i < file->counts[kind->table]; i++) {
        int32_t count = kind->keyforms->count[i];
        int64_t needed = moc3_lattice_size(file, kind->binding[i]);
        if (count < needed)
            return DAMAGED_AT(file, &kind->keyforms->count, i, error,
                              "is %d, but the object's keys call for %d keyforms", count,
                              (int)needed);
        count = (int32_t)needed;
        if (kind->color_begin && *kind->color_begin &&
            !moc3_run_fits(file, MOC3_MUL, (*kind->color_begin)[i], count))
            return DAMAGED_AT(file, kind->color_begin, i, error,
                              "the colours do not fit in their tables");
        if (!check_points(file, kind, i, kind->keyforms->begin[i], count, error))
            return false;
    }
    return true;
}

static bool check_shape_colours(const moc3_file *file, const int32_t *const *column, int32_t first,
                                int32_t count, peg_error *error) {
    for (int32_t k = first; column && *column && k < first + count; k++) {
        if ((*column)[k] >= file->counts[MOC3_MUL])
            return DAMAGED_AT(file, column, k, error, "there is no colour %d", (*column)[k]);
    }
    return true;
}

static bool check_shapes(const moc3_file *file, const object_columns *kind, peg_error *error) {
    const moc3_targets *targets = kind->targets;
    g_autofree bool *taken = g_new0(bool, (size_t)file->counts[kind->table] + 1);
    for (int32_t i = 0; i < file->counts[kind->target_table]; i++) {
        int32_t object = targets->target[i];
        if (targets->bindings.count[i] == 0)
            continue;
        if (taken[object])
            return DAMAGED_AT(file, &targets->target, i, error, "the target is listed twice");
        taken[object] = true;
        for (int32_t k = 0; k < targets->bindings.count[i]; k++) {
            int32_t binding = targets->bindings.begin[i] + k;
            int32_t first = file->bs_binding.kf.begin[binding];
            int32_t count = file->bs_binding.kf.count[binding];
            if (!moc3_run_fits(file, kind->keyform_table, first, count))
                return DAMAGED(file, bs_binding.kf.begin, binding, error,
                               "the keyforms do not fit in table %s",
                               moc3_table_name(kind->keyform_table));
            if (!check_points(file, kind, object, first, count, error) ||
                !check_shape_colours(file, kind->mul, first, count, error) ||
                !check_shape_colours(file, kind->scr, first, count, error))
                return false;
        }
    }
    return true;
}

static bool check_objects(const moc3_file *file, peg_error *error) {
    const object_columns kinds[] = {
        {MOC3_PART, MOC3_PART_KF, MOC3_BS_PART, &file->bs_part, .binding = file->part.binding,
         .keyforms = &file->part.kf},
        {MOC3_WARP, MOC3_WARP_KF, MOC3_BS_WARP, &file->bs_warp, file->warp.binding,
         file->warp.points, &file->warp.kf, &file->warp.color_begin, &file->warp_kf.pos_begin,
         &file->warp_kf.mul, &file->warp_kf.scr},
        {MOC3_ROT, MOC3_ROT_KF, MOC3_BS_ROT, &file->bs_rot, file->rot.binding, NULL, &file->rot.kf,
         &file->rot.color_begin, NULL, &file->rot_kf.mul, &file->rot_kf.scr},
        {MOC3_MESH, MOC3_MESH_KF, MOC3_BS_MESH, &file->bs_mesh, file->mesh.binding,
         file->mesh.vertices, &file->mesh.kf, &file->mesh.color_begin, &file->mesh_kf.pos_begin,
         &file->mesh_kf.mul, &file->mesh_kf.scr},
        {MOC3_GLUE, MOC3_GLUE_KF, MOC3_BS_GLUE, &file->bs_glue, .binding = file->glue.binding,
         .keyforms = &file->glue.kf},
        {MOC3_OFF, MOC3_OFF_KF, MOC3_BS_OFF, &file->bs_off, .mul = &file->off_kf.mul,
         .scr = &file->off_kf.scr},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!check_keyforms(file, &kinds[i], error) || !check_shapes(file, &kinds[i], error))
            return false;
    }
    return true;
}

static bool check_shape_axes(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_BS_AXIS]; i++) {
        int32_t base = file->bs_axis.base_key[i];
        if (base < 0 || base >= file->bs_axis.keys.count[i])
            return DAMAGED(file, bs_axis.base_key, i, error, "the axis has no key %d", base);
    }
    for (int32_t i = 0; i < file->counts[MOC3_BS_BINDING]; i++) {
        if (file->bs_binding.kf.count[i] < file->bs_axis.keys.count[file->bs_binding.axis[i]])
            return DAMAGED(file, bs_binding.kf.count, i, error,
                           "is less than the number of keys on its axis");
    }
    return true;
}

static bool check_blend_modes(const moc3_file *file, moc3_table table, const int32_t *const *column,
                              peg_error *error) {
    for (int32_t i = 0; *column && i < file->counts[table]; i++) {
        int32_t mode = (*column)[i];
        if (mode < 0 || mode % 256 >= COLOUR_MODE_COUNT || mode / 256 >= ALPHA_MODE_COUNT)
            return DAMAGED_AT(file, column, i, error, "there is no blend mode %d", mode);
    }
    return true;
}

static bool check_grids(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_WARP]; i++) {
        int64_t rows = file->warp.rows[i];
        int64_t columns = file->warp.cols[i];
        if (rows < 1 || columns < 1 || (rows + 1) * (columns + 1) != file->warp.points[i])
            return DAMAGED(file, warp.points, i, error, "%d points make no grid of %d by %d cells",
                           file->warp.points[i], file->warp.cols[i], file->warp.rows[i]);
    }
    return true;
}

static bool check_meshes(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_MESH]; i++) {
        int32_t vertices = file->mesh.vertices[i];
        if (vertices < 0)
            return DAMAGED(file, mesh.vertices, i, error, "is negative");
        if (file->mesh.texture[i] < 0)
            return DAMAGED(file, mesh.texture, i, error, "is negative");
        if (!moc3_run_fits(file, MOC3_UV, file->mesh.uv_begin[i], 2 * (int64_t)vertices))
            return DAMAGED(file, mesh.uv_begin, i, error, "the UVs do not fit in their table");
        for (int32_t k = 0; k < file->mesh.indices.count[i]; k++) {
            int32_t row = file->mesh.indices.begin[i] + k;
            if (file->index[row] >= vertices)
                return DAMAGED(file, index, row, error, "%s has no vertex %d",
                               file->mesh.id[i].text, file->index[row]);
        }
    }
    return true;
}

static bool check_glues(const moc3_file *file, peg_error *error) {
    for (int32_t i = 0; i < file->counts[MOC3_GLUE]; i++) {
        if (file->glue.points.count[i] % 2 != 0)
            return DAMAGED(file, glue.points.count, i, error, "is odd, but points come in pairs");
        for (int32_t k = 0; k < file->glue.points.count[i]; k++) {
            int32_t row = file->glue.points.begin[i] + k;
            int32_t mesh = k % 2 ? file->glue.mesh_b[i] : file->glue.mesh_a[i];
            if (file->glue_pt.vertex[row] >= file->mesh.vertices[mesh])
                return DAMAGED(file, glue_pt.vertex, row, error, "%s has no vertex %d",
                               file->mesh.id[mesh].text, file->glue_pt.vertex[row]);
        }
    }
    return true;
}

static bool check_offscreens(const moc3_file *file, peg_error *error) {
    if (!file->part.offscreen)
        return true;
    for (int32_t i = 0; i < file->counts[MOC3_PART]; i++) {
        if (file->part.offscreen[i] >= 0 && file->off.owner[file->part.offscreen[i]] != i)
            return DAMAGED(file, part.offscreen, i, error, "that offscreen has another owner");
    }
    for (int32_t i = 0; i < file->counts[MOC3_OFF]; i++) {
        int32_t owner = file->off.owner[i];
        if (file->part.offscreen[owner] != i)
            return DAMAGED(file, off.owner, i, error, "that part does not own this offscreen");
        int64_t count = moc3_lattice_size(file, file->part.binding[owner]);
        int32_t first = file->part_kf.off_kf[file->part.kf.begin[owner]];
        if (!moc3_run_fits(file, MOC3_OFF_KF, first, count))
            return DAMAGED(file, part_kf.off_kf, file->part.kf.begin[owner], error,
                           "the offscreen's keyforms do not fit in their table");
        if (!moc3_run_fits(file, MOC3_MUL, file->off_kf.mul[first], count))
            return DAMAGED(file, off_kf.mul, first, error,
                           "the colours do not fit in their tables");
    }
    return true;
}

bool moc3_check_structure(const moc3_file *file, peg_error *error) {
    return check_hierarchy(file, error) && check_parameters(file, error) &&
           check_shape_axes(file, error) && check_grids(file, error) && check_meshes(file, error) &&
           check_objects(file, error) && check_glues(file, error) &&
           check_offscreens(file, error) &&
           check_blend_modes(file, MOC3_MESH, &file->mesh.blend, error) &&
           check_blend_modes(file, MOC3_OFF, &file->off.blend, error);
}
