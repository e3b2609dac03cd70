#include "cubism/crosscheck.h"

#include "common/poses.h"
#include "common/text.h"
#include "platform/children.h"
#include "report/progress.h"

#include <math.h>
#include <string.h>

enum { SEED = 1 };

typedef struct place {
    const float *pose; // NULL if there is no such place
    size_t mesh, vertex;
} place;

typedef struct comparison {
    const peg_model *model;
    core_model *core;
    const peg_poses *poses;
    double largest; // squared, in model units
    place furthest;
    place hidden;                   // a mesh that Core shows and pegbar disables
    bool *is_spoilt, *was_left_out; // by drawable: in this pose, and in any
    bool *used;                     // by keyform
    const peg_object *loose_glue;
} comparison;

// Core goes on applying a glue that is disabled, or has a disabled mesh, with what earlier poses
// left behind. That spoils its meshes, and those that later glues join to them.
static void mark_spoilt(comparison *self, const float *pose, const peg_frame *frame) {
    const peg_model_info *info = peg_model_get_info(self->model);
    memset(self->is_spoilt, 0, info->drawable_count);
    memset(self->used, 0, info->keyform_count);
    peg_model_mark_keyforms(self->model, pose, self->used);
    const peg_object *glue = NULL;
    for (size_t i = 0; (glue = peg_model_object(self->model, i)); i++) {
        const size_t *ends = glue->joined;
        if (!ends || (!frame->states[ends[0]].enabled && !frame->states[ends[1]].enabled))
            continue;
        bool is_loose = !memchr(self->used + glue->first_keyform, true, glue->keyform_count);
        if (is_loose && !self->loose_glue)
            self->loose_glue = glue;
        if (is_loose || self->is_spoilt[ends[0]] || self->is_spoilt[ends[1]])
            self->is_spoilt[ends[0]] = self->is_spoilt[ends[1]] = true;
    }
}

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
    mark_spoilt(self, pose, frame);
    const peg_drawable *mesh = NULL;
    for (size_t i = 0; (mesh = peg_model_drawable(self->model, i)) && !mesh->is_layer; i++) {
        // Core keeps stale vertices for a disabled mesh, but never calls it visible.
        if (!frame->states[i].enabled) {
            if (core_model_shows(self->core, i) && !self->hidden.pose)
                self->hidden = (place){pose, i, 0};
            continue;
        }
        self->was_left_out[i] |= self->is_spoilt[i];
        if (self->is_spoilt[i])
            continue;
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

static void describe(const comparison *found, double allowed, crosscheck_row *row) {
    const peg_model *model = found->model;
    row->max_px = sqrt(found->largest) * fabsf(peg_model_get_info(model)->pixels_per_unit);
    row->is_hidden = found->hidden.pose != NULL;
    row->outcome = row->max_px <= allowed && !row->is_hidden ? CROSSCHECK_PASS : CROSSCHECK_DIFFERS;
    row->loose_glue = found->loose_glue ? g_strdup(found->loose_glue->id) : NULL;
    for (size_t i = 0; i < peg_model_get_info(model)->drawable_count; i++)
        row->left_out += found->was_left_out[i];
    const place *at = row->is_hidden ? &found->hidden : &found->furthest;
    if (at->pose) {
        row->drawable = g_strdup(peg_model_drawable(model, at->mesh)->id);
        row->vertex = at->vertex;
        row->pose = named_pose_of(model, at->pose);
    }
}

static bool compare(const peg_model *model, const crosscheck_options *options, crosscheck_row *row,
                    peg_error *error) {
    g_autoptr(core_moc) moc = core_moc_load(options->core, model, error);
    g_autoptr(core_model) core = moc ? core_model_create(moc, error) : NULL;
    g_autoptr(peg_instance) instance =
        core ? peg_instance_create(model, options->simd, error) : NULL;
    g_auto(peg_poses) keys = {0};
    g_auto(peg_poses) random = {0};
    if (!instance || !peg_model_poses(model, PEG_POSES_KEYS, &keys, error) ||
        !peg_model_create_poses(model, options->random_poses, NULL, &random, error))
        return false;
    poses_randomise(model, SEED, &random);
    size_t drawables = peg_model_get_info(model)->drawable_count;
    g_autofree bool *marks =
        g_new0(bool, 2 * drawables + peg_model_get_info(model)->keyform_count + 1);
    comparison found = {.model = model,
                        .core = core,
                        .is_spoilt = marks,
                        .was_left_out = marks + drawables,
                        .used = marks + 2 * drawables};
    const peg_poses *lists[] = {&keys, &random};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        found.poses = lists[i];
        if (!peg_instance_pose_batch(instance, lists[i]->values, lists[i]->count, compare_frame,
                                     &found, error))
            return false;
    }
    describe(&found, options->tolerance, row);
    row->poses = keys.count + random.count;
    return true;
}

