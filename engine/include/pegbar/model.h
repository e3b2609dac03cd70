// What is in a model, in the same terms for every family.
//
// A loaded model never changes, and any number of threads may share it. Pointers that these
// functions return live as long as the model. All text is valid UTF-8.
#ifndef PEGBAR_MODEL_H
#define PEGBAR_MODEL_H

#include <pegbar/family.h>
#include <pegbar/image.h>

typedef struct peg_model peg_model;

typedef struct peg_model_info {
    peg_family family;
    const char *rig_path;  // the .moc3, .bsr or .cpd
    size_t dimensions;     // floats per vertex: 2 or 3
    float pixels_per_unit; // canvas pixels per model unit; 1 where there is no canvas
    bool has_pixels;       // false for a bare .moc3
    size_t control_count, object_count, drawable_count, texture_count, clip_count, warning_count;
    size_t vertex_count, keyform_count;
    size_t rig_bytes;               // memory held now, without textures
    size_t instance_bytes;          // memory that each instance adds
    const peg_topic *default_suite; // up to PEG_TOPIC_END
} peg_model_info;

typedef enum peg_control_kind {
    PEG_CONTROL_PARAMETER, // shapes the model: a Live2D parameter, JMX time
    PEG_CONTROL_PART,      // the opacity of a Live2D part
    PEG_CONTROL_OPTION,
    PEG_CONTROL_CAMERA, // moves no vertex
} peg_control_kind;

// What a control means, where a program may want to treat it apart.
typedef enum peg_control_role {
    PEG_ROLE_NONE,
    PEG_ROLE_TIME,   // a clock, in milliseconds
    PEG_ROLE_YAW,    // turns the camera round the model, in degrees
    PEG_ROLE_PITCH,  // raises it, in degrees
    PEG_ROLE_CHOICE, // means something only at rest and at its keys
    // Those of a character. Several controls may share one.
    PEG_ROLE_EYE_OPEN,   // 0 is shut, and 1 is open
    PEG_ROLE_MOUTH_OPEN, // the same
    PEG_ROLE_GAZE,
    PEG_ROLE_HEAD_TURN,
    PEG_ROLE_HEAD_NOD,
    PEG_ROLE_HEAD_TILT,
    PEG_ROLE_BODY_TURN,
    PEG_ROLE_BREATH,
} peg_control_role;

// A *pose* is an array of one float per control, and is all that a frame depends on.
//
// Live2D controls: the parameters under their ids, then each part's opacity as "part/ID", then
// "model/opacity", which is reported but not drawn.
// JMX controls: "time" (ms), "action", "skin", "night", "cloth", "glow/type" (-1: none),
// "glow/level", "yaw" and "pitch" (degrees), "bind" (play no clip), and a 0-or-1 switch for each
// "group/NAME" (none on: the default group) and "state/NAME".
typedef struct peg_control {
    const char *id;   // unique; a repeated id gets "#2", "#3"...
    const char *name; // for display, or NULL
    peg_control_kind kind;
    float minimum, maximum;
    float rest;        // its value in a still picture
    float rig_default; // the same before a pose3.json hides the alternative parts
    bool repeats;      // a value outside its range wraps around instead of being clamped
    const float *keys; // ascending values that the rig is authored at: keys, skin ids, actions
    size_t key_count;
    peg_control_role role;
} peg_control;

// The ways in which an object's own data can change.
typedef enum peg_aspect {
    PEG_ASPECT_GEOMETRY,   // positions, angles, scales, weights, the parent
    PEG_ASPECT_TOPOLOGY,   // vertex counts, triangles, grid sizes
    PEG_ASPECT_TEXTURE,    // UVs and the choice of texture
    PEG_ASPECT_APPEARANCE, // opacity, colours, blending, culling, masks, materials
    PEG_ASPECT_ORDER,      // draw order
    PEG_ASPECT_ANIMATION,  // which controls drive it at which keys; curves, physics, events
    PEG_ASPECT_COUNT,
} peg_aspect;

// Anything that an author edits, and that can be to blame for a change.
typedef struct peg_object {
    const char *kind;   // "part", "warp", "rotation", "mesh", "glue", "bone", "material", "mod"...
    const char *id;     // unique within its kind, stable across exports; "OWNER:ID" in a compound
    const char *name;   // for display, or NULL
    const char *file;   // the path of the file that defines it
    size_t parent;      // an earlier object, or PEG_NONE
    const char *target; // of a JMX "track": the id of the bone that it moves; otherwise NULL
    size_t first_keyform, keyform_count;
    // Hashes of its own data alone, whatever the file's layout, byte order or order of objects.
    // 0 where it has none of that aspect.
    uint64_t digests[PEG_ASPECT_COUNT];
    const size_t
        *joined;  // of a "glue" that has vertices to pull: its two drawables; otherwise NULL
    bool is_head; // a character's head bone, or the hit area of its head
} peg_object;

// A mesh, or a layer (a Cubism offscreen), which has no vertices. Layers come last.
typedef struct peg_drawable {
    const char *id; // unique among drawables
    size_t object;
    bool is_layer;
    size_t first_vertex, vertex_count;
    const float *uvs; // u, v per vertex; v = 0 is the texture's top row
    const uint16_t *indices;
    size_t index_count;
    const size_t *textures; // every texture that can show on it
    size_t texture_count;
    bool uvs_move;       // it may show any texel of those, not only the ones under `uvs`
    const size_t *masks; // the drawables that clip it
    size_t mask_count;
    // Hashes what shapes its pixels but shows in no vertex or peg_state: blending, culling, its
    // part; for JMX the normals, skin weights, cloth, material flags, mods and effect programs.
    uint64_t style;
    bool is_hit_area; // an application tests clicks against it
    bool is_replaced; // by an item that the model wears, so it never shows
} peg_drawable;

