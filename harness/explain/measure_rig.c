// What the edits to a rig do: today's vertices against the goldens', in the goldens' own poses.
#include "common/families.h"
#include "explain/attribution.h"

#include <math.h>

static edit *control_edit(const revision *self, const item *one) {
    edit *found = revision_find_edit(self, one, EDIT_CHANGED, PEG_CONCERN_INTERFACE);
    return found ? found : revision_find_edit(self, one, EDIT_REMOVED, -1);
}

// A pose that today's controls cannot take differs for that reason, whatever else was edited.
static edit *find_limiting_edit(const revision *self, const replay *frames, size_t frame,
                                const GPtrArray *ranges) {
    const char *lost = frames->lost_controls ? frames->lost_controls[frame] : NULL;
    // Values tell which objects had keys on it, and those answer for it.
    if (lost && !self->is_complete)
        return control_edit(self, side_find(&self->before, "parameter", lost));
    for (guint i = 0; i < ranges->len; i++) {
        edit *one = ranges->pdata[i];
        size_t index = one->after->record->control;
        const peg_control *control = peg_model_control(self->model->model, index);
        float value = pose_at(frames->poses, frame)[index];
        float slack = (control->maximum - control->minimum) * 1e-4F;
        if (value < control->minimum - slack || value > control->maximum + slack ||
            (control->repeats && value == control->maximum))
            return one;
    }
    return NULL;
}

static void measure_removals(revision *self, const replay *frames, const stored_frame *old,
                             const float *pose, GHashTable *removals) {
    for (guint i = 0; i < frames->gone->len; i++) {
        const stored_mesh *mesh = &g_array_index(frames->gone, stored_mesh, i);
        edit *removal = g_hash_table_lookup(removals, mesh->id);
        if (!removal || !old->states[mesh->index].visible || removal->measured.size > 0)
            continue;
        removal->measured.size =
            fmaxf(vertices_extent(
                      self, old->vertices + mesh->first_vertex * self->model->info->dimensions,
                      mesh->vertex_count),
                  NOTICEABLE_PIXELS);
        removal->measured.pose = revision_copy_pose(self, pose);
    }
}

typedef struct rig_edits {
    GPtrArray *ranges;    // the edits to controls
    GHashTable *removals; // an old id to the edit that removed it
    bool ids_changed;     // so the checks, which go by id, compared unlike things
    bool rest_changed;    // so a pose that was not stored is not the one that it was
} rig_edits;

static bool measure_case(revision *self, size_t index, const rig_edits *edits, attribution *blame,
                         peg_error *error) {
    enum { MAX_FRAMES = 8192 };
    revised_case *failed = &self->cases[index];
    const check *source = revised_check(failed, SEES_VERTICES);
    const check *traced = revised_check(failed, SEES_TRACE);
    bool was_played_anew = traced && traced->frames->trace->values == traced->frames->trace->poses;
    if (!source || (!source->golden->poses.name && (was_played_anew || edits->rest_changed)))
        return true;
    g_auto(replay) frames = {0};
    if (!replay_open(&frames, self, source))
        return true;
    attribution_begin_case(
        blame, index, snapshot_cache_stored(self->model->snapshots, source->golden->rig, NULL));
    g_autofree drawable_difference *differences =
        g_new(drawable_difference, self->model->info->drawable_count + 1);
    size_t stride = frames.frame_count / MAX_FRAMES + 1;
    size_t differing = 0;
    for (size_t frame = 0; frame < frames.frame_count; frame++) {
        bool differs = edits->ids_changed || (frame < source->found.frame_count &&
                                              source->found.frame_amounts[frame] > 0);
        if (!differs || differing++ % stride != 0)
            continue;
        const float *pose = pose_at(frames.poses, frame);
        stored_frame old = replay_frame(&frames, frame);
        const peg_frame *now = self->tools->may_continue(self->tools->context, error)
                                   ? peg_instance_pose(self->tools->instance, pose, error)
                                   : NULL;
        if (!now)
            return false;
        if (!old.vertices)
            continue;
        frames_compare(self, &old, frames.meshes, now, differences);
        attribution_add_frame(blame, frame, pose, differences,
                              find_limiting_edit(self, &frames, frame, edits->ranges));
        measure_removals(self, &frames, &old, pose, edits->removals);
    }
    failed->is_measured = true;
    if (frames.poses == &frames.replayed) {
        failed->replayed = frames.replayed;
        frames.replayed = (peg_poses){0};
    }
    return true;
}