typedef struct checking {
    const crosscheck_options *options;
    GPtrArray *models; // those that Core reads
    GPtrArray *their_rows;
    progress bar;
} checking;

// A row on its way from the child. Its texts are bytes, as ids and paths may be.
#define ROW_FORMAT "(u^aytd^aytb^aytv)"

static GVariant *pack_row(const crosscheck_row *row) {
    g_auto(GVariantBuilder) pose = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayd)"));
    for (size_t i = 0; row->pose && i < named_pose_count(row->pose); i++) {
        named_value item = named_pose_at(row->pose, i);
        g_variant_builder_add(&pose, "(^ayd)", item.id, (double)item.value);
    }
    return g_variant_new(ROW_FORMAT, row->outcome, row->reason ? row->reason : "",
                         (guint64)row->poses, row->max_px, row->drawable ? row->drawable : "",
                         (guint64)row->vertex, row->is_hidden,
                         row->loose_glue ? row->loose_glue : "", (guint64)row->left_out,
                         g_variant_new_maybe(G_VARIANT_TYPE("a(ayd)"),
                                             row->pose ? g_variant_builder_end(&pose) : NULL));
}

static void unpack_row(GVariant *packed, crosscheck_row *row) {
    guint64 poses = 0;
    guint64 vertex = 0;
    guint64 left_out = 0;
    gboolean is_hidden = FALSE;
    g_autoptr(GVariant) maybe_pose = NULL;
    g_variant_get(packed, ROW_FORMAT, &row->outcome, &row->reason, &poses, &row->max_px,
                  &row->drawable, &vertex, &is_hidden, &row->loose_glue, &left_out, &maybe_pose);
    row->left_out = left_out;
    row->poses = poses;
    row->vertex = vertex;
    row->is_hidden = is_hidden;
    if (row->outcome != CROSSCHECK_ERROR)
        g_clear_pointer(&row->reason, g_free);
    g_autoptr(GVariant) pose = g_variant_get_maybe(maybe_pose);
    if (!pose)
        g_clear_pointer(&row->drawable, g_free);
    row->pose = named_pose_new();
    for (size_t i = 0; pose && i < g_variant_n_children(pose); i++) {
        g_autofree char *id = NULL;
        double value = 0;
        g_variant_get_child(pose, i, "(^ayd)", &id, &value);
        named_pose_add(row->pose, id, (float)value);
    }
}

static void row_clear(void *data) {
    crosscheck_row *row = data;
    g_free(row->reason);
    g_free(row->drawable);
    g_free(row->loose_glue);
    named_pose_free(row->pose);
}

static GVariant *check_model(void *context, size_t index) {
    const checking *state = context;
    const planned_model *planned = state->models->pdata[index];
    crosscheck_row row = {.outcome = CROSSCHECK_ERROR};
    peg_error error;
    g_autoptr(peg_model) model = plan_load_model(planned, &error);
    if (!model || !compare(model, state->options, &row, &error))
        row.reason = plan_relative_message(planned, error.message);
    GVariant *packed = pack_row(&row);
    row_clear(&row);
    return packed;
}

static void take_row(void *context, size_t index, GVariant *answer, const char *cause) {
    checking *state = context;
    crosscheck_row *row = state->their_rows->pdata[index];
    if (answer)
        unpack_row(answer, row);
    else
        row->reason = cubism_core_crash_words(state->options->core, row->model, cause);
    progress_advance(&state->bar, 1, row->outcome != CROSSCHECK_PASS);
}

GArray *crosscheck_plan(const run_plan *plan, const crosscheck_options *options, peg_error *error) {
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(crosscheck_row));
    g_array_set_clear_func(rows, row_clear);
    g_array_set_size(rows, plan->models->len);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GPtrArray) their_rows = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++) {
        planned_model *planned = plan->models->pdata[i];
        crosscheck_row *row = &g_array_index(rows, crosscheck_row, i);
        const peg_family_info *other = cubism_core_other_family(planned->path);
        row->model = planned->key;
        row->outcome = other ? CROSSCHECK_SKIPPED : CROSSCHECK_ERROR;
        if (other) {
            row->reason = g_strdup_printf("a %s model; Cubism Core reads only Live2D", other->name);
        } else {
            g_ptr_array_add(models, planned);
            g_ptr_array_add(their_rows, row);
        }
    }
    checking state = {.options = options, .models = models, .their_rows = their_rows};
    progress_begin(&state.bar, models->len, "model", false);
    bool ok = children_run(&(child_jobs){models->len, options->jobs, check_model, take_row, &state},
                           error);
    progress_end(&state.bar);
    return ok ? g_steal_pointer(&rows) : NULL;
}
