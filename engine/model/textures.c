// A model's textures, decoded once by whichever thread first needs them.
#include "image/cells.h"
#include "image/thumbnail.h"
#include "model/model.h"
#include "util/error.h"

size_t model_add_texture(peg_model *model, const char *id, const file_span *file,
                         texture_style style, bool used, const peg_error *failure) {
    texture_slot *slot = g_new0(texture_slot, 1);
    g_mutex_init(&slot->lock);
    slot->file = *file;
    slot->file.path = arena_text(&model->memory, file->path);
    slot->file.archive = arena_text(&model->memory, file->archive);
    slot->style = style;
    g_autofree char *text = peg_text_from_bytes(id);
    slot->info = (peg_texture_info){
        .id = arena_text(&model->memory, text), .path = slot->file.path, .used = used};
    if (failure)
        slot->failure = g_memdup2(failure, sizeof *failure);
    else if (texture_measure(&slot->file, &slot->info.width, &slot->info.height, NULL))
        slot->info.bytes = texture_bytes(slot->info.width, slot->info.height, style);
    else
        slot->info.width = slot->info.height = 0;
    g_ptr_array_add(model->textures, slot);
    return model->textures->len - 1;
}

const texture *model_get_texture(const peg_model *model, size_t index, peg_error *error) {
    if (index >= model->textures->len) {
        error_set(error, PEG_ERROR_ARGUMENT, "%s: has no texture %zu", model->info.rig_path, index);
        return NULL;
    }
    texture_slot *slot = g_ptr_array_index(model->textures, index);
    // No lock once decoded: every thread asks on every frame.
    const texture *image = g_atomic_pointer_get(&slot->image);
    if (image)
        return image;

    g_mutex_lock(&slot->lock);
    if (!slot->image && !slot->failure) {
        peg_error failure = {0};
        texture *decoded = texture_load(&slot->file, slot->style, model->simd, &failure);
        if (decoded)
            g_atomic_pointer_set(&slot->image, decoded);
        else
            slot->failure = g_memdup2(&failure, sizeof failure);
    }
    if (slot->failure && error)
        *error = *slot->failure;
    image = slot->image;
    g_mutex_unlock(&slot->lock);
    return image;
}

const peg_texture_info *peg_model_texture(const peg_model *model, size_t index) {
    if (index >= model->textures->len)
        return NULL;
    const texture_slot *slot = g_ptr_array_index(model->textures, index);
    return &slot->info;
}

bool peg_model_decode_texture(const peg_model *model, size_t index, peg_error *error) {
    return model_get_texture(model, index, error) != NULL;
}

bool peg_model_shrink_texture(const peg_model *model, size_t index, int side, peg_image *picture,
                              peg_error *error) {
    *picture = (peg_image){0};
    const texture *image = model_get_texture(model, index, error);
    if (!image)
        return false;
    const texture_slot *slot = g_ptr_array_index(model->textures, index);
    return texture_shrink(image, slot->style, side, picture, error);
}

bool peg_model_digest_texels(const peg_model *model, size_t index, size_t drawable,
                             uint64_t *digest, peg_error *error) {
    const texture *image = model_get_texture(model, index, error);
    if (!image)
        return false;
    const peg_drawable *mesh = peg_model_drawable(model, drawable);
    if (!mesh || mesh->uvs_move)
        return texture_digest(image, NULL, NULL, 0, digest, error);
    return texture_digest(image, mesh->uvs, mesh->indices, mesh->index_count, digest, error);
}

bool peg_model_average_texels(const peg_model *model, size_t index, const peg_patch *patch,
                              const float *uvs, peg_cells *cells, peg_error *error) {
    *cells = (peg_cells){0};
    const texture *image = model_get_texture(model, index, error);
    if (!image)
        return false;
    const texture_slot *slot = g_ptr_array_index(model->textures, index);
    return texture_average_cells(image, slot->style, patch, uvs, cells, error);
}
