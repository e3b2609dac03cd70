// Posing a model. An instance holds all that moves, belongs to one thread at a time, and must not
// outlive its model. Its output depends on the pose alone, to the bit, never on earlier poses;
// but a pose close to the one before, or later in time, costs less.
#ifndef PEGBAR_INSTANCE_H
#define PEGBAR_INSTANCE_H

#include <pegbar/model.h>

typedef struct peg_instance peg_instance;

// A drawable in one pose. A disabled one has zero vertices and opacity, and neutral colours.
// For JMX, opacity is the alpha of the texture factor, multiply the diffuse and screen the ambient
// term of the material.
typedef struct peg_state {
    float opacity;
    float multiply[3], screen[3];
    int32_t draw_order, render_order;
    int32_t enabled, visible; // 0 or 1
} peg_state;

// Valid until the instance takes its next pose.
typedef struct peg_frame {
    const float *vertices;   // all drawables' in turn, in model units, y up
    const peg_state *states; // one per drawable
} peg_frame;

// Here PEG_SIMD_AUTO means the choice of the model's loader.
PEG_API peg_instance *peg_instance_create(const peg_model *model, peg_simd simd, peg_error *error);
PEG_API void peg_instance_free(peg_instance *instance);

// Values outside a control's range are clamped or wrapped. One that is not finite is an error.
PEG_API const peg_frame *peg_instance_pose(peg_instance *instance, const float *pose,
                                           peg_error *error);

// A moment of a playback as it would be with other animated values, which are a row of the trace of
// the pose's clip. For JMX only the bones are taken from the row, and cloth hangs as in `pose`.
PEG_API const peg_frame *peg_instance_replay(peg_instance *instance, const float *pose,
                                             const float *values, peg_error *error);

// Called with the instance in pose `index`, so it may be drawn. Return false to stop.
typedef bool peg_frame_visitor(void *context, size_t index, const peg_frame *frame);

// Takes `count` poses in order, faster than one at a time. Being stopped is not an error.
PEG_API bool peg_instance_pose_batch(peg_instance *instance, const float *poses, size_t count,
                                     peg_frame_visitor *visit, void *context, peg_error *error);

#endif
