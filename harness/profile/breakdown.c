#include "profile/breakdown.h"

#include "profile/samples.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(peg_profile, peg_profile_free)

enum { PLAYBACK_FPS = 60, PLAYBACK_FRAMES = 600, PLAYBACK_TRIES = 3, MOST_PLAYED_MOTIONS = 4 };

static int costliest_first(const void *first, const void *second) {
    const cost *a = first, *b = second;
    return a->ns != b->ns ? (a->ns < b->ns) - (a->ns > b->ns)
                          : (a->index > b->index) - (a->index < b->index);
}

static cost cost_of(model_profile *profile, const char *name, const peg_cost *measured) {
    return (cost){.name = model_profile_add_text(profile, name),
                  .ns = measured->ns,
                  .points = measured->points,
                  .keyforms = measured->keyforms,
                  .total_ns = measured->ns};
}

// Parents come before their children.
static void list_objects(const peg_model *model, const peg_cost *measured, model_profile *profile) {
    size_t count = peg_model_get_info(model)->object_count;
    cost *objects = (cost *)(void *)g_array_set_size(profile->objects, (guint)count)->data;
    for (size_t i = 0; i < count; i++) {
        const peg_object *object = peg_model_object(model, i);
        objects[i] = cost_of(profile, object->name, &measured[i]);
        objects[i].kind = model_profile_add_text(profile, object->kind);
        objects[i].id = model_profile_add_text(profile, object->id);
        objects[i].index = i;
        objects[i].parent = object->parent;
        objects[i].depth = object->parent == PEG_NONE ? 0 : objects[object->parent].depth + 1;
    }
    for (size_t i = count; i-- > 0;) {
        if (objects[i].parent != PEG_NONE)
            objects[objects[i].parent].total_ns += objects[i].total_ns;
    }
    g_array_sort(profile->objects, costliest_first);
}

bool breakdown_deformation(const trial_setup *setup, model_profile *profile, peg_error *error) {
    g_autoptr(peg_instance) instance = peg_instance_create(setup->model, setup->simd, error);
    g_autoptr(peg_profile) costs =
        instance ? peg_instance_profile(instance, setup->poses->values, setup->poses->count, error)
                 : NULL;
    if (!costs)
        return false;
    for (size_t i = 0; i < costs->stage_count; i++) {
        cost stage = cost_of(profile, costs->stages[i].name, &costs->stages[i]);
        g_array_append_val(profile->stages, stage);
    }
    list_objects(setup->model, costs->objects, profile);
    return true;
}

bool breakdown_drawing(const trial_setup *setup, model_profile *profile, peg_error *error) {
    g_autoptr(peg_instance) instance = peg_instance_create(setup->model, setup->simd, error);
    peg_draw_counts sum = {0};
    for (size_t i = 0; i < setup->poses->count; i++) {
        peg_draw_counts one;
        if (!instance || !peg_instance_pose(instance, pose_at(setup->poses, i), error) ||
            !peg_count_drawing(instance, &setup->shot, &one, error))
            return false;
        sum.triangles += one.triangles;
        sum.covered_pixels += one.covered_pixels;
        sum.fragments += one.fragments;
        sum.mask_fragments += one.mask_fragments;
        sum.mask_sets += one.mask_sets;
        sum.layers += one.layers;
    }
    double frames = (double)setup->poses->count;
    profile->figures.is_drawn = true;
    profile->figures.drawing =
        (drawing_counts){.triangles = (double)sum.triangles / frames,
                         .covered_pixels = (double)sum.covered_pixels / frames,
                         .fragments = (double)sum.fragments / frames,
                         .mask_fragments = (double)sum.mask_fragments / frames,
                         .mask_sets = (double)sum.mask_sets / frames,
                         .layers = (double)sum.layers / frames,
                         .overdraw = (double)sum.fragments / (double)MAX(sum.covered_pixels, 1),
                         .mask_share = (double)sum.mask_fragments /
                                       (double)MAX(sum.fragments + sum.mask_fragments, 1)};
    return true;
}

// The CPU time of one frame. A playback begins by reading its files, so the time of one that stops
// after its first frame is taken off.
static bool time_playback(const peg_model *model, size_t clip, bool with_physics, double *ns,
                          peg_error *error) {
    double least[2] = {INFINITY, INFINITY};
    for (size_t turn = 0; turn < 2 * PLAYBACK_TRIES; turn++) {
        peg_play_options options = {.cues = &(peg_cue){.clip = clip},
                                    .cue_count = 1,
                                    .fps = PLAYBACK_FPS,
                                    .frame_count = 1 + turn % 2 * PLAYBACK_FRAMES,
                                    .no_physics = !with_physics,
                                    .loop = true};
        double started = clock_ns(CLOCK_THREAD_CPUTIME_ID);
        g_autoptr(peg_trace) trace = peg_model_play(model, &options, error);
        least[turn % 2] = fmin(least[turn % 2], clock_ns(CLOCK_THREAD_CPUTIME_ID) - started);
        if (!trace)
            return false;
    }
    *ns = fmax(least[1] - least[0], 0) / PLAYBACK_FRAMES;
    return true;
}

bool breakdown_playback(const peg_model *model, model_profile *profile, peg_error *error) {
    size_t clips[MOST_PLAYED_MOTIONS], motions = 0, physics = PEG_NONE;
    for (size_t i = 0; i < peg_model_get_info(model)->clip_count; i++) {
        peg_clip_kind kind = peg_model_clip(model, i)->kind;
        if (kind == PEG_CLIP_MOTION && motions < MOST_PLAYED_MOTIONS)
            clips[motions++] = i;
        physics = kind == PEG_CLIP_PHYSICS ? i : physics;
    }
    // Without a motion to stir it, the physics gets its own clip.
    size_t count = motions;
    if (count == 0 && physics != PEG_NONE)
        clips[count++] = physics;
    double curves_ns = 0, physics_ns = 0;
    for (size_t i = 0; i < count; i++) {
        double without = 0, with = 0;
        if (!time_playback(model, clips[i], false, &without, error) ||
            (physics != PEG_NONE && !time_playback(model, clips[i], true, &with, error)))
            return false;
        curves_ns += without / (double)count;
        physics_ns += fmax(with - without, 0) / (double)count;
    }
    profile->figures.curves_ns = motions > 0 ? curves_ns : NAN;
    profile->figures.physics_ns = physics != PEG_NONE ? physics_ns : NAN;
    return true;
}
