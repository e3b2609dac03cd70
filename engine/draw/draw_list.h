// The draw list: plain data that model families write and renderers read.
//
// Positions are in view space: x right, y up, z away from the viewer. Projection is orthographic,
// so every attribute is affine on screen. They may be huge or not finite; a triangle with a
// non-finite corner is not drawn. UVs repeat, and v = 0 is the top row.
#ifndef DRAW_DRAW_LIST_H
#define DRAW_DRAW_LIST_H

#include "image/texture.h"

// Which triangles are dropped, by their winding as the viewer sees it.
typedef enum draw_cull { CULL_NONE, CULL_CLOCKWISE, CULL_COUNTERCLOCKWISE } draw_cull;

// ---- Flat meshes and layers: premultiplied, mipmapped, without depth ----

typedef struct draw_mesh {
    // Within one `source`, the same id always comes with the same UVs, indices, texture and cull.
    uint32_t id;
    const float *positions; // x, y
    const float *uvs;
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    const texture *image; // TEXTURE_PREMULTIPLIED_MIPMAPS
    draw_cull cull;
} draw_mesh;

// Meshes whose joint alpha clips something. It may be empty, and is shared by all that it clips.
typedef struct draw_mask {
    const draw_mesh *meshes;
    size_t mesh_count;
} draw_mask;

// Numbered as Cubism numbers them.
typedef enum colour_mode {
    COLOUR_NORMAL,
    COLOUR_CLASSIC_ADD,
    COLOUR_CLASSIC_MULTIPLY,
    COLOUR_ADD,
    COLOUR_ADD_GLOW,
    COLOUR_DARKEN,
    COLOUR_MULTIPLY,
    COLOUR_BURN,
    COLOUR_LINEAR_BURN,
    COLOUR_LIGHTEN,
    COLOUR_SCREEN,
    COLOUR_DODGE,
    COLOUR_OVERLAY,
    COLOUR_SOFT_LIGHT,
    COLOUR_HARD_LIGHT,
    COLOUR_LINEAR_LIGHT,
    COLOUR_HUE,
    COLOUR_COLOUR,
    COLOUR_MODE_COUNT,
} colour_mode;

typedef enum alpha_mode {
    ALPHA_OVER,
    ALPHA_ATOP,
    ALPHA_OUT,
    ALPHA_CONJOINT,
    ALPHA_DISJOINT,
    ALPHA_MODE_COUNT,
} alpha_mode;

// Opacity and colours are as evaluated: they may lie outside 0..1, or not be finite.
typedef struct draw_paint {
    float opacity;
    float multiply[3], screen[3];
    colour_mode colour;
    alpha_mode alpha;
    size_t mask; // an index into the list's masks, or PEG_NONE
    bool mask_inverted;
} draw_paint;

// ---- Solids: lit 3D meshes and particles, in Direct3D 9's fixed-function terms ----

enum { DRAW_MAX_STAGES = 3 };

// Arguments, operations, blend factors and comparisons have Direct3D's numbers, and are valid.
typedef struct draw_operation {
    uint8_t operation, first, second;
} draw_operation;

typedef struct draw_stage {
    const texture *image; // TEXTURE_STRAIGHT, sampled bilinearly; NULL is opaque white
    const float *uvs;     // per vertex; may be NULL without an image
    draw_operation colour, alpha;
} draw_stage;

// Shifts the first stage's coordinates, per pixel, by the slope of a height map's red channel:
// by (du·matrix[0] + dv·matrix[2], du·matrix[1] + dv·matrix[3]).
typedef struct draw_bump {
    const texture *heights; // NULL for none
    const float *uvs;
    float matrix[4];
} draw_bump;

// Colour blends as if the target's alpha were 1. The target's alpha records coverage: it becomes 1
// without blending, or when the factors ignore the target; it accumulates as "over" when the
// destination factor is the inverse source alpha; and otherwise it stays.
typedef struct draw_solid {
    const float *positions; // x, y, z
    const float *colours;   // r, g, b, a in 0..1 per vertex, already lit
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    draw_cull cull;
    draw_stage stages[DRAW_MAX_STAGES];
    size_t stage_count; // at least 1
    float factor[4];    // the constant argument, in 0..1
    draw_bump bump;
    uint8_t alpha_comparison, alpha_reference; // comparison 8 keeps every pixel
    bool blends;
    uint8_t source_factor, destination_factor; // 1 to 11: pairs and constants are resolved
    bool writes_depth;                         // the test is always less-or-equal
} draw_solid;

// ---- The list ----

typedef enum draw_kind {
    DRAW_MESH,        // `mesh` with `paint`
    DRAW_SOLID,       // `solid`; never inside a layer
    DRAW_OPEN_LAYER,  // what follows goes to a new transparent layer; `paint` as on its close
    DRAW_CLOSE_LAYER, // puts that layer on the one below with `paint`
} draw_kind;

typedef struct draw_item {
    draw_kind kind;
    draw_paint paint;
    draw_mesh mesh; // of a layer, only `id` is set
    const draw_solid *solid;
} draw_item;

typedef struct draw_list {
    // Names the model for as long as the process lives, so that a renderer may keep what it drew
    // or uploaded for the list before. 0 promises nothing.
    uint64_t source;
    int width, height;
    uint8_t background[4]; // transparent or opaque
    // column = offset_x + scale·x, row = offset_y − scale·y
    float scale, offset_x, offset_y;
    float depth_near, depth_far; // hold every finite z of the solids
    const draw_item *items;      // back to front; layers are balanced
    size_t item_count;
    const draw_mask *masks;
    size_t mask_count;
} draw_list;

#endif
