#include "cubism/crosscheck.h"

#include "common/poses.h"
#include "common/text.h"

#include <math.h>

enum { SEED = 1 };

typedef struct place {
    const float *pose; // NULL if there is no such place
    size_t mesh, vertex;
} place;

typedef struct comparison {
    const peg_model *model;
    core_model *core;
    const pose_list *poses;
    double largest; // squared, in model units
    place furthest;
    place hidden; // a mesh that Core shows and pegbar disables
} comparison;

// Vertices that are not finite agree only with others that are not.
static double squared_distance(const float *ours, const float *theirs) {
    double across = (double)ours[0] - theirs[0];
    double up = (double)ours[1] - theirs[1];
    double squared = across * across + up * up;
    if (isfinite(squared))
        return squared;
    bool ours_finite = isfinite(ours[0]) && isfinite(ours[1]);
    return ours_finite || (isfinite(theirs[0]) && isfinite(theirs[1])) ? INFINITY : 0;
}

static bool compare_frame(void *context, size_t index, const peg_frame *frame) {
    comparison *self = context;
    const float *pose = pose_at(self->poses, index);
    core_model_pose(self->core, pose);
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; (mesh = peg_model_drawable(self->model, i)) && !mesh->is_layer; i++) {
        // Core keeps stale vertices for a disabled mesh, but never calls it visible.
        if (!frame->states[i].enabled) {
            if (core_model_shows(self->core, i) && !self->hidden.pose)
                self->hidden = (place){pose, i, 0};
            continue;
        }
        const float *ours = frame->vertices + 2 * mesh->first_vertex;
        const float *theirs = core_model_vertices(self->core, i);
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            double squared = squared_distance(ours + 2 * v, theirs + 2 * v);
            if (squared > self->largest) {
                self->largest = squared;
                self->furthest = (place){pose, i, v};
            }
        }
    }
    return true;
}

static void describe(const comparison *found, double allowed, json_object *row) {
    const peg_model *model = found->model;
    double pixels = sqrt(found->largest) * fabsf(peg_model_get_info(model)->pixels_per_unit);
    js_set_text(row, "outcome", pixels <= allowed && !found->hidden.pose ? "pass" : "differs");
    js_set_float(row, "max_px", pixels);
    const place *at = found->hidden.pose ? &found->hidden : &found->furthest;
    if (!at->pose) {
        js_set_text(row, "message", "identical");
        return;
    }
    const char *id = peg_model_drawable(model, at->mesh)->id;
    js_set_text(row, "drawable", id);
    js_set_count(row, "vertex", at->vertex);
    js_set(row, "pose", pose_to_json(model, at->pose));
    g_autofree char *pose = pose_in_words(js_get(row, "pose"));
    if (found->hidden.pose)
        js_set_printf(row, "message", "Core shows %s, which pegbar disables, at %s", id, pose);
    else
        js_set_printf(row, "message", "vertex %zu of %s, at %s", at->vertex, id, pose);
}

static bool compare(const peg_model *model, const crosscheck_options *options, json_object *row,
                    peg_error *error) {
    g_autoptr(core_moc) moc = core_moc_load(options->core, model, error);
    g_autoptr(core_model) core = moc ? core_model_create(moc, error) : NULL;
    g_autoptr(peg_instance) instance =
        core ? peg_instance_create(model, options->simd, error) : NULL;
    g_auto(pose_list) keys = {0};
    g_auto(pose_list) random = {0};
    if (!instance || !pose_list_of_set(model, PEG_POSES_KEYS, &keys, error) ||
        !pose_list_create(model, options->random_poses, NULL, &random, error))
        return false;
    pose_list_randomise(model, SEED, &random);
    comparison found = {.model = model, .core = core};
    const pose_list *lists[] = {&keys, &random};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        found.poses = lists[i];
        if (!peg_instance_pose_batch(instance, lists[i]->values, lists[i]->count, compare_frame,
                                     &found, error))
            return false;
    }
    describe(&found, options->tolerance, row);
    js_set_count(row, "poses", keys.count + random.count);
    return true;
}

json_object *crosscheck_model(const planned_model *planned, const crosscheck_options *options) {
    json_object *row = json_object_new_object();
    js_set_text(row, "model", planned->key);
    peg_error error;
    g_autoptr(peg_model) model = peg_model_load(planned->loader, planned->path, &error);
    if (model && !cubism_core_reads(model)) {
        js_set_text(row, "outcome", "skipped");
        js_set_text(row, "message", "a JMX model; Cubism Core reads only Live2D");
    } else if (!model || !compare(model, options, row, &error)) {
        g_autofree char *message = plan_relative_message(planned, error.message);
        js_set_text(row, "outcome", "error");
        js_set_text(row, "message", message);
    }
    return row;
}
