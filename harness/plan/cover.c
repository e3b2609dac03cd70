#include "plan/cover.h"

#include <string.h>

#define NEARLY 0.9F
enum { FRAMES_PER_MOTION = 64 };

// A drawable, and the simplest pose that shows it at its most opaque.
typedef struct sighting {
    const char *id;
    size_t drawable;
    const float *pose; // NULL if none shows it
    float opacity;
    size_t changed_controls;
    size_t shown_in; // the cover pose, or PEG_NONE
} sighting;

typedef struct cover_search {
    peg_instance *instance;
    const float *rest;
    size_t width, count;
    sighting *sightings;
    const peg_poses *candidates;
} cover_search;

static bool note_sightings(void *context, size_t index, const peg_frame *frame) {
    cover_search *search = context;
    const float *pose = pose_at(search->candidates, index);
    size_t changed_controls = 0;
    for (size_t i = 0; i < search->width; i++)
        changed_controls += pose[i] != search->rest[i];
    for (size_t i = 0; i < search->count; i++) {
        sighting *best = &search->sightings[i];
        const peg_state *state = &frame->states[best->drawable];
        float opacity = state->visible ? state->opacity : 0;
        if (best->shown_in != PEG_NONE)
            continue;
        if (opacity > best->opacity ||
            (opacity == best->opacity && changed_controls < best->changed_controls)) {
            best->pose = pose;
            best->opacity = opacity;
            best->changed_controls = changed_controls;
        }
    }
    return true;
}

static bool shows(const peg_frame *frame, const sighting *wanted) {
    const peg_state *state = &frame->states[wanted->drawable];
    return state->visible && state->opacity >= NEARLY * wanted->opacity;
}

// Lays the departures of `extra` over `pose`, unless one of them contradicts it.
static bool combine(const cover_search *search, const float *pose, const float *extra,
                    float *combined) {
    for (size_t i = 0; i < search->width; i++) {
        bool is_free = pose[i] == search->rest[i];
        if (!is_free && extra[i] != search->rest[i] && extra[i] != pose[i])
            return false;
        combined[i] = is_free ? extra[i] : pose[i];
    }
    return true;
}

// Claims all that a frame shows for cover pose `number`, unless it hides what that has claimed.
static bool claim(cover_search *search, const peg_frame *frame, size_t number) {
    for (size_t i = 0; i < search->count; i++) {
        if (search->sightings[i].shown_in == number && !shows(frame, &search->sightings[i]))
            return false;
    }
    for (size_t i = 0; i < search->count; i++) {
        sighting *other = &search->sightings[i];
        if (other->pose && other->shown_in == PEG_NONE && shows(frame, other))
            other->shown_in = number;
    }
    return true;
}

// Builds one pose that shows as much as it can of what is left. `found` says if anything was.
static bool build_pose(cover_search *search, size_t number, float *pose, bool *found,
                       peg_error *error) {
    g_autofree float *trial = g_new(float, search->width + 1);
    memcpy(pose, search->rest, search->width * sizeof(float));
    *found = false;
    for (size_t i = 0; i < search->count; i++) {
        const sighting *wanted = &search->sightings[i];
        if (!wanted->pose || wanted->shown_in != PEG_NONE ||
            !combine(search, pose, wanted->pose, trial))
            continue;
        const peg_frame *frame = peg_instance_pose(search->instance, trial, error);
        if (!frame)
            return false;
        if (shows(frame, wanted) && claim(search, frame, number)) {
            memcpy(pose, trial, search->width * sizeof(float));
            *found = true;
        }
    }
    return true;
}

// The simplest first, then by id: the order of drawables in the file must not matter.
static int compare_sightings(const void *first, const void *second) {
    const sighting *a = first;
    const sighting *b = second;
    if (a->changed_controls != b->changed_controls)
        return a->changed_controls < b->changed_controls ? -1 : 1;
    return strcmp(a->id, b->id);
}

// Appends poses to `values` until all that was sighted is shown.
static bool add_poses(cover_search *search, GArray *values, peg_error *error) {
    qsort(search->sightings, search->count, sizeof(sighting), compare_sightings);
    g_autofree float *pose = g_new(float, search->width);
    for (bool found = true; found;) {
        if (!build_pose(search, values->len / search->width, pose, &found, error))
            return false;
        if (found)
            g_array_append_vals(values, pose, (guint)search->width);
    }
    return true;
}

