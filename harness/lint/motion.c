#include "lint/inspection.h"
#include "result/pose.h"

#include <math.h>
#include <string.h>

enum { FRAMES_PER_CLIP = 16, MIXED_POSES = 256 };

typedef struct survey {
    inspection *owner;
    bool *seen, *broken; // by drawable
    bool *loose;         // by object
    const peg_poses *poses;
    const char *clip; // that the poses come from, or NULL
} survey;

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]))
            return false;
    }
    return true;
}

static char *word_place(const survey *self, size_t index) {
    g_autoptr(named_pose) pose = named_pose_of(self->owner->model, pose_at(self->poses, index));
    g_autofree char *words = self->clip ? NULL : named_pose_words(pose);
    return g_strconcat(self->clip ? "in " : "at ", self->clip ? self->clip : words, NULL);
}

static void report_broken(const survey *self, const char *id, const char *what, size_t index) {
    g_autofree char *where = word_place(self, index);
    finding_add(self->owner->found, FINDING_NOT_FINITE, "%s has %s that is NaN or infinite %s", id,
                what, where);
}

static void look_for_loose_glue(survey *self, size_t index, const peg_frame *frame) {
    const peg_model *model = self->owner->model;
    const peg_object *glue = NULL;
    for (size_t i = 0; (glue = peg_model_object(model, i)); i++) {
        for (size_t side = 0; glue->joined && !self->loose[i] && side < 2; side++) {
            const size_t shown = glue->joined[side], other = glue->joined[1 - side];
            if (!frame->states[shown].visible || frame->states[other].enabled ||
                peg_model_drawable(model, shown)->index_count == 0)
                continue;
            self->loose[i] = true;
            g_autofree char *where = word_place(self, index);
            finding_add(
                self->owner->found, FINDING_LOOSE_GLUE,
                "%s joins %s to %s, which is disabled %s; Cubism Core then pulls it towards "
                "stale vertices",
                glue->id, peg_model_drawable(model, shown)->id,
                peg_model_drawable(model, other)->id, where);
        }
    }
}

static bool visit_frame(void *context, size_t index, const peg_frame *frame) {
    survey *self = context;
    size_t dimensions = peg_model_get_info(self->owner->model)->dimensions;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(self->owner->model, i)); i++) {
        const peg_state *state = &frame->states[i];
        self->seen[i] |= state->visible != 0;
        bool has_sound_state = isfinite(state->opacity) && all_finite(state->multiply, 3) &&
                               all_finite(state->screen, 3);
        if (self->broken[i] ||
            (has_sound_state && all_finite(frame->vertices + drawable->first_vertex * dimensions,
                                           drawable->vertex_count * dimensions)))
            continue;
        self->broken[i] = true;
        report_broken(self, drawable->id, has_sound_state ? "a vertex" : "an opacity or colour",
                      index);
    }
    look_for_loose_glue(self, index, frame);
    return true;
}

static bool take_poses(survey *self, const peg_poses *poses, peg_error *error) {
    self->poses = poses;
    return peg_instance_pose_batch(self->owner->instance, poses->values, poses->count, visit_frame,
                                   self, error);
}

static bool take_set(survey *self, peg_pose_set set, peg_error *error) {
    g_auto(peg_poses) poses = {0};
    return peg_model_poses(self->owner->model, set, &poses, error) &&
           take_poses(self, &poses, error);
}

// Some drawables show only where several parameters agree, or in a part that rest hides.
static bool take_mixed_poses(survey *self, peg_error *error) {
    const peg_model *model = self->owner->model;
    g_auto(peg_poses) poses = {0};
    size_t parameters = 0;
    for (size_t i = 0; i < peg_model_get_info(model)->control_count; i++)
        parameters += peg_model_control(model, i)->kind == PEG_CONTROL_PARAMETER;
    if (parameters < 2)
        return true;
    if (!peg_model_create_poses(model, MIXED_POSES, NULL, &poses, error))
        return false;
    poses_randomise(model, 1, &poses);
    for (size_t i = 0; i < poses.width; i++) {
        const peg_control *control = peg_model_control(model, i);
        for (size_t row = 0; control->kind == PEG_CONTROL_PART && row < poses.count; row++)
            pose_at(&poses, row)[i] = control->rig_default;
    }
    return take_poses(self, &poses, error);
}

