#include "check/subject.h"

#include "store/blob.h"
#include "store/snapshot.h"
#include "store/table.h"

const char *const snapshot_names[SNAPSHOT_KINDS] = {"rig", "texels"};

static void free_json(void *value) {
    json_object_put(value);
}

bool subject_load(subject *self, peg_error *error) {
    self->model = peg_model_load(self->planned->loader, self->planned->path, error);
    if (!self->model)
        return false;
    self->info = peg_model_get_info(self->model);
    self->layout = snapshot_layout(self->model);
    self->stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_json);
    g_mutex_init(&self->lock);
    self->texel_digests =
        g_try_new0(uint64_t, self->info->texture_count * (self->info->drawable_count + 1) + 1);
    return self->texel_digests ||
           FAIL_AS(error, PEG_ERROR_MEMORY, "%s: not enough memory", self->planned->path);
}

void subject_clear(subject *self) {
    if (self->model) {
        g_hash_table_unref(self->stored);
        g_mutex_clear(&self->lock);
    }
    for (size_t i = 0; i < SNAPSHOT_KINDS; i++) {
        json_object_put(self->snapshots[i]);
        g_free(self->snapshot_files[i]);
    }
    peg_model_free(self->model);
    json_object_put(self->index);
    g_free(self->golden_folder);
    g_free(self->staged_folder);
    g_free(self->preview_folder);
    g_free(self->preview_link);
    g_free(self->texel_digests);
    g_free(self->texture_failure);
}

void subject_prepare_texture(subject *self, size_t texture) {
    peg_error error;
    uint64_t *digests = self->texel_digests + texture * (self->info->drawable_count + 1);
    if (snapshot_digest_texture(self->model, texture, digests, &error))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (self->texture_failure && self->failed_texture < texture)
        return;
    g_free(self->texture_failure);
    self->texture_failure = g_memdup2(&error, sizeof error);
    self->failed_texture = texture;
}

const json_object *subject_snapshot(subject *self, snapshot_kind kind) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (!self->snapshots[kind])
        self->snapshots[kind] = kind == SNAPSHOT_RIG
                                    ? snapshot_rig(self->model)
                                    : snapshot_texels(self->model, self->texel_digests);
    return self->snapshots[kind];
}

const char *subject_stage_snapshot(subject *self, snapshot_kind kind, peg_error *error) {
    const json_object *snapshot = subject_snapshot(self, kind);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (!self->snapshot_files[kind]) {
        g_autoptr(json_object) heading = js_copy((json_object *)snapshot);
        self->snapshot_files[kind] =
            table_save(heading, NULL, 0, 0, self->staged_folder, snapshot_names[kind], error);
    }
    return self->snapshot_files[kind];
}

const json_object *subject_stored_snapshot(subject *self, const char *name, peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    json_object *snapshot = g_hash_table_lookup(self->stored, name);
    if (!snapshot && (snapshot = table_read_heading(self->golden_folder, name, error)))
        g_hash_table_insert(self->stored, g_strdup(name), snapshot);
    return snapshot;
}

bool subject_verify_snapshot(subject *self, const char *name, peg_error *error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&self->lock);
    if (g_hash_table_contains(self->stored, name))
        return true;
    return blob_verify(self->golden_folder, name, error) &&
           g_hash_table_insert(self->stored, g_strdup(name), NULL);
}
