#include "explain/replay.h"

#include "common/families.h"

enum { STATE_WORDS = sizeof(peg_state) / 4 };

static bool read_poses(replay *self, const snapshot *rig) {
    const model_under_test *model = self->owner->model;
    g_auto(table_reader) table = {0};
    if (!table_reader_open(&table, model->golden_folder, self->source->golden->poses.name, NULL) ||
        table.header.ids->len != table.width ||
        !peg_model_create_poses(model->model, table.rows, NULL, &self->replayed, NULL))
        return false;
    g_autofree size_t *controls = g_new0(size_t, table.width + 1);
    for (size_t i = 0; i < table.width; i++)
        controls[i] = revision_control(self->owner, table.header.ids->pdata[i]);
    self->lost_controls = g_new0(const char *, table.rows + 1);
    for (size_t row = 0; row < table.rows; row++) {
        const float *values = table_reader_next(&table);
        for (size_t i = 0; i < table.width; i++) {
            const snapshot_control *lost =
                controls[i] == PEG_NONE ? id_table_find(&rig->controls, table.header.ids->pdata[i])
                                        : NULL;
            if (controls[i] != PEG_NONE)
                pose_at(&self->replayed, row)[controls[i]] = values[i];
            else if (lost && lost->rest != values[i] && control_own_id(lost->id) == lost->id)
                self->lost_controls[row] = lost->id;
        }
    }
    self->poses = &self->replayed;
    return true;
}

static void find_meshes(replay *self, const snapshot *rig) {
    size_t count = self->owner->model->info->drawable_count;
    g_autoptr(GHashTable) by_old_id = g_hash_table_new(g_str_hash, g_str_equal);
    self->meshes = g_new(stored_mesh, count + 1);
    self->gone = g_array_new(FALSE, FALSE, sizeof(stored_mesh));
    for (size_t i = 0; i < count; i++) {
        self->meshes[i] = (stored_mesh){.index = PEG_NONE};
        if (self->owner->drawables[i].old_id)
            g_hash_table_insert(by_old_id, (char *)self->owner->drawables[i].old_id,
                                &self->meshes[i]);
    }
    const snapshot_mesh *mesh = NULL;
    for (; (mesh = id_table_at(&rig->meshes, self->drawable_count)); self->drawable_count++) {
        stored_mesh stored = {mesh->id, self->drawable_count, self->vertex_count,
                              mesh->vertex_count};
        stored_mesh *today = g_hash_table_lookup(by_old_id, mesh->id);
        if (today)
            *today = stored;
        else
            g_array_append_val(self->gone, stored);
        self->vertex_count += mesh->vertex_count;
    }
}

bool replay_open(replay *self, const revision *owner, const check *source) {
    *self = (replay){
        .owner = owner, .source = source, .poses = &source->frames->poses, .next_frame = PEG_NONE};
    const snapshot *rig = snapshot_cache_stored(owner->model->snapshots, source->golden->rig, NULL);
    if (!rig || source->golden->chunk_frames == 0 ||
        (source->golden->poses.name && !read_poses(self, rig)))
        return false;
    self->frame_count = MIN(source->golden->frames, self->poses->count);
    find_meshes(self, rig);
    return true;
}

void replay_clear(replay *self) {
    peg_poses_free(&self->replayed);
    table_reader_clear(&self->chunk);
    g_clear_pointer(&self->gone, g_array_unref);
    g_free(self->lost_controls);
    g_free(self->meshes);
}

stored_frame replay_frame(replay *self, size_t frame) {
    const golden_record *golden = self->source->golden;
    size_t chunk = frame / golden->chunk_frames;
    size_t first = chunk * golden->chunk_frames;
    size_t words = self->vertex_count * self->owner->model->info->dimensions;
    if (self->next_frame > frame || self->next_frame <= first) {
        table_reader_clear(&self->chunk);
        self->chunk = (table_reader){0};
        bool fits = table_reader_open(&self->chunk, self->owner->model->golden_folder,
                                      stored_file_at(golden->chunks, chunk).name, NULL) &&
                    self->chunk.width == words + self->drawable_count * STATE_WORDS;
        self->next_frame = fits ? first : PEG_NONE;
    }
    if (self->next_frame == PEG_NONE || frame - first >= self->chunk.rows)
        return (stored_frame){0};
    const float *row = NULL;
    for (; self->next_frame <= frame; self->next_frame++)
        row = table_reader_next(&self->chunk);
    return (stored_frame){row, (const void *)(row + words)};
}
