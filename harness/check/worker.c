#include "check/worker.h"

#include "result/pose.h"

#include <float.h>
#include <math.h>

typedef struct frame_walk {
    const peg_poses *poses;
    size_t first;
    worker *tools;
    frame_handler *handle;
    void *context;
    peg_error *error;
    bool ok;
} frame_walk;

static bool visit_frame(void *context, size_t index, const peg_frame *output) {
    frame_walk *walk = context;
    worker *tools = walk->tools;
    peg_model_mark_keyforms(tools->model, pose_at(walk->poses, walk->first + index),
                            tools->keyforms_used);
    walk->ok = tools->may_continue(tools->context, walk->error) &&
               walk->handle(walk->context, walk->first + index, output, walk->error);
    return walk->ok;
}

bool worker_each_frame(worker *self, const peg_poses *poses, size_t first, size_t count,
                       frame_handler *handle, void *context, peg_error *error) {
    frame_walk walk = {poses, first, self, handle, context, error, true};
    return peg_instance_pose_batch(self->instance, pose_at(poses, first), count, visit_frame, &walk,
                                   error) &&
           walk.ok;
}

static bool all_finite(const float *values, size_t count) {
    // No early exit, so that it vectorises.
    int bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= !(fabsf(values[i]) <= FLT_MAX);
    return !bad;
}

bool frame_check_finite(const peg_model *model, const float *pose, const peg_frame *output,
                        peg_error *error) {
    const peg_model_info *info = peg_model_get_info(model);
    size_t dimensions = info->dimensions;
    bool vertices_ok = all_finite(output->vertices, info->vertex_count * dimensions);
    for (size_t i = 0; i < info->drawable_count; i++) {
        const peg_state *state = &output->states[i];
        const peg_drawable *drawable = vertices_ok ? NULL : peg_model_drawable(model, i);
        bool state_ok = isfinite(state->opacity) && all_finite(state->multiply, 3) &&
                        all_finite(state->screen, 3);
        if (state_ok &&
            (!drawable || all_finite(output->vertices + drawable->first_vertex * dimensions,
                                     drawable->vertex_count * dimensions)))
            continue;
        g_autoptr(named_pose) values = named_pose_of(model, pose);
        g_autofree char *where = named_pose_words(values);
        return FAIL(error, PEG_ERROR_FORMAT,
                    "%s: %s has %s that is not finite (NaN or infinite) at %s; mend its keyforms "
                    "or its deformers'",
                    info->rig_path, peg_model_drawable(model, i)->id,
                    state_ok ? "a vertex" : "an opacity or colour", where);
    }
    return true;
}
