// What all checks have in common: settings, snapshots and stored poses.
#include "check/check.h"

#include "common/digest.h"
#include "explain/cause.h"
#include "store/blob.h"
#include "store/snapshot.h"
#include "store/table.h"

#include <float.h>
#include <math.h>

const check_type *const check_types[] = {&interface_check, &texels_check, &trace_check,
                                         &vertices_check,  &pixels_check, NULL};

void check_init(check *self, const check_type *type, subject *owner, const test_case *test,
                const case_frames *frames) {
    const char *renderer = owner->renderer == PEG_RENDERER_OSMESA ? "/osmesa" : "/native";
    *self = (check){.type = type,
                    .name = g_strconcat(type->name, type == &pixels_check ? renderer : "", NULL),
                    .subject = owner,
                    .test = test,
                    .frames = frames,
                    .tolerance = settings_tolerance(&test->settings, owner->renderer),
                    .poses = &frames->poses};
    self->golden = js_get(js_get(js_get(owner->index, "cases"), test->name), self->name);
    findings_init(&self->found, 0, owner->info->drawable_count);
}

void check_clear(check *self) {
    g_free(self->name);
    pose_list_clear(&self->replayed);
    findings_clear(&self->found);
    json_object_put(self->record);
    g_free(self->stored);
}

const peg_clip *check_clip(const check *self) {
    const test_case *test = self->test;
    return peg_model_clip(self->subject->model,
                          test->clip != PEG_NONE ? test->clip : test->expression);
}

// All that the user chose and that makes results unlike each other.
static char *spell_settings(const check *self) {
    const case_spec *spec = self->test->spec;
    const settings *chosen = &self->test->settings;
    g_autofree char *recipe = case_spec_recipe(spec);
    GString *text = g_string_new(recipe);
    if (self->type == &pixels_check) {
        g_string_append_printf(text, " size=%dx%d background=%s", chosen->width, chosen->height,
                               background_spelling(chosen->background).text);
        const float *centre = spec->view.centre;
        if (spec->has_view)
            g_string_append_printf(text, " view=%s,%s,%s,%s", format_float(centre[0]).text,
                                   format_float(centre[1]).text, format_float(centre[2]).text,
                                   format_float(spec->view.half_height).text);
        else if (chosen->fit == PEG_FIT_CONTENT)
            g_string_append(text, " fit=content");
    }
    return g_strchug(g_string_free(text, FALSE));
}

static size_t count_added_poses(const pose_list *fresh, const pose_list *stored) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    size_t bytes = fresh->width * sizeof(float);
    for (size_t i = 0; i < stored->count; i++)
        g_hash_table_add(known, GSIZE_TO_POINTER(fold_bytes(0, pose_at(stored, i), bytes)));
    size_t added = 0;
    for (size_t i = 0; i < fresh->count; i++)
        added += g_hash_table_add(known, GSIZE_TO_POINTER(fold_bytes(0, pose_at(fresh, i), bytes)))
                     ? 1
                     : 0;
    return added;
}

// By id: a control that is gone is left out, and a new one stays at rest.
static bool replay_poses(check *self, peg_error *error) {
    const peg_model *model = self->subject->model;
    const char *name = js_text(self->golden, "poses");
    g_auto(table_reader) table = {0};
    if (!table_reader_open(&table, self->subject->golden_folder, name, error))
        return false;
    const json_object *ids = js_get(table.heading, "ids");
    if (js_length(ids) != table.width || table.rows != js_count(self->golden, "frames"))
        return blob_fail(name, "does not fit its index", error);
    if (!pose_list_create(model, table.rows, NULL, &self->replayed, error))
        return false;
    g_autofree size_t *controls = g_new0(size_t, table.width + 1);
    for (size_t i = 0; i < table.width; i++)
        controls[i] = peg_model_find_control(model, js_string(js_at(ids, i)));
    for (size_t row = 0; row < table.rows; row++) {
        const float *values = table_reader_next(&table);
        for (size_t i = 0; i < table.width; i++) {
            if (controls[i] != PEG_NONE)
                memcpy(pose_at(&self->replayed, row) + controls[i], values + i, sizeof(float));
        }
    }
    self->poses = &self->replayed;
    self->found.added_poses = count_added_poses(&self->frames->poses, &self->replayed);
    return true;
}

static bool choose_frames(check *self, peg_error *error) {
    const pose_list *fresh = &self->frames->poses;
    size_t stored_count = js_count(self->golden, "frames");
    if (self->frames->from_rig) {
        bool same = js_has_digest(self->golden, "poses_digest",
                                  pose_list_digest(self->subject->model, fresh));
        if (same ? !blob_verify(self->subject->golden_folder, js_text(self->golden, "poses"), error)
                 : !replay_poses(self, error))
            return false;
    }
    self->compared_count = MIN(stored_count, self->poses->count);
    self->found.frame_count = self->poses->count;
    if (self->found.added_poses > 0 || stored_count != self->poses->count)
        findings_fail(&self->found);
    for (size_t i = self->compared_count; i < self->poses->count; i++)
        findings_fail_frame(&self->found, i, FLT_MIN);
    return true;
}

static bool verify_snapshots(check *self, peg_error *error) {
    subject *owner = self->subject;
    return subject_verify_snapshot(owner, js_text(self->golden, "rig"), error) &&
           (!self->type->needs_textures ||
            subject_verify_snapshot(owner, js_text(self->golden, "texels"), error)) &&
           (!js_get(self->golden, "sources") ||
            blob_verify(owner->golden_folder, js_text(self->golden, "sources"), error));
}

static bool check_textures(const check *self, peg_error *error) {
    const peg_error *failure = self->type->needs_textures ? self->subject->texture_failure : NULL;
    return !failure || FAIL_AS(error, failure->code, "%s", failure->message);
}

