// The texels under each drawable, and how it maps, clips and blends them, whether or not a frame
// shows it. Its record is the snapshot that every check with textures has. While no texture and no
// mapping has changed, one digest spares going through the drawables.
#include "check/check.h"

static bool compare(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                    peg_error *error) {
    const model_under_test *owner = self->model;
    uint64_t digest = 0;
    if (!snapshot_digest_texels(owner->model, &digest, error))
        return false;
    if (digest == self->golden->values.digest)
        return true;
    const snapshot *before = snapshot_cache_stored(owner->snapshots, self->golden->texels, error);
    if (!before)
        return false;
    const snapshot *after = snapshot_cache_current(owner->snapshots, SNAPSHOT_TEXELS);
    const snapshot_art *art = NULL;
    for (size_t i = 0; (art = id_table_at(&before->art, i)); i++) {
        if (!id_table_find(&after->art, art->id))
            findings_fail(&self->found);
    }
    for (size_t i = 0; i < owner->info->drawable_count; i++) {
        const char *id = peg_model_drawable(owner->model, i)->id;
        if (!snapshot_same_art(id_table_find(&before->art, id), id_table_find(&after->art, id)))
            findings_touch(&self->found, i);
    }
    return snapshot_cache_check_textures(owner->snapshots, error);
}

static bool record(check *self, G_GNUC_UNUSED size_t job, G_GNUC_UNUSED worker *tools,
                   peg_error *error) {
    return snapshot_digest_texels(self->model->model, &self->record->values.digest, error);
}

const check_type texels_check = {.name = "texels",
                                 .flag = CHECK_TEXELS,
                                 .needs = NEEDS_TEXTURES,
                                 .sees = SEES_TEXELS,
                                 .compare = compare,
                                 .record = record};