// Past the last key of an object, which the key poses never are, it is disabled.
static bool take_range_ends(survey *self, peg_error *error) {
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(self->owner->model, i)); i++) {
        if (control->kind != PEG_CONTROL_PARAMETER || control->role != PEG_ROLE_NONE)
            continue;
        g_auto(peg_poses) ends = {0};
        if (!peg_model_create_poses(self->owner->model, 2, NULL, &ends, error))
            return false;
        pose_at(&ends, 0)[i] = control->minimum;
        pose_at(&ends, 1)[i] = control->maximum;
        if (!take_poses(self, &ends, error))
            return false;
    }
    return true;
}

static bool take_still_poses(survey *self, peg_error *error) {
    g_auto(peg_poses) rest = {0};
    return peg_model_create_poses(self->owner->model, 1, NULL, &rest, error) &&
           take_poses(self, &rest, error) && take_set(self, PEG_POSES_ALTERNATIVES, error) &&
           take_set(self, PEG_POSES_KEYS, error) && take_range_ends(self, error) &&
           take_mixed_poses(self, error);
}

static bool take_frames(survey *self, const peg_trace *trace, peg_error *error) {
    g_auto(peg_poses) poses = {0};
    size_t count = MIN(trace->frame_count, FRAMES_PER_CLIP);
    if (!peg_model_create_poses(self->owner->model, count, NULL, &poses, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t frame = (i + 1) * trace->frame_count / count - 1;
        memcpy(pose_at(&poses, i), trace->poses + frame * poses.width, poses.width * sizeof(float));
    }
    return take_poses(self, &poses, error);
}

static void play_clip(survey *self, size_t index) {
    inspection *owner = self->owner;
    const peg_clip *clip = peg_model_clip(owner->model, index);
    peg_play_options options = {.cues = &(peg_cue){.clip = index},
                                .cue_count = 1,
                                .no_physics = clip->kind != PEG_CLIP_PHYSICS};
    peg_error error;
    g_autoptr(peg_trace) trace = peg_model_play(owner->model, &options, &error);
    if (!trace) {
        // The loader has warned of a file that is missing, so that counts as told.
        g_autofree char *message = plan_relative_message(owner->planned, error.message);
        if (error.code == PEG_ERROR_MISSING)
            inspection_is_news(owner, message);
        inspection_add_error(owner, FINDING_CLIP_UNREADABLE, &error);
        return;
    }
    inspection_add_warnings(owner, (warning_source){.trace = trace});
    self->clip = clip->id;
    if (!take_frames(self, trace, &error))
        inspection_add_error(owner, FINDING_NOT_CHECKED, &error);
}

// Masks and hit areas do their work unseen, and what an item replaces is meant to be hidden.
static void excuse_helpers(const survey *self) {
    const peg_model *model = self->owner->model;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        self->seen[i] |= drawable->is_hit_area || drawable->is_replaced;
        for (size_t j = 0; j < drawable->mask_count; j++)
            self->seen[drawable->masks[j]] = true;
    }
}

static void report_unseen(const survey *self) {
    excuse_helpers(self);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(self->owner->model, i)); i++) {
        if (!self->seen[i] && !self->broken[i] && drawable->index_count > 0)
            finding_add(self->owner->found, FINDING_NEVER_VISIBLE,
                        "%s shows at no key, in no alternative and in no clip", drawable->id);
    }
}

void inspect_motion(inspection *self) {
    const peg_model_info *info = peg_model_get_info(self->model);
    g_autofree bool *seen = g_new0(bool, info->drawable_count + 1);
    g_autofree bool *broken = g_new0(bool, info->drawable_count + 1);
    g_autofree bool *loose = g_new0(bool, info->object_count + 1);
    survey state = {.owner = self, .seen = seen, .broken = broken, .loose = loose};
    peg_error error;
    bool took_all = take_still_poses(&state, &error);
    if (!took_all)
        inspection_add_error(self, FINDING_NOT_CHECKED, &error);
    for (size_t i = 0; i < info->clip_count; i++)
        play_clip(&state, i);
    if (took_all)
        report_unseen(&state);
}
