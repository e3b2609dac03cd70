// What drawing needs of meshes and offscreens: triangles, UVs, blending and masks.
#include "live2d/rig/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CLASSIC_BLEND_FLAGS = 3 };

static int compare_by_id(const void *first, const void *second, void *meshes) {
    const rig_object *objects = meshes;
    return strcmp(objects[*(const size_t *)first].id, objects[*(const size_t *)second].id);
}

// Finds or adds the set for one mask list. `known` maps lists to set numbers, plus one.
static bool assign_mask_set(arena *memory, const moc3_file *file, const moc3_runs *masks,
                            size_t row, GHashTable *known, live2d_rig *rig,
                            rig_drawable *drawable) {
    drawable->mask_set = RIG_NONE;
    g_autofree size_t *meshes = g_new(size_t, (size_t)masks->count[row]);
    size_t count = 0;
    for (int32_t k = 0; k < masks->count[row]; k++) {
        int32_t mesh = file->mask[masks->begin[row] + k];
        if (mesh >= 0)
            meshes[count++] = (size_t)mesh;
    }
    if (count == 0)
        return true;
    qsort_r(meshes, count, sizeof *meshes, compare_by_id, rig->objects + rig->meshes.first);

    g_autoptr(GBytes) list = g_bytes_new(meshes, count * sizeof *meshes);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(known, list));
    if (number == 0) {
        size_t *kept = ARENA_NEW(memory, size_t, count);
        if (!kept)
            return false;
        rig->mask_sets[rig->mask_set_count] =
            (rig_mask_set){memcpy(kept, meshes, count * sizeof *meshes), count};
        number = ++rig->mask_set_count;
        g_hash_table_insert(known, g_steal_pointer(&list), GUINT_TO_POINTER(number));
    }
    drawable->mask_set = number - 1;
    return true;
}

static rig_drawable styled_drawable(uint32_t object, uint8_t flags, int32_t blend) {
    colour_mode colour = (colour_mode)(blend % 256);
    bool is_classic = colour == COLOUR_CLASSIC_ADD || colour == COLOUR_CLASSIC_MULTIPLY;
    return (rig_drawable){.object = object,
                          .double_sided = flags & MOC3_DOUBLE_SIDED,
                          .mask_inverted = flags & MOC3_INVERTED_MASK,
                          .colour = colour,
                          .alpha = is_classic ? ALPHA_OVER : (alpha_mode)(blend / 256)};
}

static int32_t blend_of_mesh(const moc3_file *file, size_t mesh) {
    if (file->mesh.blend)
        return file->mesh.blend[mesh];
    // With both flags set, additive wins.
    int32_t flags = file->mesh.flags[mesh] & CLASSIC_BLEND_FLAGS;
    return flags == CLASSIC_BLEND_FLAGS ? COLOUR_CLASSIC_ADD : flags;
}

// The file's y points down, which mirrors the triangles, or else its v points up.
static bool convert_geometry(arena *memory, const moc3_file *file, live2d_rig *rig) {
    size_t index_count = 0;
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++)
        index_count += (size_t)file->mesh.indices.count[i];
    uint16_t *indices = ARENA_NEW(memory, uint16_t, index_count);
    float *uvs = ARENA_NEW(memory, float, 2 * (size_t)rig->vertex_count);
    if (!indices || !uvs)
        return false;
    bool y_up = file->canvas.y_up;
    for (uint32_t i = 0; i < rig_range_size(rig->meshes); i++) {
        rig_drawable *drawable = &rig->drawables[i];
        drawable->uvs = uvs;
        drawable->indices = indices;
        drawable->index_count = (uint32_t)file->mesh.indices.count[i] / 3 * 3;
        for (int32_t k = 0; k < file->mesh.vertices[i]; k++) {
            const float *uv = file->uv + file->mesh.uv_begin[i] + 2 * k;
            *uvs++ = isfinite(uv[0]) ? uv[0] : 0;
            *uvs++ = !isfinite(uv[1]) ? 0 : y_up ? 1 - uv[1] : uv[1];
        }
        for (uint32_t k = 0; k < drawable->index_count; k += 3) {
            const uint16_t *corners = file->index + file->mesh.indices.begin[i] + k;
            for (size_t c = 0; c < 3; c++)
                *indices++ = corners[y_up ? c : 2 - c];
        }
    }
    return true;
}

bool rig_build_drawables(arena *memory, const moc3_file *file, live2d_rig *rig) {
    uint32_t mesh_count = rig_range_size(rig->meshes);
    rig->drawable_count = mesh_count + rig_range_size(rig->offscreens);
    rig->drawables = ARENA_NEW(memory, rig_drawable, rig->drawable_count);
    rig->mask_sets = ARENA_NEW(memory, rig_mask_set, rig->drawable_count);
    if (!rig->drawables || !rig->mask_sets)
        return false;
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (uint32_t i = 0; i < mesh_count; i++) {
        rig_drawable *drawable = &rig->drawables[i];
        *drawable =
            styled_drawable(rig->meshes.first + i, file->mesh.flags[i], blend_of_mesh(file, i));
        drawable->texture = (uint32_t)file->mesh.texture[i];
        if (!assign_mask_set(memory, file, &file->mesh.masks, i, known, rig, drawable))
            return false;
    }
    rig->mesh_mask_set_count = rig->mask_set_count;
    for (uint32_t i = 0; i < rig_range_size(rig->offscreens); i++) {
        rig_drawable *drawable = &rig->drawables[mesh_count + i];
        *drawable =
            styled_drawable(rig->offscreens.first + i, file->off.flags[i], file->off.blend[i]);
        if (!assign_mask_set(memory, file, &file->off.masks, i, known, rig, drawable))
            return false;
    }
    return convert_geometry(memory, file, rig);
}