bool check_plan_comparison(check *self, size_t *jobs, peg_error *error) {
    *jobs = 0;
    if (!self->golden || !check_textures(self, error))
        return !self->golden;
    g_autofree char *chosen = spell_settings(self);
    if (!js_is(self->golden, "settings", chosen)) {
        self->found.frame_count = self->type->has_frames ? self->poses->count : 0;
        findings_fail(&self->found);
        for (size_t i = 0; i < self->found.frame_count; i++)
            findings_fail_frame(&self->found, i, FLT_MIN);
        json_object *cause = cause_add(self->found.causes, "settings", NULL, SEEN_IN_DATA);
        js_set_printf(cause, "message", "the settings changed from \"%s\" to \"%s\"",
                      js_text(self->golden, "settings"), chosen);
        return true;
    }
    if (!verify_snapshots(self, error) || (self->type->has_frames && !choose_frames(self, error)))
        return false;
    *jobs = 1;
    return !self->type->plan_comparison || self->type->plan_comparison(self, jobs, error);
}

static bool record_poses(check *self, peg_error *error) {
    const peg_model *model = self->subject->model;
    const pose_list *poses = &self->frames->poses;
    js_set_count(self->record, "frames", poses->count);
    if (!self->frames->from_rig)
        return true;
    g_autoptr(json_object) heading = json_object_new_object();
    for (size_t i = 0; i < poses->width; i++)
        js_append_printf(js_array_in(heading, "ids"), "%s", peg_model_control(model, i)->id);
    g_autofree char *name = table_save(heading, poses->values, poses->count, poses->width,
                                       self->subject->staged_folder, "poses", error);
    js_set_text(self->record, "poses", name);
    js_set(self->record, "poses_digest", js_new_digest(pose_list_digest(model, poses)));
    return name != NULL;
}

static bool record_snapshots(check *self, peg_error *error) {
    for (snapshot_kind kind = 0; kind < (self->type->needs_textures ? 2 : 1); kind++) {
        const char *name = subject_stage_snapshot(self->subject, kind, error);
        if (!name)
            return false;
        js_set_text(self->record, snapshot_names[kind], name);
    }
    if (!self->frames->trace)
        return true;
    g_autoptr(json_object) sources = snapshot_sources(self->frames->trace);
    g_autofree char *name =
        table_save(sources, NULL, 0, 0, self->subject->staged_folder, "sources", error);
    js_set_text(self->record, "sources", name);
    return name != NULL;
}

bool check_plan_recording(check *self, size_t *jobs, peg_error *error) {
    *jobs = !self->golden || self->found.differs;
    if (*jobs == 0)
        return true;
    self->record = json_object_new_object();
    g_autofree char *chosen = spell_settings(self);
    js_set_text(self->record, "settings", *chosen ? chosen : NULL);
    return check_textures(self, error) && record_snapshots(self, error) &&
           (!self->type->has_frames || record_poses(self, error)) &&
           (!self->type->plan_recording || self->type->plan_recording(self, jobs, error));
}

bool check_set_file(json_object *record, char *name) {
    js_set_text(record, "file", name);
    g_free(name);
    return js_get(record, "file") != NULL;
}

typedef struct frame_walk {
    const peg_model *model;
    const pose_list *poses;
    size_t first;
    toolkit *tools;
    frame_handler *handle;
    void *context;
    peg_error *error;
    bool ok;
} frame_walk;

static bool visit_frame(void *context, size_t index, const peg_frame *output) {
    frame_walk *walk = context;
    toolkit *tools = walk->tools;
    peg_model_mark_keyforms(walk->model, pose_at(walk->poses, walk->first + index),
                            tools->keyforms_used);
    walk->ok = tools->may_continue(tools->context, walk->error) &&
               walk->handle(walk->context, walk->first + index, output, walk->error);
    return walk->ok;
}

bool check_each_frame(const check *self, const pose_list *poses, size_t first, size_t count,
                      toolkit *tools, frame_handler *handle, void *context, peg_error *error) {
    frame_walk walk = {self->subject->model, poses, first, tools, handle, context, error, true};
    return peg_instance_pose_batch(tools->instance, pose_at(poses, first), count, visit_frame,
                                   &walk, error) &&
           walk.ok;
}

static bool all_finite(const float *values, size_t count) {
    // No early exit, so that it vectorises.
    int bad = 0;
    for (size_t i = 0; i < count; i++)
        bad |= !(fabsf(values[i]) <= FLT_MAX);
    return !bad;
}

bool check_is_finite(const check *self, const float *pose, const peg_frame *output,
                     peg_error *error) {
    const subject *owner = self->subject;
    size_t dimensions = owner->info->dimensions;
    bool vertices_ok = all_finite(output->vertices, owner->info->vertex_count * dimensions);
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const peg_state *state = &output->states[i];
        const peg_drawable *drawable = vertices_ok ? NULL : peg_model_drawable(owner->model, i);
        bool state_ok = isfinite(state->opacity) && all_finite(state->multiply, 3) &&
                        all_finite(state->screen, 3);
        if (state_ok &&
            (!drawable || all_finite(output->vertices + drawable->first_vertex * dimensions,
                                     drawable->vertex_count * dimensions)))
            continue;
        g_autoptr(json_object) values = pose_to_json(owner->model, pose);
        g_autofree char *where = pose_in_words(values);
        return FAIL_AS(
            error, PEG_ERROR_FORMAT,
            "%s: %s has %s that is not finite (NaN or infinite) at %s; mend its keyforms "
            "or its deformers'",
            owner->info->rig_path, peg_model_drawable(owner->model, i)->id,
            state_ok ? "a vertex" : "an opacity or colour", where);
    }
    return true;
}