// The edit that tells why a control rests elsewhere: its own, or that of a file that drives it.
static edit *find_rest_edit(const revision *self, size_t control) {
    const char *id = control_own_id(peg_model_control(self->model->model, control)->id);
    edit *driver = NULL;
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        if (one->kind == EDIT_CHANGED && one->concern == PEG_CONCERN_INTERFACE &&
            one->after->record->control == control)
            return one;
        if (!driver && one->concern == PEG_CONCERN_INTERFACE && edit_drives(self, one, id))
            driver = one;
    }
    return driver;
}

static bool measure_rests(revision *self) {
    const peg_model *model = self->model->model;
    g_auto(peg_poses) poses = {0};
    bool changed = false;
    const snapshot_control *old = NULL;
    for (size_t i = 0; (old = id_table_at(&self->old_rig->controls, i)); i++) {
        size_t control = revision_control(self, old->id);
        if (control == PEG_NONE || peg_model_control(model, control)->rest == old->rest)
            continue;
        changed = true;
        edit *one = find_rest_edit(self, control);
        if (!one || (!poses.values && !peg_model_create_poses(model, 2, NULL, &poses, NULL)))
            continue;
        one->moves_rest = edit_root(one)->moves_rest = true;
        pose_at(&poses, 0)[control] = old->rest;
        moments_compare(self, (moment){.pose = pose_at(&poses, 0)},
                        (moment){.pose = pose_at(&poses, 1)}, (sighting){.case_index = PEG_NONE},
                        &one->measured);
        pose_at(&poses, 0)[control] = pose_at(&poses, 1)[control];
    }
    return changed;
}

static void measure_addition(revision *self, edit *added) {
    const peg_model *model = self->model->model;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        const float *pose =
            drawable->object == added->object ? revision_showing_pose(self, i) : NULL;
        const peg_frame *output =
            pose ? peg_instance_pose(self->tools->instance, pose, NULL) : NULL;
        if (!output || added->measured.pose)
            continue;
        added->measured.size = fmaxf(
            vertices_extent(
                self, output->vertices + drawable->first_vertex * self->model->info->dimensions,
                drawable->vertex_count),
            NOTICEABLE_PIXELS);
        added->measured.pose = revision_copy_pose(self, pose);
        effect_add_drawable(&added->measured, i, self->model->info->drawable_count, 1);
    }
}

bool revision_measure_rig(revision *self, peg_error *error) {
    g_autoptr(GPtrArray) ranges = g_ptr_array_new();
    g_autoptr(GHashTable) removals = g_hash_table_new(g_str_hash, g_str_equal);
    rig_edits edits = {ranges, removals, .rest_changed = measure_rests(self)};
    for (guint i = 0; i < self->edits->len; i++) {
        edit *one = self->edits->pdata[i];
        const peg_record *record = edit_item(one)->record;
        if (one->kind == EDIT_CHANGED && one->concern == PEG_CONCERN_INTERFACE &&
            record->control != PEG_NONE && record->object == PEG_NONE)
            g_ptr_array_add(ranges, one);
        if (one->kind == EDIT_REMOVED && !record->subject.kind &&
            id_table_find(&self->old_rig->meshes, record->id))
            g_hash_table_insert(removals, (char *)record->id, one);
        if (one->kind == EDIT_ADDED && one->object != PEG_NONE)
            measure_addition(self, one);
        edits.ids_changed |= one->kind == EDIT_RENAMED || one->kind == EDIT_REMOVED ||
                             one->concern == PEG_CONCERN_TOPOLOGY;
    }
    g_autoptr(attribution) blame = attribution_new(self);
    for (size_t i = 0; i < self->case_count; i++) {
        if (!measure_case(self, i, &edits, blame, error))
            return false;
    }
    return true;
}
