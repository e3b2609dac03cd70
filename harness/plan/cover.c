#include "plan/cover.h"

#include <string.h>

#define NEARLY 0.9F

// A drawable, and the simplest pose that shows it at its most opaque.
typedef struct sighting {
    const char *id;
    size_t drawable;
    const float *pose; // NULL if none shows it
    float opacity;
    size_t departures;
    size_t shown_in; // the cover pose, or PEG_NONE
} sighting;

typedef struct cover_search {
    peg_instance *instance;
    const float *rest;
    size_t width, count;
    sighting *sightings;
    const pose_list *candidates;
} cover_search;

static bool note_sightings(void *context, size_t index, const peg_frame *frame) {
    cover_search *search = context;
    const float *pose = pose_at(search->candidates, index);
    size_t departures = 0;
    for (size_t i = 0; i < search->width; i++)
        departures += pose[i] != search->rest[i];
    for (size_t i = 0; i < search->count; i++) {
        sighting *best = &search->sightings[i];
        float opacity = frame->states[i].visible ? frame->states[i].opacity : 0;
        if (opacity > best->opacity ||
            (opacity == best->opacity && departures < best->departures)) {
            best->pose = pose;
            best->opacity = opacity;
            best->departures = departures;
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
    if (a->departures != b->departures)
        return a->departures < b->departures ? -1 : 1;
    return strcmp(a->id, b->id);
}

static bool choose_poses(cover_search *search, const peg_model *model, pose_list *poses,
                         peg_error *error) {
    qsort(search->sightings, search->count, sizeof(sighting), compare_sightings);
    g_autoptr(GArray) values = g_array_sized_new(FALSE, FALSE, sizeof(float), 1);
    size_t count = 0;
    for (bool found = true; found; count += found) {
        g_array_set_size(values, (guint)((count + 1) * search->width));
        float *pose = &g_array_index(values, float, count * search->width);
        if (!build_pose(search, count, pose, &found, error))
            return false;
    }
    // A model that shows nothing still gets its rest pose.
    return pose_list_copy(model, &g_array_index(values, float, 0), MAX(count, 1), poses, error);
}

bool cover_poses(const peg_model *model, pose_list *poses, peg_error *error) {
    g_auto(pose_list) rest = {0};
    g_auto(pose_list) alternatives = {0};
    g_auto(pose_list) keys = {0};
    g_autoptr(peg_instance) instance = peg_instance_create(model, PEG_SIMD_AUTO, error);
    if (!instance || !pose_list_create(model, 1, NULL, &rest, error) ||
        !pose_list_of_set(model, PEG_POSES_ALTERNATIVES, &alternatives, error) ||
        !pose_list_of_set(model, PEG_POSES_KEYS, &keys, error))
        return false;
    size_t count = peg_model_get_info(model)->drawable_count;
    g_autofree sighting *sightings = g_new(sighting, count + 1);
    for (size_t i = 0; i < count; i++)
        sightings[i] =
            (sighting){.id = peg_model_drawable(model, i)->id, .drawable = i, .shown_in = PEG_NONE};
    cover_search search = {instance, rest.values, rest.width, count, sightings, NULL};
    const pose_list *lists[] = {&rest, &alternatives, &keys};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        search.candidates = lists[i];
        if (!peg_instance_pose_batch(instance, lists[i]->values, lists[i]->count, note_sightings,
                                     &search, error))
            return false;
    }
    return choose_poses(&search, model, poses, error);
}
