// What moves in a JMX model, and the stages that take it to a pose.
#ifndef JMX_EVALUATE_INSTANCE_H
#define JMX_EVALUATE_INSTANCE_H

#include "jmx/draw/scene.h"
#include "jmx/effect/player.h"
#include "jmx/evaluate/cloth.h"

typedef struct jmx_instance {
    const jmx_rig *rig;
    arena memory;
    skin_kernel *kernel;
    float *pose;
    uint32_t time;
    selection chosen;
    skeleton_pose skeleton, cloth_skeleton;
    float *vertices;
    peg_state *states;
    cloth_state *cloths; // per mesh
    effect_player effects;
    jmx_scene scene;
} jmx_instance;

// A stage runs over a list of items, each of which belongs to an object.
typedef struct pose_stage {
    const char *name;
    size_t (*count)(const jmx_rig *rig);
    bool (*run)(jmx_instance *work, size_t item, peg_error *error);
    size_t (*object)(const jmx_rig *rig, size_t item);
} pose_stage;

enum { STAGE_BONES, STAGE_SKINNING, STAGE_CLOTH, STAGE_MATERIALS, STAGE_EFFECTS, POSE_STAGE_COUNT };
extern const pose_stage pose_stages[POSE_STAGE_COUNT];

// Takes a pose in, ready for the stages.
bool jmx_begin_pose(peg_instance *instance, const float *pose, peg_error *error);
bool jmx_run_stage(jmx_instance *work, const pose_stage *stage, peg_error *error);

size_t jmx_instance_bytes(const peg_model *model);

// These are as in model_family.
bool jmx_create_instance(peg_instance *instance, peg_simd simd, peg_error *error);
void jmx_destroy_instance(peg_instance *instance);
bool jmx_evaluate(peg_instance *instance, const float *poses, size_t count,
                  peg_frame_visitor *visit, void *context, peg_error *error);

#endif
