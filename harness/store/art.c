#include "store/art.h"

#include "common/digest.h"
#include "store/blob.h"
#include "store/packed.h"

#define PATCH_TYPE "(ssiiauaqay)"

bool art_follows_mesh(const peg_drawable *drawable) {
    return drawable->uvs && !drawable->uvs_move && drawable->index_count > 0;
}

peg_patch art_shape(const peg_texture_info *texture, const peg_drawable *drawable) {
    static const float CORNERS[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint16_t HALVES[] = {0, 1, 2, 2, 1, 3};
    if (!drawable)
        return (peg_patch){texture->width, texture->height, CORNERS, HALVES, G_N_ELEMENTS(HALVES)};
    return (peg_patch){texture->width, texture->height, drawable->uvs, drawable->indices,
                       drawable->index_count};
}

uint64_t art_layout_digest(const peg_model *model) {
    uint64_t digest = 0;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        uint64_t own = hash_text(0, drawable->id);
        for (size_t k = 0; k < drawable->texture_count; k++)
            own = hash_number(own, drawable->textures[k]);
        if (art_follows_mesh(drawable)) {
            own = hash_bytes(own, drawable->uvs, 2 * drawable->vertex_count * sizeof(float));
            own = hash_bytes(own, drawable->indices, drawable->index_count * sizeof(uint16_t));
        }
        digest += own;
    }
    return digest;
}

static bool add_patch(GVariantBuilder *patches, const peg_model *model, const peg_file *file,
                      const peg_drawable *drawable, peg_cells *cells, peg_error *error) {
    peg_patch shape = art_shape(peg_model_texture(model, file->texture), drawable);
    if (!peg_model_average_texels(model, file->texture, &shape, shape.uvs, cells, error))
        return false;
    size_t count = (size_t)cells->columns * (size_t)cells->rows;
    g_variant_builder_add(
        patches, "(ssii@au@aq@ay)", drawable ? drawable->id : "", file->id, shape.width,
        shape.height,
        packed_new_numbers(G_VARIANT_TYPE_UINT32, shape.uvs,
                           2 * (drawable ? drawable->vertex_count : 4), sizeof(float)),
        packed_new_numbers(G_VARIANT_TYPE_UINT16, shape.indices, shape.index_count, 2),
        packed_new_numbers(G_VARIANT_TYPE_BYTE, cells->colours, 4 * count, 1));
    return true;
}

static bool add_texture(GVariantBuilder *patches, const peg_model *model, const peg_file *file,
                        peg_cells *kept, peg_error *error) {
    bool needs_whole = false;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        bool shows_it = false;
        for (size_t k = 0; k < drawable->texture_count; k++)
            shows_it |= g_str_equal(peg_model_texture(model, drawable->textures[k])->path,
                                    peg_model_texture(model, file->texture)->path);
        g_auto(peg_cells) cells = {0};
        if (shows_it && art_follows_mesh(drawable) &&
            !add_patch(patches, model, file, drawable, &cells, error))
            return false;
        needs_whole |= shows_it && !cells.colours;
        if (cells.colours && drawable->texture_count == 1 && !kept[i].colours) {
            kept[i] = cells;
            cells = (peg_cells){0};
        }
    }
    g_auto(peg_cells) whole = {0};
    return !needs_whole || add_patch(patches, model, file, NULL, &whole, error);
}

char *art_save(const peg_model *model, const char *folder, peg_cells *kept, peg_error *error) {
    g_auto(GVariantBuilder) patches = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PATCH_TYPE));
    const peg_file *file = NULL;
    for (size_t i = 0; (file = peg_model_file(model, i)); i++) {
        const peg_texture_info *texture = peg_model_texture(model, file->texture);
        if (texture && texture->used && !add_texture(&patches, model, file, kept, error))
            return NULL;
    }
    return packed_save(g_variant_builder_end(&patches), folder, "art", error);
}

static bool unpack_patch(GVariant *packed, art_patch *patch) {
    peg_patch *shape = &patch->shape;
    g_variant_get(packed, "(&s&sii@au@aq@ay)", &patch->drawable, &patch->file, &shape->width,
                  &shape->height, NULL, NULL, NULL);
    shape->uvs = packed_numbers(packed, 4, sizeof(float), &patch->vertex_count);
    shape->indices = packed_numbers(packed, 5, sizeof(uint16_t), &shape->index_count);
    patch->colours = packed_numbers(packed, 6, 1, &patch->cell_count);
    patch->vertex_count /= 2;
    patch->cell_count /= 4;
    bool fits = shape->width > 0 && shape->width <= PEG_MAX_TEXTURE_SIDE && shape->height > 0 &&
                shape->height <= PEG_MAX_TEXTURE_SIDE && shape->index_count % 3 == 0;
    for (size_t i = 0; i < shape->index_count; i++)
        fits &= shape->indices[i] < patch->vertex_count;
    return fits;
}

art_record *art_read(const char *folder, const char *name, peg_error *error) {
    GVariant *packed = packed_read(folder, name, "a" PATCH_TYPE, error);
    if (!packed)
        return NULL;
    g_autoptr(art_record) art = g_new(art_record, 1);
    *art = (art_record){g_array_new(FALSE, FALSE, sizeof(art_patch)), packed};
    for (size_t i = 0; i < g_variant_n_children(packed); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(packed, i);
        art_patch patch = {0};
        if (!unpack_patch(entry, &patch)) {
            blob_fail(name, "is not a record of art", error);
            return NULL;
        }
        g_array_append_val(art->patches, patch);
    }
    return g_steal_pointer(&art);
}

void art_free(art_record *art) {
    if (!art)
        return;
    g_array_unref(art->patches);
    g_variant_unref(art->packed);
    g_free(art);
}
