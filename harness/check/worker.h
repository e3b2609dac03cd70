// What one thread uses to pose and draw one model.
#ifndef CHECK_WORKER_H
#define CHECK_WORKER_H

#include "common/poses.h"

typedef struct worker {
    const peg_model *model;
    peg_instance *instance;
    peg_renderer *renderer;               // NULL unless it was asked for
    bool *keyforms_used, *drawables_seen; // for coverage
    // Asked between frames. It words an error when it says no.
    bool (*may_continue)(void *context, peg_error *error);
    void *context;
} worker;

// Poses frames `first` to `first + count` and visits each, checking for a stop and marking
// keyforms. A handler that fails words its own error.
typedef bool frame_handler(void *context, size_t frame, const peg_frame *output, peg_error *error);
bool worker_each_frame(worker *self, const peg_poses *poses, size_t first, size_t count,
                       frame_handler *handle, void *context, peg_error *error);

// Refuses a frame with a vertex, opacity or colour that is not finite.
bool frame_check_finite(const peg_model *model, const float *pose, const peg_frame *output,
                        peg_error *error);

#endif
