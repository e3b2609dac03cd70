// The files that a model uses.
#include "base/digest.h"
#include "image/texels.h"
#include "model/model.h"
#include "util/error.h"

file_slot *model_add_file(peg_model *model, const char *id, const char *format,
                          const file_span *span, bool is_missing) {
    g_autofree char *text = peg_text_from_bytes(id);
    file_slot *slot = g_hash_table_lookup(model->file_index, text);
    if (slot)
        return slot;
    slot = g_new(file_slot, 1);
    *slot = (file_slot){.info = {.id = arena_text(&model->memory, text),
                                 .format = format,
                                 .path = arena_text(&model->memory, span->path),
                                 .texture = PEG_NONE,
                                 .clip = PEG_NONE},
                        .span = *span,
                        .is_missing = is_missing};
    slot->span.path = slot->info.path;
    slot->span.archive = arena_text(&model->memory, span->archive);
    g_ptr_array_add(model->files, slot);
    g_hash_table_insert(model->file_index, (char *)slot->info.id, slot);
    return slot;
}

const file_slot *model_get_file(const peg_model *model, size_t index, peg_error *error) {
    if (index < model->files->len)
        return model->files->pdata[index];
    error_set(error, PEG_ERROR_ARGUMENT, "%s: has no file %zu", model->info.rig_path, index);
    return NULL;
}

const peg_file *peg_model_file(const peg_model *model, size_t index) {
    const file_slot *slot = model_get_file(model, index, NULL);
    return slot ? &slot->info : NULL;
}

// The texture that has been decoded from a file, or NULL.
static const texture *decoded_from(const peg_model *model, const file_slot *file) {
    if (file->info.texture == PEG_NONE)
        return NULL;
    texture_slot *slot = g_ptr_array_index(model->textures, file->info.texture);
    return g_strcmp0(slot->file.path, file->span.path) == 0 ? g_atomic_pointer_get(&slot->image)
                                                            : NULL;
}

bool peg_model_digest_file(const peg_model *model, size_t file, uint64_t *digest,
                           peg_error *error) {
    const file_slot *slot = model_get_file(model, file, error);
    g_auto(peg_bytes) bytes = {0};
    *digest = 0;
    if (!slot || slot->is_missing)
        return slot != NULL;
    const texture *image = decoded_from(model, slot);
    if (image) {
        *digest = image->file_digest;
        return true;
    }
    if (!file_read(&slot->span, PEG_MAX_FILE_BYTES, &bytes, error))
        return false;
    digest_bytes(digest, bytes.data, bytes.size);
    return true;
}