typedef struct peg_texture_info {
    const char *id; // as the model refers to it
    const char *path;
    bool used;         // unused textures are never decoded
    int width, height; // 0 when the file cannot be read
    size_t bytes;      // memory once decoded
} peg_texture_info;

// Poses that the caller owns: `count` rows of `width` floats, one for each control.
typedef struct peg_poses {
    float *values;
    size_t count, width;
} peg_poses;

PEG_API const peg_model_info *peg_model_get_info(const peg_model *model);
PEG_API const peg_control *peg_model_control(const peg_model *model, size_t index);
PEG_API const peg_object *peg_model_object(const peg_model *model, size_t index);
PEG_API const peg_drawable *peg_model_drawable(const peg_model *model, size_t index);
PEG_API const peg_texture_info *peg_model_texture(const peg_model *model, size_t index);
PEG_API const peg_warning *peg_model_warning(const peg_model *model, size_t index);
PEG_API const peg_occurrence *peg_model_occurrence(const peg_model *model, size_t index);

// The index of the control with this id, or PEG_NONE.
PEG_API size_t peg_model_find_control(const peg_model *model, const char *id);

// The index of the first control with this role, or PEG_NONE.
PEG_API size_t peg_model_find_role(const peg_model *model, peg_control_role role);

// Writes every control's `rest`.
PEG_API void peg_model_rest_pose(const peg_model *model, float *pose);

// `count` copies of `base`, or rest poses if that is NULL, within the limit on frames.
PEG_API bool peg_model_create_poses_sized(size_t poses_size, const peg_model *model, size_t count,
                                          const float *base, peg_poses *poses, peg_error *error);
#define peg_model_create_poses(...) peg_model_create_poses_sized(sizeof(peg_poses), __VA_ARGS__)

typedef enum peg_pose_set {
    // Between them these bring every keyform of every object to the output at full weight, and
    // every blend shape to each point of its limits.
    PEG_POSES_KEYS,
    // Rest, with each alternative that rest hides shown in turn: pose-file parts, JMX skins,
    // named states, and night and the bind pose where they matter.
    PEG_POSES_ALTERNATIVES,
} peg_pose_set;

// The order of the poses does not depend on the order of things in the file.
PEG_API bool peg_model_poses(const peg_model *model, peg_pose_set set, peg_poses *poses,
                             peg_error *error);
PEG_API bool peg_model_poses_sized(size_t poses_size, const peg_model *model, peg_pose_set set,
                                   peg_poses *poses, peg_error *error);
#define peg_model_poses(...) peg_model_poses_sized(sizeof(peg_poses), __VA_ARGS__)

// Reads a JSON array of objects that map control ids to values. The rest comes from `base`.
PEG_API bool peg_model_read_poses(const peg_model *model, const char *path, const float *base,
                                  peg_poses *poses, peg_error *error);
PEG_API bool peg_model_read_poses_sized(size_t poses_size, const peg_model *model, const char *path,
                                        const float *base, peg_poses *poses, peg_error *error);
#define peg_model_read_poses(...) peg_model_read_poses_sized(sizeof(peg_poses), __VA_ARGS__)

PEG_API void peg_poses_free(peg_poses *poses);

// Sets used[k] for each keyform that has weight in `pose`. `used` has `keyform_count` entries.
PEG_API void peg_model_mark_keyforms(const peg_model *model, const float *pose, bool *used);

// Sets reached[d] for each drawable whose vertices or state `object` can change.
PEG_API void peg_model_mark_reach(const peg_model *model, size_t object, bool *reached);

// Sets carried[v] for each vertex that belongs to `object`: a mesh's own, those of the meshes in a
// part or a deformer, or those that mostly follow a bone and the bones below it.
PEG_API void peg_model_mark_vertices(const peg_model *model, size_t object, bool *carried);

// Decodes a texture unless that is done. Drawing does this by itself; calling it ahead lets
// several threads decode at once. A failure is remembered and repeated.
PEG_API bool peg_model_decode_texture(const peg_model *model, size_t texture, peg_error *error);

// A picture of a whole texture, no longer than `side` and never enlarged. Release it with
// peg_image_free.
PEG_API bool peg_model_shrink_texture(const peg_model *model, size_t texture, int side,
                                      peg_image *picture, peg_error *error);

// Hashes the texels that a drawable can show, or the whole texture for PEG_NONE.
PEG_API bool peg_model_digest_texels(const peg_model *model, size_t texture, size_t drawable,
                                     uint64_t *digest, peg_error *error);

typedef enum peg_description {
    // What game code binds to, as {section: {id: value}}. It holds no path of this machine, and
    // nothing that only moves vertices or pixels.
    PEG_DESCRIBE_INTERFACE,
    // Everything worth inspecting, in the family's own terms.
    PEG_DESCRIBE_CONTENTS,
} peg_description;

// A JSON object. Free it with peg_text_free.
PEG_API char *peg_model_describe(const peg_model *model, peg_description what);

#endif
