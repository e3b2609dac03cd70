// Building moc3 files for tests.
//
//     g_autoptr(moc_rig) rig = moc_rig_new(5);
//     moc_add_parameter(rig, &(moc_parameter){"Turn", -30, 30, .rest = 0});
//     moc_node *neck = moc_add_rotation(
//         rig, &(moc_rotation){"Neck", .axes = {{"Turn", MOC_FLOATS(-30, 0, 30)}}});
//     neck->forms[0].angle = -10;
//     neck->forms[2].angle = 10;
//     moc_add_mesh(rig, &(moc_mesh){"Face", .parent = "Neck", .box = {-0.2F, -0.4F, 0.2F, 0}});
//     moc_rig_save(rig, path);
//
// Things name each other by id, with NULL for none, and parents are added first. Descriptions are
// copied, and their zeroed fields mean the defaults. Coordinates are as the file holds them: in the
// parent's space, with y down. A mistake, such as an unknown id, aborts.
#ifndef SUPPORT_MOC_WRITER_H
#define SUPPORT_MOC_WRITER_H

#include "base/arena.h"
#include "support/moc_writer_tables.h"

enum { MOC_MAX_AXES = 8, MOC_MAX_MASKS = 8, MOC_MAX_LIMITS = 4 };
enum { MOC_ADDITIVE = 1, MOC_MULTIPLICATIVE = 2, MOC_DOUBLE_SIDED = 4, MOC_INVERTED_MASK = 8 };

typedef struct moc_floats {
    const float *values;
    size_t count;
} moc_floats;
#define MOC_FLOATS(...)                                                                            \
    { (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float) }

typedef struct moc_box {
    float left, top, right, bottom;
} moc_box;

typedef struct moc_parameter {
    const char *id;
    float minimum, maximum, rest;
    bool repeat, blend_shape;
} moc_parameter;

typedef struct moc_key_axis {
    const char *parameter;
    moc_floats keys;
} moc_key_axis;

typedef struct moc_part {
    const char *id, *parent;
    moc_key_axis axes[MOC_MAX_AXES];
    bool grouped; // its content is a draw-order group
    bool hidden, disabled;
} moc_part;

typedef struct moc_warp {
    const char *id, *parent, *part;
    moc_key_axis axes[MOC_MAX_AXES];
    moc_box box;       // of the grid at rest; by default the unit square
    int columns, rows; // of cells; by default 1
    bool bilinear, disabled;
} moc_warp;

typedef struct moc_rotation {
    const char *id, *parent, *part;
    moc_key_axis axes[MOC_MAX_AXES];
    float x, y, base_angle;
    bool disabled;
} moc_rotation;

typedef struct moc_mesh {
    const char *id, *parent, *part;
    moc_key_axis axes[MOC_MAX_AXES];
    // Either a grid, row by row, with the defaults of a warp...
    moc_box box, uv_box;
    int columns, rows;
    // ...or x, y pairs, u, v pairs (by default the points) and three vertex numbers per triangle.
    moc_floats points, uvs, triangles;
    int texture;
    int flags; // MOC_ADDITIVE...
    int blend; // version 6: colour mode + 256 * alpha mode; by default from the flags
    bool disabled;
    const char *masks[MOC_MAX_MASKS];
} moc_mesh;

typedef struct moc_glue {
    const char *id, *mesh_a, *mesh_b;
    moc_key_axis axes[MOC_MAX_AXES];
    moc_floats pairs; // four numbers each: a vertex of A, its weight, a vertex of B, its weight
} moc_glue;

// It takes its part's axes, and makes the part grouped.
typedef struct moc_offscreen {
    const char *part;
    int flags, blend;
    const char *masks[MOC_MAX_MASKS];
} moc_offscreen;

typedef struct moc_limit {
    const char *parameter;
    moc_floats points; // key, weight pairs
} moc_limit;

typedef struct moc_blend_shape {
    moc_key_axis axis;
    int base_key;
    moc_limit limits[MOC_MAX_LIMITS];
} moc_blend_shape;

// A keyform; each kind of object reads its own fields. It starts at rest, with opacity, scale and
// intensity 1, order 500 and neutral colours. A blend shape's holds differences, and starts at 0.
typedef struct moc_form {
    float at[MOC_MAX_AXES]; // the key that it stands at on each axis; for reading
    float (*points)[2];
    float opacity, order, multiply[3], screen[3];
    float x, y, angle, scale;
    bool flip_x, flip_y;
    float intensity;
} moc_form;

typedef enum moc_node_kind {
    MOC_NODE_PART,
    MOC_NODE_WARP,
    MOC_NODE_ROTATION,
    MOC_NODE_MESH,
    MOC_NODE_GLUE,
    MOC_NODE_OFFSCREEN,
    MOC_NODE_BLEND_SHAPE,
} moc_node_kind;

// Anything with keyforms. It belongs to its rig, and may be edited until that is saved.
typedef struct moc_node {
    moc_node_kind kind;
    const char *id; // for an offscreen its part's; NULL for a blend shape
    size_t form_count, point_count;
    moc_form *forms;               // the first axis varies fastest
    const struct moc_node *target; // of a blend shape
    union {
        moc_part part;
        moc_warp warp;
        moc_rotation rotation;
        moc_mesh mesh;
        moc_glue glue;
        moc_offscreen offscreen;
        moc_blend_shape blend_shape;
    };
} moc_node;

typedef struct moc_rig {
    int version; // 1 to 6; what it lacks is left out
    bool big_endian;
    moc_canvas canvas;  // at first 1000 pixels square, from -1 to 1
    GArray *parameters; // moc_parameter
    GPtrArray *nodes;   // moc_node, in the order added
    arena memory;
} moc_rig;

moc_rig *moc_rig_new(int version);
void moc_rig_free(moc_rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(moc_rig, moc_rig_free)

void moc_add_parameter(moc_rig *rig, const moc_parameter *parameter);
moc_node *moc_add_part(moc_rig *rig, const moc_part *part);
moc_node *moc_add_warp(moc_rig *rig, const moc_warp *warp);
moc_node *moc_add_rotation(moc_rig *rig, const moc_rotation *rotation);
moc_node *moc_add_mesh(moc_rig *rig, const moc_mesh *mesh);
moc_node *moc_add_glue(moc_rig *rig, const moc_glue *glue);
moc_node *moc_add_offscreen(moc_rig *rig, const moc_offscreen *offscreen);
moc_node *moc_add_blend_shape(moc_rig *rig, const moc_node *target, const moc_blend_shape *shape);

// NULL if there is none.
moc_node *moc_find_node(const moc_rig *rig, moc_node_kind kind, const char *id);

moc_tables *moc_rig_tables(const moc_rig *rig);
void moc_rig_save(const moc_rig *rig, const char *path);

#endif