static bool look_at(cover_search *search, const peg_poses *candidates, peg_error *error) {
    search->candidates = candidates;
    return peg_instance_pose_batch(search->instance, candidates->values, candidates->count,
                                   note_sightings, search, error);
}

// Masks and hit areas do their work unseen.
static bool is_any_unseen(const cover_search *search, const peg_model *model) {
    g_autofree bool *is_mask = g_new0(bool, search->count + 1);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        for (size_t k = 0; k < drawable->mask_count; k++)
            is_mask[drawable->masks[k]] = true;
    }
    for (size_t i = 0; i < search->count; i++) {
        drawable = peg_model_drawable(model, search->sightings[i].drawable);
        if (!search->sightings[i].pose && drawable->index_count > 0 && !drawable->is_hit_area &&
            !is_mask[search->sightings[i].drawable])
            return true;
    }
    return false;
}

// `best` keeps the poses of sightings, which outlive the trace. A motion that cannot be played
// fails its own case.
static bool look_at_motion(cover_search *search, const peg_model *model, size_t clip,
                           GPtrArray *best, peg_error *error) {
    peg_play_options options = {
        .cues = &(peg_cue){.clip = clip}, .cue_count = 1, .no_physics = true};
    g_autoptr(peg_trace) trace = peg_model_play(model, &options, NULL);
    size_t count = trace ? MIN(trace->frame_count, FRAMES_PER_MOTION) : 0;
    for (size_t i = 0; i < count; i++) {
        const float *frame =
            trace->poses + ((i + 1) * trace->frame_count / count - 1) * search->width;
        g_autofree float *pose = g_memdup2(frame, search->width * sizeof(float));
        if (!look_at(search, &(peg_poses){pose, 1, search->width}, error))
            return false;
        for (size_t k = 0; pose && k < search->count; k++) {
            if (search->sightings[k].pose == pose)
                g_ptr_array_add(best, g_steal_pointer(&pose));
        }
    }
    return true;
}

static bool add_motion_poses(cover_search *search, const peg_model *model, GArray *values,
                             peg_error *error) {
    if (!is_any_unseen(search, model))
        return true;
    g_autoptr(GPtrArray) best = g_ptr_array_new_with_free_func(g_free);
    const peg_clip *clip = NULL;
    for (size_t i = 0; (clip = peg_model_clip(model, i)); i++) {
        if (clip->kind == PEG_CLIP_MOTION && !look_at_motion(search, model, i, best, error))
            return false;
    }
    return add_poses(search, values, error);
}

bool cover_poses(const peg_model *model, peg_poses *poses, size_t *from_motions, peg_error *error) {
    g_auto(peg_poses) rest = {0};
    g_auto(peg_poses) alternatives = {0};
    g_auto(peg_poses) keys = {0};
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, error);
    if (!instance || !peg_model_create_poses(model, 1, NULL, &rest, error) ||
        !peg_model_poses(model, PEG_POSES_ALTERNATIVES, &alternatives, error) ||
        !peg_model_poses(model, PEG_POSES_KEYS, &keys, error))
        return false;
    size_t count = peg_model_get_info(model)->drawable_count;
    g_autofree sighting *sightings = g_new(sighting, count + 1);
    for (size_t i = 0; i < count; i++)
        sightings[i] =
            (sighting){.id = peg_model_drawable(model, i)->id, .drawable = i, .shown_in = PEG_NONE};
    cover_search search = {instance, rest.values, rest.width, count, sightings, NULL};
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    if (!look_at(&search, &rest, error) || !look_at(&search, &alternatives, error) ||
        !look_at(&search, &keys, error) || !add_poses(&search, values, error))
        return false;
    // A model that shows nothing still gets its rest pose.
    if (values->len == 0)
        g_array_append_vals(values, rest.values, (guint)rest.width);
    size_t from_rig = values->len / rest.width;
    if (!add_motion_poses(&search, model, values, error))
        return false;
    *from_motions = values->len / rest.width - from_rig;
    return poses_copy(model, &g_array_index(values, float, 0), from_rig + *from_motions, poses,
                      error);
}
