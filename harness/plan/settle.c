#include "plan/settle.h"

#include "common/digest.h"

typedef struct axis_search {
    const peg_model_info *info;
    size_t stride, length; // frames between two values of the axis, and its number of values
    uint64_t *digests;
    bool moves;
} axis_search;

static bool compare_with_step_before(void *context, size_t index, const peg_frame *frame) {
    axis_search *search = context;
    const peg_model_info *info = search->info;
    uint64_t digest =
        hash_bytes(0, frame->vertices, info->vertex_count * info->dimensions * sizeof(float));
    search->digests[index] =
        hash_bytes(digest, frame->states, info->drawable_count * sizeof(peg_state));
    search->moves = index / search->stride % search->length > 0 &&
                    search->digests[index] != search->digests[index - search->stride];
    return !search->moves;
}

// What keeps the frames from being made is reported where they are needed.
static bool axis_moves(const test_case *test, guint axis, bool settles, const peg_model *model) {
    case_spec spec = *test->spec;
    test_case trial = *test;
    spec.physics = settles;
    trial.spec = &spec;
    axis_search search = {.info = peg_model_get_info(model), .stride = 1};
    for (guint i = spec.axes->len; i-- > axis;) {
        search.stride *= MAX(search.length, 1);
        search.length = case_axis_length(&g_array_index(spec.axes, case_axis, i));
    }
    peg_error error;
    g_auto(case_frames) frames = {0};
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, &error);
    if (!instance || search.length < 2 || !case_frames_make(&trial, model, &frames, &error))
        return true;
    g_autofree uint64_t *digests = g_new(uint64_t, frames.poses.count);
    search.digests = digests;
    return !peg_instance_pose_batch(instance, frames.poses.values, frames.poses.count,
                                    compare_with_step_before, &search, &error) ||
           search.moves;
}

static const peg_control *axis_control(const test_case *test, guint axis, const peg_model *model) {
    const char *id = g_array_index(test->spec->axes, case_axis, axis).id;
    return peg_model_control(model, test->spec->is_sweep && axis == 0
                                        ? test->choice
                                        : peg_model_find_control(model, id));
}

axis_effect case_axis_effect(const test_case *test, guint axis, const peg_model *model) {
    const peg_control *control = axis_control(test, axis, model);
    bool settles = test->spec->physics > 0;
    if (test->skip.kind || control->kind != PEG_CONTROL_PARAMETER ||
        control->role != PEG_ROLE_NONE || axis_moves(test, axis, settles, model))
        return AXIS_MOVES;
    return !settles && axis_moves(test, axis, true, model) ? AXIS_NEEDS_PHYSICS
                                                           : AXIS_MOVES_NOTHING;
}

GPtrArray *case_idle_axes(const test_case *test, const peg_model *model) {
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < test->spec->axes->len; i++) {
        axis_effect effect = case_axis_effect(test, i, model);
        if (effect != AXIS_MOVES)
            g_ptr_array_add(
                sentences,
                g_strdup_printf("%s moves nothing in the case \"%s\"%s",
                                axis_control(test, i, model)->id, test->name,
                                effect == AXIS_NEEDS_PHYSICS
                                    ? ", as it acts only through physics; add `physics: true`"
                                    : ""));
    }
    return sentences;
}
