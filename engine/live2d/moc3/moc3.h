// A moc3 file as it is stored: tables of columns. docs/formats/moc3.md describes each one.
#ifndef LIVE2D_MOC3_MOC3_H
#define LIVE2D_MOC3_MOC3_H

#include <glib.h>
#include <pegbar/base.h>

enum { MOC3_NEWEST_VERSION = 6, MOC3_ID_BYTES = 64 };
enum { MOC3_DOUBLE_SIDED = 4, MOC3_INVERTED_MASK = 8 };

// In the order of the count table.
typedef enum moc3_table {
    MOC3_PART,
    MOC3_DEFORMER,
    MOC3_WARP,
    MOC3_ROT,
    MOC3_MESH,
    MOC3_PARAM,
    MOC3_PART_KF,
    MOC3_WARP_KF,
    MOC3_ROT_KF,
    MOC3_MESH_KF,
    MOC3_POS,
    MOC3_AXIS_REF,
    MOC3_BINDING,
    MOC3_AXIS,
    MOC3_KEY,
    MOC3_UV,
    MOC3_INDEX,
    MOC3_MASK,
    MOC3_GROUP,
    MOC3_ITEM,
    MOC3_GLUE,
    MOC3_GLUE_PT,
    MOC3_GLUE_KF,
    MOC3_MUL,
    MOC3_SCR,
    MOC3_BS_AXIS,
    MOC3_BS_BINDING,
    MOC3_BS_WARP,
    MOC3_BS_MESH,
    MOC3_LIMIT_REF,
    MOC3_LIMIT,
    MOC3_LIMIT_PT,
    MOC3_BS_PART,
    MOC3_BS_ROT,
    MOC3_BS_GLUE,
    MOC3_OFF,
    MOC3_OFF_KF,
    MOC3_BS_OFF,
    MOC3_TABLE_COUNT,
} moc3_table;

typedef struct moc3_id {
    char text[MOC3_ID_BYTES];
} moc3_id;

// Two columns that give each row a run in another table. An empty run may begin anywhere.
typedef struct moc3_runs {
    const int32_t *begin, *count;
} moc3_runs;

typedef struct moc3_colours {
    const float *r, *g, *b;
} moc3_colours;

// The objects of one kind that have blend shapes.
typedef struct moc3_targets {
    const int32_t *target;
    moc3_runs bindings;
} moc3_targets;

typedef struct moc3_canvas {
    float pixels_per_unit, origin_x, origin_y, width, height;
    bool y_up;
} moc3_canvas;

// Columns newer than the file's version are NULL.
typedef struct moc3_file {
    const char *path;
    const uint8_t *data;
    size_t size;
    int version;
    bool big_endian;
    int32_t counts[MOC3_TABLE_COUNT];
    moc3_canvas canvas;
    uint8_t canvas_flags;

    struct {
        const moc3_id *id;
        const int32_t *binding, *visible, *enabled, *parent, *offscreen;
        moc3_runs kf;
    } part;
    struct {
        const moc3_id *id;
        const int32_t *binding, *visible, *enabled, *part, *parent, *kind, *sub;
    } deformer;
    struct {
        const int32_t *binding, *points, *rows, *cols, *bilinear, *color_begin;
        moc3_runs kf;
    } warp;
    struct {
        const int32_t *binding, *color_begin;
        const float *base_angle;
        moc3_runs kf;
    } rot;
    struct {
        const moc3_id *id;
        const int32_t *binding, *visible, *enabled, *part, *parent, *texture, *vertices, *uv_begin;
        const int32_t *color_begin, *blend;
        const uint8_t *flags;
        moc3_runs kf, indices, masks;
    } mesh;
    struct {
        const moc3_id *id;
        const float *max, *min, *initial;
        const int32_t *repeat, *decimals, *kind;
        moc3_runs axes, keys, bs_axes;
    } param;
    struct {
        const float *order;
        const int32_t *off_kf;
    } part_kf;
    struct {
        const float *opacity;
        const int32_t *pos_begin, *mul, *scr;
    } warp_kf;
    struct {
        const float *opacity, *angle, *x, *y, *scale;
        const int32_t *flip_x, *flip_y, *mul, *scr;
    } rot_kf;
    struct {
        const float *opacity, *order;
        const int32_t *pos_begin, *mul, *scr;
    } mesh_kf;
    const float *pos, *key, *uv;
    const uint16_t *index;
    const int32_t *axis_ref, *mask, *limit_ref;
    moc3_runs binding_refs, axis_keys;
    struct {
        moc3_runs items;
        const int32_t *total, *max_order, *min_order;
    } group;
    struct {
        const int32_t *kind, *object, *group;
    } item;
    struct {
        const moc3_id *id;
        const int32_t *binding, *mesh_a, *mesh_b;
        moc3_runs kf, points;
    } glue;
    struct {
        const float *weight;
        const uint16_t *vertex;
    } glue_pt;
    struct {
        const float *intensity;
    } glue_kf;
    moc3_colours mul, scr;
    struct {
        moc3_runs keys;
        const int32_t *base_key;
    } bs_axis;
    struct {
        const int32_t *axis;
        moc3_runs kf, refs;
    } bs_binding;
    moc3_targets bs_warp, bs_mesh, bs_part, bs_rot, bs_glue, bs_off;
    struct {
        const int32_t *param;
        moc3_runs points;
    } limit;
    struct {
        const float *key, *weight;
    } limit_pt;
    struct {
        const int32_t *owner, *blend;
        const uint8_t *flags;
        moc3_runs masks;
    } off;
    struct {
        const float *opacity;
        const int32_t *mul, *scr;
    } off_kf;
} moc3_file;

// Finds the columns in `data`, which is aligned to 8 bytes, and checks every consistency rule and
// limit. A big-endian file is converted in place. `file` points into `data` and at `path`.
bool moc3_parse(uint8_t *data, size_t size, const char *path, moc3_file *file, peg_error *error);

#endif
