#include "store/snapshot.h"

#include "common/digest.h"

void snapshot_free(snapshot *content) {
    if (!content)
        return;
    const snapshot_object *object = NULL;
    for (size_t i = 0; (object = id_table_at(&content->objects, i)); i++)
        g_array_unref(object->digests);
    id_table *tables[] = {&content->controls, &content->objects, &content->meshes,
                          &content->textures, &content->art};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        id_table_clear(tables[i]);
    g_free(content);
}

char *snapshot_object_key(const peg_object *object) {
    return g_strconcat(object->kind, ":", object->id, NULL);
}

void snapshot_add_object(snapshot *content, const char *key, const object_digests *digests) {
    snapshot_object *entry = id_table_obtain(&content->objects, key, sizeof *entry);
    if (!entry->digests)
        entry->digests = g_array_sized_new(FALSE, FALSE, sizeof *digests, 1);
    g_array_append_vals(entry->digests, digests, 1);
}

static void add_object(snapshot *content, const peg_object *object) {
    g_autofree char *key = snapshot_object_key(object);
    object_digests digests = {.keyform_count = object->keyform_count};
    memcpy(digests.aspects, object->digests, sizeof digests.aspects);
    snapshot_add_object(content, key, &digests);
}

snapshot *snapshot_rig(const peg_model *model) {
    snapshot *rig = g_new0(snapshot, 1);
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        snapshot_control *entry = id_table_obtain(&rig->controls, control->id, sizeof *entry);
        *entry = (snapshot_control){entry->id, control->minimum, control->maximum, control->rest,
                                    control->repeats};
    }
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(model, i)); i++)
        add_object(rig, object);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        snapshot_mesh *mesh = id_table_obtain(&rig->meshes, drawable->id, sizeof *mesh);
        mesh->vertex_count = drawable->vertex_count;
    }
    return rig;
}

snapshot *snapshot_sources(const peg_trace *trace) {
    snapshot *sources = g_new0(snapshot, 1);
    for (size_t i = 0; i < trace->source_count; i++)
        add_object(sources, peg_trace_source(trace, i));
    return sources;
}

bool snapshot_same_object(const void *first, const void *second) {
    if (!first || !second)
        return first == second;
    const GArray *a = ((const snapshot_object *)first)->digests;
    const GArray *b = ((const snapshot_object *)second)->digests;
    return a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(object_digests)) == 0;
}

bool snapshot_same_art(const snapshot_art *first, const snapshot_art *second) {
    if (!first || !second)
        return first == second;
    return first->texels == second->texels && first->mapping == second->mapping;
}

bool snapshot_same_source(const snapshot *a, const snapshot *b, const peg_object *source) {
    g_autofree char *key = snapshot_object_key(source);
    return snapshot_same_object(id_table_find(&a->objects, key), id_table_find(&b->objects, key));
}

static uint64_t digest_mapping(const peg_model *model, const peg_drawable *drawable) {
    uint64_t digest = hash_bytes(0, drawable->uvs,
                                 drawable->uvs ? drawable->vertex_count * 2 * sizeof(float) : 0);
    digest = hash_bytes(digest, drawable->indices, drawable->index_count * sizeof(uint16_t));
    uint64_t masks = 0;
    for (size_t i = 0; i < drawable->mask_count; i++)
        masks += hash_text(0, peg_model_drawable(model, drawable->masks[i])->id);
    return hash_number(hash_number(digest, masks), drawable->style);
}

bool snapshot_texels(const peg_model *model, snapshot **texels, peg_error *error) {
    *texels = g_new0(snapshot, 1);
    bool ok = true;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++) {
        if (!texture->used)
            continue;
        snapshot_texture *entry = id_table_obtain(&(*texels)->textures, texture->id, sizeof *entry);
        ok &= peg_model_digest_texels(model, i, PEG_NONE, &entry->texels, error);
    }
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        snapshot_art *art = id_table_obtain(&(*texels)->art, drawable->id, sizeof *art);
        for (size_t j = 0; j < drawable->texture_count; j++) {
            uint64_t under = 0;
            if (peg_model_texture(model, drawable->textures[j])->used)
                ok &= peg_model_digest_texels(model, drawable->textures[j], i, &under, error);
            art->texels = hash_number(art->texels, under);
        }
        art->mapping = digest_mapping(model, drawable);
    }
    return ok;
}

bool snapshot_digest_texels(const peg_model *model, uint64_t *digest, peg_error *error) {
    *digest = 1;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++) {
        uint64_t texels = 0;
        if (texture->used && !peg_model_digest_texels(model, i, PEG_NONE, &texels, error))
            return false;
        *digest = hash_number(*digest, texels);
    }
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        *digest = hash_number(hash_text(*digest, drawable->id), digest_mapping(model, drawable));
        *digest = hash_number(*digest, drawable->uvs_move);
        for (size_t j = 0; j < drawable->texture_count; j++)
            *digest = hash_number(*digest, drawable->textures[j]);
    }
    return true;
}

uint64_t model_layout(const peg_model *model) {
    uint64_t digest = 0;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++)
        digest = hash_number(hash_text(digest, drawable->id), drawable->vertex_count);
    return digest;
}

uint64_t model_identity(const peg_model *model) {
    const peg_model_info *info = peg_model_get_info(model);
    uint64_t identity = 0;
    for (size_t i = 0; i < info->control_count; i++)
        identity += hash_text(0, peg_model_control(model, i)->id);
    for (size_t i = 0; i < info->drawable_count; i++)
        identity += hash_text(1, peg_model_drawable(model, i)->id);
    return identity;
}
