// What all checks have in common: settings, snapshots and stored poses.
#include "check/check.h"

#include "common/digest.h"
#include "store/blob.h"
#include "store/table.h"

#include <float.h>

char *check_type_stored_name(const check_type *type, peg_renderer_kind renderer) {
    const char *suffix = renderer == PEG_RENDERER_OSMESA ? "/osmesa" : "/native";
    return g_strconcat(type->name, type->needs & NEEDS_RENDERER ? suffix : "", NULL);
}

void check_init(check *self, const check_type *type, const model_under_test *model,
                const test_case *test, const case_frames *frames) {
    *self = (check){.type = type,
                    .name = check_type_stored_name(type, model->renderer),
                    .model = model,
                    .test = test,
                    .frames = frames,
                    .tolerance = settings_tolerance(&test->settings, model->renderer),
                    .poses = &frames->poses,
                    .state = g_malloc0(type->state_size)};
    self->golden = golden_index_find(model->goldens, test->name, self->name);
    findings_init(&self->found, model->info->drawable_count);
}

void check_clear(check *self) {
    if (self->type->clear)
        self->type->clear(self);
    g_free(self->state);
    g_free(self->name);
    peg_poses_free(&self->replayed);
    findings_clear(&self->found);
    golden_record_unref(self->record);
}

bool check_type_owns(const check_type *type, const char *stored_name) {
    size_t length = strcspn(stored_name, "/");
    return strlen(type->name) == length && strncmp(type->name, stored_name, length) == 0;
}

const peg_clip *check_clip(const check *self) {
    const test_case *test = self->test;
    return peg_model_clip(self->model->model,
                          test->clip != PEG_NONE ? test->clip : test->expression);
}

// All that the user chose and that makes results unlike each other.
static char *spell_settings(const check *self) {
    g_autofree char *recipe = case_spec_recipe(self->test->spec);
    GString *text = g_string_new(recipe);
    if (self->type->spell_settings)
        self->type->spell_settings(self, text);
    return g_strchug(g_string_free(text, FALSE));
}

static size_t count_added_poses(const peg_poses *fresh, const peg_poses *stored) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    size_t bytes = fresh->width * sizeof(float);
    for (size_t i = 0; i < stored->count; i++)
        g_hash_table_add(known, GSIZE_TO_POINTER(hash_bytes(0, pose_at(stored, i), bytes)));
    size_t added = 0;
    for (size_t i = 0; i < fresh->count; i++)
        added += g_hash_table_add(known, GSIZE_TO_POINTER(hash_bytes(0, pose_at(fresh, i), bytes)))
                     ? 1
                     : 0;
    return added;
}

// By id: a control that is gone is left out, and a new one stays at rest.
static bool replay_poses(check *self, peg_error *error) {
    const peg_model *model = self->model->model;
    const char *name = self->golden->poses.name;
    g_auto(table_reader) table = {0};
    if (!table_reader_open(&table, self->model->golden_folder, name, error))
        return false;
    const GPtrArray *ids = table.header.ids;
    if (ids->len != table.width || table.rows != self->golden->frames)
        return blob_fail(name, "does not fit its index", error);
    if (!peg_model_create_poses(model, table.rows, NULL, &self->replayed, error))
        return false;
    g_autofree size_t *controls = g_new0(size_t, table.width + 1);
    for (size_t i = 0; i < table.width; i++)
        controls[i] = peg_model_find_control(model, ids->pdata[i]);
    for (size_t row = 0; row < table.rows; row++) {
        const float *values = table_reader_next(&table);
        for (size_t i = 0; i < table.width; i++) {
            if (controls[i] != PEG_NONE)
                memcpy(pose_at(&self->replayed, row) + controls[i], values + i, sizeof(float));
        }
    }
    self->poses = &self->replayed;
    peg_poses required = self->frames->poses;
    required.count -= self->frames->extra_count;
    self->found.added_poses = count_added_poses(&required, &self->replayed);
    return true;
}

static bool choose_frames(check *self, peg_error *error) {
    const golden_record *golden = self->golden;
    if (self->frames->from_rig) {
        bool same = golden->poses.digest == poses_digest(self->model->model, self->poses);
        if (same ? !blob_verify(self->model->golden_folder, golden->poses.name, error)
                 : !replay_poses(self, error))
            return false;
    }
    self->compared_count = MIN(golden->frames, self->poses->count);
    self->found.frame_count = self->poses->count;
    if (self->found.added_poses > 0 || golden->frames != self->poses->count)
        findings_fail(&self->found);
    for (size_t i = self->compared_count; i < self->poses->count; i++)
        findings_fail_frame(&self->found, i, FLT_MIN);
    return true;
}

