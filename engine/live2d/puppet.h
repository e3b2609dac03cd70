// A loaded Live2D model and a posed one, and the parts of the family that work on them.
#ifndef LIVE2D_PUPPET_H
#define LIVE2D_PUPPET_H

#include "live2d/animation/animation.h"
#include "live2d/animation/document.h"
#include "live2d/evaluate/evaluator.h"
#include "live2d/json/model3.h"
#include "live2d/json/pose3.h"
#include "live2d/rig/rig.h"
#include "model/model.h"

typedef struct live2d_note {
    const char *id, *value;
} live2d_note;

// A peg_model's `rig`. Its objects, drawables and keyforms are numbered as the model's.
typedef struct live2d_model {
    live2d_rig rig;
    model3 settings;
    pose3 alternatives;
    const clip_listing *clip_listings; // one per clip
    document_cache *physics_file;      // which every playback reads
    live2d_note *user_data;
    size_t user_data_count;
    GHashTable *file_ids; // a reference as the model3.json writes it, to the id of its file
} live2d_model;

// A peg_instance's `work`.
typedef struct live2d_instance {
    arena memory;
    const evaluator *evaluator;
    void *evaluator_work;
    float *last_pose;

    // For the draw list.
    uint32_t *by_render_order, *open_layers;
    draw_item *items;
    draw_mask *masks;
    draw_mesh *mask_meshes;
} live2d_instance;

static inline const live2d_model *live2d_of(const peg_model *model) {
    return model->rig;
}

// Loading, in this order. Those without an error fail only for want of memory.
bool live2d_list_controls(peg_model *model);
bool live2d_list_objects(peg_model *model);
bool live2d_list_drawables(peg_model *model);
void live2d_assign_roles(peg_model *model);
bool live2d_read_user_data(peg_model *model, const char *path, peg_error *error);
void live2d_digest_objects(const live2d_rig *rig, peg_object *objects);
uint64_t live2d_digest_style(const live2d_rig *rig, const rig_drawable *drawable);

// The members of model_family.
json_object *live2d_describe(const peg_model *model, peg_description what);
bool live2d_key_poses(const peg_model *model, peg_poses *poses, peg_error *error);
void live2d_audit(const peg_model *model, warning_list *warnings);
void live2d_mark_keyforms(const peg_model *model, const float *pose, bool *used);
void live2d_mark_reach(const peg_model *model, size_t object, bool *reached);
void live2d_mark_vertices(const peg_model *model, size_t object, bool *carried);
size_t live2d_instance_bytes(const live2d_rig *rig);
bool live2d_create_instance(peg_instance *instance, peg_simd simd, peg_error *error);
void live2d_destroy_instance(peg_instance *instance);
bool live2d_evaluate(peg_instance *instance, const float *poses, size_t count,
                     peg_frame_visitor *visit, void *context, peg_error *error);
bool live2d_profile(peg_instance *instance, const float *poses, size_t count, arena *memory,
                    peg_profile *profile, peg_cost *objects, peg_error *error);
bool live2d_fit_view(const peg_model *model, peg_fit fit, const float *poses, size_t count,
                     peg_view *view, peg_error *error);
bool live2d_draw(peg_instance *instance, draw_list *list, peg_error *error);

#endif
