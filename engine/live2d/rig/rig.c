// Loading a rig, and what drives it: parameters, axes, bindings and blend shapes.
#include "live2d/moc3/checks.h"
#include "live2d/rig/build.h"
#include "util/error.h"

#include <float.h>
#include <math.h>
#include <string.h>

// Each level costs a renderer a whole frame of memory.
enum { MAX_OFFSCREEN_DEPTH = 32 };

static const warning_kind BIG_ENDIAN_FILE = {
    "moc3-big-endian", PEG_WARNING, "export it again: Cubism Core may refuse this byte order"};
static const warning_kind UV_NOT_FINITE = {
    "uv-not-finite", PEG_WARNING, "place the mesh in the atlas again; such coordinates count as 0"};

static float snap_distance(int32_t decimals) {
    double distance = 1;
    for (int32_t i = 0; i < decimals && distance >= FLT_MIN; i++)
        distance *= 0.1F;
    return (float)distance;
}

static void fill_axes(const moc3_file *file, uint32_t parameter, const moc3_runs *owned,
                      const moc3_runs *keys, const int32_t *base_keys, rig_axis *axes) {
    for (int32_t k = 0; owned->count && k < owned->count[parameter]; k++) {
        int32_t axis = owned->begin[parameter] + k;
        axes[axis] = (rig_axis){.parameter = parameter,
                                .key_count = (uint32_t)keys->count[axis],
                                .keys = file->key + keys->begin[axis],
                                .base_key = base_keys ? (uint32_t)base_keys[axis] : 0};
    }
}

static bool build_parameters(peg_model *model, const moc3_file *file, live2d_rig *rig) {
    rig->parameter_count = (uint32_t)file->counts[MOC3_PARAM];
    rig->axis_count = (uint32_t)file->counts[MOC3_AXIS];
    rig->shape_axis_count = (uint32_t)file->counts[MOC3_BS_AXIS];
    rig->parameters = ARENA_NEW(&model->memory, rig_parameter, rig->parameter_count);
    rig->axes = ARENA_NEW(&model->memory, rig_axis, rig->axis_count);
    rig->shape_axes = ARENA_NEW(&model->memory, rig_axis, rig->shape_axis_count);
    if (!rig->parameters || !rig->axes || !rig->shape_axes)
        return false;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < rig->parameter_count; i++) {
        rig->parameters[i] =
            (rig_parameter){.id = model_unique_id(model, taken, file->param.id[i].text),
                            .minimum = file->param.min[i],
                            .maximum = file->param.max[i],
                            .initial = file->param.initial[i],
                            .snap = snap_distance(file->param.decimals[i]),
                            .repeats = file->param.repeat[i],
                            .is_blend_shape = file->param.kind && file->param.kind[i]};
        fill_axes(file, i, &file->param.axes, &file->axis_keys, NULL, rig->axes);
        fill_axes(file, i, &file->param.bs_axes, &file->bs_axis.keys, file->bs_axis.base_key,
                  rig->shape_axes);
    }
    return true;
}

static bool build_bindings(arena *memory, const moc3_file *file, live2d_rig *rig) {
    rig->binding_count = (uint32_t)file->counts[MOC3_BINDING];
    rig->bindings = ARENA_NEW(memory, rig_binding, rig->binding_count);
    for (uint32_t i = 0; rig->bindings && i < rig->binding_count; i++) {
        rig->bindings[i] =
            (rig_binding){.axes = file->axis_ref + run_start(&file->binding_refs, i),
                          .axis_count = (uint32_t)file->binding_refs.count[i],
                          .keyform_count = (uint32_t)moc3_lattice_size(file, (int32_t)i),
                          .first_weight = rig->weight_count};
        rig->weight_count += rig->bindings[i].keyform_count;
    }
    return rig->bindings;
}