static bool verify_snapshots(const check *self, peg_error *error) {
    const golden_record *golden = self->golden;
    snapshot_cache *snapshots = self->model->snapshots;
    return snapshot_cache_verify(snapshots, golden->rig, error) &&
           (!check_needs(self, NEEDS_TEXTURES) ||
            snapshot_cache_verify(snapshots, golden->texels, error)) &&
           (!golden->sources || blob_verify(self->model->golden_folder, golden->sources, error));
}

static bool check_textures(const check *self, peg_error *error) {
    return !check_needs(self, NEEDS_TEXTURES) ||
           snapshot_cache_check_textures(self->model->snapshots, error);
}

static void fail_for_settings(check *self, const char *before, const char *after) {
    self->found.frame_count = check_needs(self, NEEDS_FRAMES) ? self->poses->count : 0;
    findings_fail(&self->found);
    for (size_t i = 0; i < self->found.frame_count; i++)
        findings_fail_frame(&self->found, i, FLT_MIN);
    cause_list_add(self->found.causes, CAUSE_SETTINGS, NULL, VISIBILITY_DATA)->message =
        g_strdup_printf("the settings changed from \"%s\" to \"%s\"", before, after);
}

bool check_plan_comparison(check *self, size_t *jobs, peg_error *error) {
    *jobs = 0;
    if (!self->golden)
        return true;
    if (!check_textures(self, error))
        return false;
    const char *stored = self->golden->settings ? self->golden->settings : "";
    g_autofree char *chosen = spell_settings(self);
    if (!g_str_equal(stored, chosen)) {
        fail_for_settings(self, stored, chosen);
        return true;
    }
    if (!verify_snapshots(self, error) ||
        (check_needs(self, NEEDS_FRAMES) && !choose_frames(self, error)))
        return false;
    *jobs = 1;
    return !self->type->plan_comparison || self->type->plan_comparison(self, jobs, error);
}

static bool record_poses(check *self, peg_error *error) {
    const peg_model *model = self->model->model;
    const peg_poses *poses = &self->frames->poses;
    self->record->has_frames = true;
    self->record->frames = poses->count;
    if (!self->frames->from_rig)
        return true;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < poses->width; i++)
        g_ptr_array_add(ids, (char *)peg_model_control(model, i)->id);
    self->record->poses =
        (stored_file){table_save(&(table_header){.ids = ids}, poses->values, poses->count,
                                 poses->width, self->model->staged_folder, "poses", error),
                      poses_digest(model, poses)};
    return self->record->poses.name != NULL;
}

static bool record_snapshot(const check *self, snapshot_kind kind, char **name, peg_error *error) {
    *name = g_strdup(snapshot_cache_stage(self->model->snapshots, kind, error));
    return *name != NULL;
}

static bool record_snapshots(check *self, peg_error *error) {
    golden_record *record = self->record;
    if (!record_snapshot(self, SNAPSHOT_RIG, &record->rig, error) ||
        (check_needs(self, NEEDS_TEXTURES) &&
         !record_snapshot(self, SNAPSHOT_TEXELS, &record->texels, error)))
        return false;
    if (!self->frames->trace)
        return true;
    g_autoptr(snapshot) sources = snapshot_sources(self->frames->trace);
    record->sources = table_save_snapshot(sources, self->model->staged_folder, "sources", error);
    return record->sources != NULL;
}

bool check_plan_recording(check *self, size_t *jobs, peg_error *error) {
    *jobs = 0;
    if (self->golden && !self->found.differs)
        return true;
    g_assert(!self->record);
    *jobs = self->type->record != NULL;
    self->record = golden_record_new();
    g_autofree char *chosen = spell_settings(self);
    self->record->settings = *chosen ? g_steal_pointer(&chosen) : NULL;
    return check_textures(self, error) && record_snapshots(self, error) &&
           (!check_needs(self, NEEDS_FRAMES) || record_poses(self, error)) &&
           (!self->type->plan_recording || self->type->plan_recording(self, jobs, error));
}
