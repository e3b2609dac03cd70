// The seam between model families and everything else.
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "base/arena.h"
#include "base/warnings.h"
#include "draw/draw_list.h"
#include "files/json.h"
#include "model/trace.h"
#include "model/values.h"

#include <pegbar/pegbar.h>

typedef struct game_roots game_roots;

// The format of any picture. Its size and texels are values before the family adds its own.
#define TEXTURE_FORMAT "texture"

typedef struct file_slot {
    peg_file info;
    file_span span;
    bool is_missing;
    const void *content; // the family's own
} file_slot;

// What a family offers. Arguments have been checked: poses are finite, `simd` is resolved, counts
// are within the limits. Functions that take a const model may run on several threads at once.
typedef struct model_family {
    peg_family_info info;
    const peg_pose_option *pose_options;
    size_t pose_option_count;

    // Fills the model, whose memory and warnings are ready. `unload` follows even a failure.
    bool (*load)(peg_model *model, const char *path, game_roots *roots, peg_error *error);
    void (*unload)(peg_model *model);
    // Adds allocated paths to `paths`, in any order, with repeats.
    void (*list_files)(const char *path, game_roots *roots, GPtrArray *paths);

    json_object *(*describe)(const peg_model *model, peg_description what);
    // Adds the values of a file that is there to its own record, which is the only one so far.
    bool (*read_values)(const peg_model *model, const file_slot *file, peg_values *values,
                        peg_error *error);
    bool (*poses)(const peg_model *model, peg_pose_set set, peg_poses *poses, peg_error *error);
    void (*audit)(const peg_model *model, warning_list *warnings); // may be NULL
    void (*mark_keyforms)(const peg_model *model, const float *pose, bool *used);
    void (*mark_reach)(const peg_model *model, size_t object, bool *reached);
    void (*mark_vertices)(const peg_model *model, size_t object, bool *carried);
    bool (*play)(const peg_model *model, const peg_play_options *options, trace_builder *trace,
                 peg_error *error);

    // Sets the instance's `work` and `frame`. `destroy_instance` follows even a failure.
    bool (*create_instance)(peg_instance *instance, peg_simd simd, peg_error *error);
    void (*destroy_instance)(peg_instance *instance);
    // Sets the instance's `pose` and calls `visit` after each pose, until it returns false.
    bool (*evaluate)(peg_instance *instance, const float *poses, size_t count,
                     peg_frame_visitor *visit, void *context, peg_error *error);
    // Rewrites the frame from a row of a trace. NULL if such a row is a pose.
    void (*replay)(peg_instance *instance, const float *values);
    // Sets the stages, allocated in `memory`, and fills the zeroed cost of each object.
    bool (*profile)(peg_instance *instance, const float *poses, size_t count, arena *memory,
                    peg_profile *profile, peg_cost *objects, peg_error *error);

    // The camera's right, up and forward in model space; NULL if they are always x, y and z.
    void (*view_axes)(const peg_model *model, const float *pose, float axes[3][3]);
    bool (*fit_view)(const peg_model *model, peg_fit fit, const float *poses, size_t count,
                     peg_view *view, peg_error *error);
    // Adds the items, masks and depth range of the last pose to a list whose frame is set. A
    // position is a model-space point's dot product with each axis. The instance owns the arrays.
    bool (*draw)(peg_instance *instance, draw_list *list, peg_error *error);
} model_family;

// A texture that is decoded on first use.
typedef struct texture_slot {
    peg_texture_info info;
    file_span file;
    texture_style style;
    GMutex lock;
    texture *image;
    peg_error *failure;
} texture_slot;

struct peg_model {
    const model_family *family;
    void *rig; // the family's own
    uint64_t serial;
    peg_simd simd;
    arena memory;
    warning_list warnings;

    // The family sets these, and all of `info` but the texture and warning counts and `rig_bytes`.
    peg_model_info info;
    peg_control *controls;
    peg_object *objects;
    peg_drawable *drawables;
    peg_clip *clips;

    GPtrArray *textures;       // texture_slot
    GPtrArray *files;          // file_slot
    GHashTable *file_index;    // id to file_slot
    GHashTable *control_index; // id to index + 1; ready once the family has loaded
};

struct peg_instance {
    const peg_model *model;
    void *work; // the family's own
    peg_frame frame;
    const float *pose; // the family's copy of the last pose; NULL before the first
};

peg_model *model_create(const model_family *family, const char *path, game_roots *roots,
                        peg_simd simd, peg_error *error);

// Adds a texture, reading only its header, and returns its index. With `failure`, which says why
// the file was not found, decoding it repeats that error.
size_t model_add_texture(peg_model *model, const char *id, const file_span *file,
                         texture_style style, bool used, const peg_error *failure);

// Adds a file unless the model has one of that id, and returns it either way. `format` is kept.
file_slot *model_add_file(peg_model *model, const char *id, const char *format,
                          const file_span *span, bool is_missing);
const file_slot *model_get_file(const peg_model *model, size_t index, peg_error *error);

// Decodes on first use. Thread-safe.
const texture *model_get_texture(const peg_model *model, size_t index, peg_error *error);

// `raw` as valid UTF-8 in the model's memory, with "#2", "#3"... added if `taken` has it already.
// `taken` is a string hash table that frees nothing.
const char *model_unique_id(peg_model *model, GHashTable *taken, const char *raw);

// Allocates `count` rest poses, within the limit on frames.
bool model_create_poses(const peg_model *model, size_t count, peg_poses *poses, peg_error *error);

#endif
