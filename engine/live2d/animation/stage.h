// The values that the players of one playback share. Each has a *slot*: the model's controls come
// first, and then virtual values, for the ids that files use and the model lacks.
#ifndef LIVE2D_ANIMATION_STAGE_H
#define LIVE2D_ANIMATION_STAGE_H

#include "model/model.h"

// The rough cost of one curve, pendulum vertex or the like, in copies of a value.
enum { STAGE_ITEM_WORK = 16 };

typedef struct animation_stage {
    const peg_model *model;
    trace_builder *trace;
    arena memory; // for everything that lasts as long as the playback
    size_t parameter_count;
    size_t slot_count;
    GHashTable *virtual_slots;
    float *values; // by slot; exists once every file has been read
} animation_stage;

void stage_init(animation_stage *on, const peg_model *model, trace_builder *trace);
void stage_clear(animation_stage *on);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(animation_stage, stage_clear)

// The slot of a real parameter, or PEG_NONE.
size_t stage_find_parameter(const animation_stage *on, const char *id);

// These make a virtual slot if need be.
size_t stage_parameter_slot(animation_stage *on, const char *id);
size_t stage_part_slot(animation_stage *on, const char *id);

static inline bool stage_is_virtual(const animation_stage *on, size_t slot) {
    return slot >= on->model->info.control_count;
}

// As trace_add_source, with a name for display, which may be NULL.
void stage_add_source(animation_stage *on, const char *kind, const char *id, const char *name,
                      const char *file, uint64_t digest);
const char *stage_slot_name(const animation_stage *on, size_t slot);

// NaN passes through, so that an overflow is noticed at the end of the frame.
static inline float stage_clamp(const animation_stage *on, size_t slot, float value) {
    if (stage_is_virtual(on, slot))
        return value;
    const peg_control *control = &on->model->controls[slot];
    return CLAMP(value, control->minimum, control->maximum);
}

static inline void stage_set(animation_stage *on, size_t slot, float value) {
    on->values[slot] = stage_clamp(on, slot, value);
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

// The same, but exact at both ends.
static inline float weigh(float from, float to, float share) {
    return from * (1 - share) + to * share;
}

#endif
