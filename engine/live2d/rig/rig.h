// A moc3 rearranged for evaluation: one array of objects, each with its own keyforms. Immutable.
#ifndef LIVE2D_RIG_RIG_H
#define LIVE2D_RIG_RIG_H

#include "base/arena.h"
#include "draw/draw_list.h"
#include "live2d/moc3/moc3.h"

#include <pegbar/model.h>

#define RIG_NONE UINT32_MAX

// Kernels may read this many bytes past the end of the file, and so of any list of points.
enum { RIG_FILE_PADDING = 64 };

typedef struct rig_point {
    float x, y;
} rig_point;

typedef struct rig_parameter {
    const char *id;
    float minimum, maximum, initial;
    float snap; // a value this close to a key counts as on it
    bool repeats, is_blend_shape;
} rig_parameter;

// Ascending keys along one parameter.
typedef struct rig_axis {
    uint32_t parameter, key_count;
    const float *keys;
    uint32_t base_key;    // of a blend shape's axis: the key that adds nothing
    const float *weights; // of a limit: its value at each key
} rig_axis;

// A lattice of keyforms; the first axis varies fastest.
typedef struct rig_binding {
    const int32_t *axes;
    uint32_t axis_count, keyform_count;
    uint32_t first_weight; // its place in an array with room for every binding's weights
} rig_binding;

// A blend shape has a keyform of differences for each key but the base key.
typedef struct rig_shape {
    const rig_axis *axis;
    const int32_t *limits;
    uint32_t limit_count, keyform_count;
} rig_shape;

// The numbers in a keyform. The first eight are in the order of peg_state.
typedef enum rig_value {
    VALUE_OPACITY,
    VALUE_MULTIPLY,
    VALUE_SCREEN = VALUE_MULTIPLY + 3,
    VALUE_ORDER = VALUE_SCREEN + 3,
    VALUE_X,
    VALUE_Y,
    VALUE_ANGLE,
    VALUE_SCALE,
    VALUE_INTENSITY,
    VALUE_COUNT,
} rig_value;

// Sets of values, a bit for each.
enum {
    VALUES_OPACITY = 1 << VALUE_OPACITY,
    VALUES_COLOURS = (1 << VALUE_ORDER) - (1 << VALUE_MULTIPLY),
    VALUES_ORDER = 1 << VALUE_ORDER,
    VALUES_PLACEMENT = (1 << VALUE_INTENSITY) - (1 << VALUE_X),
    VALUES_INTENSITY = 1 << VALUE_INTENSITY,
};

typedef struct rig_keyform {
    const rig_point *points;
    float values[VALUE_COUNT];
    bool flip_x, flip_y;
} rig_keyform;

typedef enum rig_kind {
    RIG_PART,
    RIG_WARP,
    RIG_ROTATION,
    RIG_MESH,
    RIG_GLUE,
    RIG_OFFSCREEN
} rig_kind;

typedef struct rig_grid {
    uint32_t columns, rows; // of cells
    bool bilinear;
} rig_grid;

typedef struct rig_object {
    rig_kind kind;
    const char *id; // unique within its kind; an offscreen has its part's
    bool enabled;
    uint32_t part, deformer; // the objects that hold it, which are earlier, or RIG_NONE
    uint32_t binding;
    uint32_t point_count;
    uint32_t first_point; // among all grid points, or all vertices
    uint32_t drawable;    // of a mesh or an offscreen

    // Those of its binding, then those of each blend shape in turn.
    const rig_keyform *keyforms;
    uint32_t keyform_count;
    uint32_t first_shape, shape_count;
    unsigned mixed_values, shaped_values; // the others are neutral

    union {
        struct {
            bool starts_visible;
            uint32_t offscreen; // an object, or RIG_NONE
            uint32_t group;     // the draw-order group of its content, or RIG_NONE
            // Its number in a walk of the tree of parts, and how many parts its branch holds.
            uint32_t walk_number, branch_size;
        } folder;
        rig_grid grid;
        float base_angle;
        struct {
            uint32_t meshes[2]; // objects
            uint32_t pair_count;
            const uint16_t *vertices; // two per pair, as are the weights
            const float *weights;
        } glue;
    };
} rig_object;

typedef struct rig_drawable {
    uint32_t object, texture;
    const float *uvs;        // v = 0 is the top row
    const uint16_t *indices; // counter-clockwise in front
    uint32_t index_count;
    bool double_sided, mask_inverted;
    colour_mode colour;
    alpha_mode alpha;
    uint32_t mask_set; // or RIG_NONE
} rig_drawable;

// Meshes that clip together, as drawables, sorted by id. Equal lists share one set.
typedef struct rig_mask_set {
    const size_t *meshes;
    size_t count;
} rig_mask_set;

// Meshes and parts that are sorted together by draw order. Inner groups come later.
typedef struct rig_group {
    uint32_t first_item, item_count;
    uint32_t span; // render positions, with those of inner groups
    int32_t lowest, highest;
} rig_group;

// Objects `first` up to, but not including, `end`.
typedef struct rig_range {
    uint32_t first, end;
} rig_range;

typedef struct live2d_rig {
    int version;
    bool big_endian;
    moc3_canvas canvas;
    moc3_file file; // for the values that evaluation has no use for

    // Parts, deformers, meshes, glues and offscreens, each in file order.
    rig_object *objects;
    rig_range parts, deformers, meshes, glues, offscreens;
    rig_parameter *parameters;
    rig_axis *axes, *shape_axes, *limits;
    rig_binding *bindings;
    rig_shape *shapes;
    rig_keyform *keyforms;
    const rig_point **keyform_points; // of each, packed closely for the kernels
    rig_drawable *drawables;          // meshes, then offscreens
    rig_mask_set *mask_sets;
    rig_group *groups;
    uint32_t *items; // objects

    uint32_t object_count, parameter_count, axis_count, shape_axis_count, limit_count;
    uint32_t binding_count, shape_count, keyform_count, drawable_count, mask_set_count;
    uint32_t group_count, item_count, weight_count, vertex_count, grid_point_count;
    uint32_t mesh_mask_set_count; // the first sets, which clip meshes
} live2d_rig;

// Reads and checks a moc3. Everything is allocated in the model's memory.
bool rig_load(peg_model *model, const char *path, live2d_rig *rig, peg_error *error);

static inline uint32_t rig_range_size(rig_range range) {
    return range.end - range.first;
}

// A pose holds the parameters, the opacity of each part, and that of the model.
static inline size_t rig_control_count(const live2d_rig *rig) {
    return (size_t)rig->parameter_count + rig->parts.end + 1;
}

// Whether `part`, which may be RIG_NONE, is `ancestor` or lies within it.
static inline bool rig_part_is_within(const live2d_rig *rig, uint32_t part, uint32_t ancestor) {
    return part != RIG_NONE &&
           rig->objects[part].folder.walk_number - rig->objects[ancestor].folder.walk_number <
               rig->objects[ancestor].folder.branch_size;
}

static inline float rig_neutral_value(unsigned value) {
    return value >= VALUE_MULTIPLY && value < VALUE_SCREEN ? 1 : 0;
}

static inline const char *rig_kind_name(rig_kind kind) {
    static const char *const NAMES[] = {"part", "warp", "rotation", "mesh", "glue", "offscreen"};
    return NAMES[kind];
}

#endif
