// What shows a model best when nobody has chosen a pose or a motion.
#ifndef PICTURE_SHOWCASE_H
#define PICTURE_SHOWCASE_H

#include "picture/probe.h"

// The motion or action in which the model stands idle, or PEG_NONE.
size_t showcase_idle_clip(const peg_model *model);

// The first motion or action, or PEG_NONE.
size_t showcase_first_clip(const peg_model *model);

static inline bool clip_moves(const peg_clip *clip) {
    return clip->kind == PEG_CLIP_MOTION || clip->kind == PEG_CLIP_ACTION;
}

// Replaces a pose in which nothing shows by the fullest frame of a motion. Returns that motion, or
// PEG_NONE if the pose stays.
size_t showcase_mend_blank(model_drawer *drawer, const peg_model *model, float *pose);

#endif
