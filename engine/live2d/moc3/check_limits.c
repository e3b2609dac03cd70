#include "live2d/moc3/checks.h"
#include "util/error.h"

// Each is far above the largest real model known, which has 45,000 vertices and 850 objects.
enum {
    MAX_OBJECTS = 65536, // of each kind; also parameters, axes, bindings and limits
    MAX_AXES_PER_BINDING = 32,
    MAX_SHAPES_PER_OBJECT = 1024,
    MAX_KEYFORMS = 1000000,
    MAX_REFERENCES = 1000000,
    MAX_INDICES = 6 * PEG_MAX_VERTICES,
    // Keyforms may share their points, but only so often.
    MAX_POINT_SHARING = 8,
};

static bool within(const moc3_file *file, int64_t amount, int64_t limit, const char *what,
                   peg_error *error) {
    if (amount <= limit)
        return true;
    return FAIL(error, PEG_ERROR_LIMIT,
                "%s: has %" G_GINT64_FORMAT " %s, over the limit of %" G_GINT64_FORMAT
                "; unless the file is damaged, simplify or split the model",
                file->path, amount, what, limit);
}

// Negative values are damage, which the next step reports.
static int64_t sum(const moc3_file *file, moc3_table table, const int32_t *column) {
    int64_t total = 0;
    for (int32_t i = 0; i < file->counts[table]; i++)
        total += MAX(column[i], 0);
    return total;
}

int64_t moc3_lattice_size(const moc3_file *file, int32_t binding) {
    int64_t size = 1;
    for (int32_t i = 0; i < file->binding_refs.count[binding] && size <= INT32_MAX; i++)
        size *= file->axis_keys.count[file->axis_ref[file->binding_refs.begin[binding] + i]];
    return size;
}

static bool check_table_sizes(const moc3_file *file, peg_error *error) {
    static const moc3_table TABLES[] = {
        MOC3_PART,    MOC3_DEFORMER, MOC3_MESH,    MOC3_PARAM,   MOC3_BINDING,    MOC3_AXIS,
        MOC3_GROUP,   MOC3_GLUE,     MOC3_OFF,     MOC3_BS_AXIS, MOC3_BS_BINDING, MOC3_LIMIT,
        MOC3_BS_WARP, MOC3_BS_MESH,  MOC3_BS_PART, MOC3_BS_ROT,  MOC3_BS_GLUE,    MOC3_BS_OFF};
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        g_autofree char *what = g_strdup_printf("rows in table %s", moc3_table_name(TABLES[i]));
        if (!within(file, file->counts[TABLES[i]], MAX_OBJECTS, what, error))
            return false;
    }
    return true;
}

static bool check_bindings(const moc3_file *file, peg_error *error) {
    int64_t lattice_points = 0;
    for (int32_t i = 0; i < file->counts[MOC3_BINDING]; i++) {
        if (!within(file, file->binding_refs.count[i], MAX_AXES_PER_BINDING,
                    "parameters on one object", error))
            return false;
        lattice_points += MIN(moc3_lattice_size(file, i), INT32_MAX);
    }
    int64_t keys = sum(file, MOC3_AXIS, file->axis_keys.count) +
                   sum(file, MOC3_BS_AXIS, file->bs_axis.keys.count) +
                   sum(file, MOC3_LIMIT, file->limit.points.count);
    return within(file, lattice_points, MAX_KEYFORMS, "key combinations", error) &&
           within(file, keys, MAX_REFERENCES, "keys", error);
}

typedef struct workload {
    int64_t keyforms, points, limit_keys, most_shapes;
} workload;

static void add_shapes(const moc3_file *file, moc3_table table, const moc3_targets *targets,
                       const int32_t *point_counts, workload *work) {
    for (int32_t i = 0; i < file->counts[table]; i++) {
        int64_t points = point_counts ? MAX(point_counts[targets->target[i]], 0) : 0;
        work->most_shapes = MAX(work->most_shapes, targets->bindings.count[i]);
        for (int32_t k = 0; k < targets->bindings.count[i]; k++) {
            if (work->keyforms > MAX_KEYFORMS || work->limit_keys > MAX_REFERENCES)
                return;
            int32_t binding = targets->bindings.begin[i] + k;
            int64_t keyforms = MAX(file->bs_binding.kf.count[binding], 1);
            work->keyforms += keyforms;
            work->points += keyforms * points;
            for (int32_t r = 0; r < file->bs_binding.refs.count[binding]; r++) {
                int32_t limit = file->limit_ref[file->bs_binding.refs.begin[binding] + r];
                work->limit_keys += MAX(file->limit.points.count[limit], 1);
            }
        }
    }
}

