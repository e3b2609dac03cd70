// The pieces of jmx_family. Those named jmx_* are as model_family describes them.
#ifndef JMX_FAMILY_H
#define JMX_FAMILY_H

#include "jmx/evaluate/instance.h"

// controls.c
bool publish_controls(peg_model *model, jmx_rig *rig, peg_error *error);
void publish_clips(peg_model *model, jmx_rig *rig);
// Sets a pose's group switches and action to those of a clip of the model.
void select_clip(const peg_model *model, size_t clip, float *pose);

// objects.c, drawables.c
void publish_objects(peg_model *model, jmx_rig *rig);
void publish_drawables(peg_model *model, const jmx_rig *rig);
void jmx_mark_reach(const peg_model *model, size_t object, bool *reached);
void jmx_mark_vertices(const peg_model *model, size_t object, bool *carried);

// poses.c
bool jmx_poses(const peg_model *model, peg_pose_set set, peg_poses *poses, peg_error *error);
void jmx_mark_keyforms(const peg_model *model, const float *pose, bool *used);

// camera.c
mat3s camera_axes(const float *pose);
void jmx_view_axes(const peg_model *model, const float *pose, float axes[3][3]);
bool jmx_fit_view(const peg_model *model, peg_fit fit, const float *poses, size_t count,
                  peg_view *view, peg_error *error);

bool jmx_draw(peg_instance *instance, draw_list *list, peg_error *error);
bool jmx_play(const peg_model *model, const peg_play_options *options, trace_builder *trace,
              peg_error *error);
void jmx_replay(peg_instance *instance, const float *values);
bool jmx_profile(peg_instance *instance, const float *poses, size_t count, arena *memory,
                 peg_profile *profile, peg_cost *objects, peg_error *error);

#endif