static bool build_shapes(arena *memory, const moc3_file *file, live2d_rig *rig) {
    rig->limit_count = (uint32_t)file->counts[MOC3_LIMIT];
    rig->shape_count = (uint32_t)file->counts[MOC3_BS_BINDING];
    rig->limits = ARENA_NEW(memory, rig_axis, rig->limit_count);
    rig->shapes = ARENA_NEW(memory, rig_shape, rig->shape_count);
    if (!rig->limits || !rig->shapes)
        return false;
    for (uint32_t i = 0; i < rig->limit_count; i++) {
        static const float unlimited = 1;
        size_t first = run_start(&file->limit.points, i);
        rig->limits[i] = (rig_axis){.parameter = (uint32_t)file->limit.param[i],
                                    .key_count = (uint32_t)file->limit.points.count[i],
                                    .keys = file->limit_pt.key + first,
                                    .weights = file->limit_pt.weight + first};
        if (rig->limits[i].key_count == 0)
            rig->limits[i] =
                (rig_axis){rig->limits[i].parameter, 1, &unlimited, .weights = &unlimited};
    }
    for (uint32_t i = 0; i < rig->shape_count; i++) {
        const rig_axis *axis = &rig->shape_axes[file->bs_binding.axis[i]];
        rig->shapes[i] =
            (rig_shape){.axis = axis,
                        .limits = file->limit_ref + run_start(&file->bs_binding.refs, i),
                        .limit_count = (uint32_t)file->bs_binding.refs.count[i],
                        .keyform_count = axis->key_count - 1};
    }
    return true;
}

static bool check_offscreen_depth(const live2d_rig *rig, const char *path, peg_error *error) {
    g_autofree uint32_t *depths = g_new0(uint32_t, rig->parts.end + 1);
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        const rig_object *part = &rig->objects[i];
        depths[i] = (part->part == RIG_NONE ? 0 : depths[part->part]) +
                    (part->folder.offscreen != RIG_NONE);
        if (depths[i] > MAX_OFFSCREEN_DEPTH)
            return FAIL(error, PEG_ERROR_LIMIT,
                        "%s: part %s: offscreens are nested deeper than the limit of %d; draw "
                        "some of these parts directly",
                        path, part->id, MAX_OFFSCREEN_DEPTH);
    }
    return true;
}

static void warn_of_uvs(peg_model *model, const moc3_file *file, const live2d_rig *rig) {
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++) {
        bool all_finite = true;
        for (int32_t k = 0; k < 2 * file->mesh.vertices[i]; k++)
            all_finite &= fabsf(file->uv[file->mesh.uv_begin[i] + k]) <= FLT_MAX;
        if (!all_finite)
            warnings_add(&model->warnings, &UV_NOT_FINITE,
                         "%s has texture coordinates that are not numbers",
                         rig->objects[rig->meshes.first + i].id);
    }
}

static bool out_of_memory(const char *path, peg_error *error) {
    return FAIL(error, PEG_ERROR_MEMORY, "%s: not enough memory to load it", path);
}

static uint8_t *read_padded(arena *memory, const char *path, size_t *size, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!peg_read_file(path, PEG_MAX_FILE_BYTES, &bytes, error))
        return NULL;
    uint8_t *data = arena_alloc(memory, bytes.size + RIG_FILE_PADDING, 1);
    if (!data) {
        out_of_memory(path, error);
        return NULL;
    }
    *size = bytes.size;
    return memcpy(data, bytes.data, bytes.size);
}

bool rig_load(peg_model *model, const char *path, live2d_rig *rig, peg_error *error) {
    arena *memory = &model->memory;
    size_t size = 0;
    uint8_t *data = read_padded(memory, path, &size, error);
    moc3_file file;
    if (!data || !moc3_parse(data, size, path, &file, error))
        return false;
    *rig = (live2d_rig){.version = file.version,
                        .big_endian = file.big_endian,
                        .canvas = file.canvas,
                        .file = file};
    if (!build_parameters(model, &file, rig) || !build_bindings(memory, &file, rig) ||
        !build_shapes(memory, &file, rig) || !rig_build_objects(model, &file, rig) ||
        !rig_build_keyforms(memory, &file, rig) || !rig_build_drawables(memory, &file, rig))
        return out_of_memory(path, error);
    if (file.big_endian)
        warnings_add_about(&model->warnings, &BIG_ENDIAN_FILE, path, "", "the moc3 is big-endian");
    rig_check_draw_orders(&file, path, &model->warnings);
    warn_of_uvs(model, &file, rig);
    return check_offscreen_depth(rig, path, error);
}