static bool check_keyforms(const moc3_file *file, peg_error *error) {
    workload work = {.keyforms = sum(file, MOC3_PART, file->part.kf.count) +
                                 sum(file, MOC3_WARP, file->warp.kf.count) +
                                 sum(file, MOC3_ROT, file->rot.kf.count) +
                                 sum(file, MOC3_MESH, file->mesh.kf.count) +
                                 sum(file, MOC3_GLUE, file->glue.kf.count)};
    for (int32_t i = 0; i < file->counts[MOC3_WARP]; i++)
        work.points += (int64_t)file->warp.kf.count[i] * MAX(file->warp.points[i], 0);
    for (int32_t i = 0; i < file->counts[MOC3_MESH]; i++)
        work.points += (int64_t)file->mesh.kf.count[i] * MAX(file->mesh.vertices[i], 0);
    add_shapes(file, MOC3_BS_WARP, &file->bs_warp, file->warp.points, &work);
    add_shapes(file, MOC3_BS_MESH, &file->bs_mesh, file->mesh.vertices, &work);
    add_shapes(file, MOC3_BS_PART, &file->bs_part, NULL, &work);
    add_shapes(file, MOC3_BS_ROT, &file->bs_rot, NULL, &work);
    add_shapes(file, MOC3_BS_GLUE, &file->bs_glue, NULL, &work);
    add_shapes(file, MOC3_BS_OFF, &file->bs_off, NULL, &work);
    int64_t max_points = PEG_MAX_VERTICES + (int64_t)MAX_POINT_SHARING * file->counts[MOC3_POS] / 2;
    return within(file, work.most_shapes, MAX_SHAPES_PER_OBJECT, "blend shapes on one object",
                  error) &&
           within(file, work.keyforms, MAX_KEYFORMS, "keyforms", error) &&
           within(file, work.points, max_points, "points in its keyforms", error) &&
           within(file, work.limit_keys, MAX_REFERENCES, "blend-shape limit points in use", error);
}

static int64_t mask_indices(const moc3_file *file, moc3_table table, const moc3_runs *masks) {
    int64_t total = 0;
    for (int32_t i = 0; i < file->counts[table]; i++) {
        for (int32_t k = 0; k < masks->count[i]; k++) {
            int32_t mesh = file->mask[masks->begin[i] + k];
            total += mesh < 0 ? 0 : file->mesh.indices.count[mesh];
        }
    }
    return total;
}

static bool check_geometry(const moc3_file *file, peg_error *error) {
    int64_t masks =
        sum(file, MOC3_MESH, file->mesh.masks.count) + sum(file, MOC3_OFF, file->off.masks.count);
    return within(file, sum(file, MOC3_MESH, file->mesh.vertices), PEG_MAX_VERTICES, "vertices",
                  error) &&
           within(file, sum(file, MOC3_WARP, file->warp.points), PEG_MAX_VERTICES, "grid points",
                  error) &&
           within(file, sum(file, MOC3_GLUE, file->glue.points.count), PEG_MAX_VERTICES,
                  "glued vertices", error) &&
           within(file, sum(file, MOC3_MESH, file->mesh.indices.count), MAX_INDICES,
                  "triangle corners", error) &&
           within(file, masks, MAX_REFERENCES, "mask entries", error) &&
           within(file,
                  mask_indices(file, MOC3_MESH, &file->mesh.masks) +
                      mask_indices(file, MOC3_OFF, &file->off.masks),
                  MAX_INDICES, "triangle corners in its masks", error);
}

bool moc3_check_limits(const moc3_file *file, peg_error *error) {
    // Geometry before keyforms: its limits keep their products from overflowing.
    return check_table_sizes(file, error) && check_bindings(file, error) &&
           check_geometry(file, error) && check_keyforms(file, error);
}
