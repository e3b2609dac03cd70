#include "store/snapshot.h"

#include "common/digest.h"

char *snapshot_object_key(const peg_object *object) {
    return g_strconcat(object->kind, ":", object->id, NULL);
}

static void add_object(json_object *snapshot, const peg_object *object) {
    g_autofree char *key = snapshot_object_key(object);
    json_object *digests = js_array_in(js_object_in(snapshot, "objects"), key);
    for (size_t i = 0; i < PEG_ASPECT_COUNT; i++)
        json_object_array_add(digests,
                              object->digests[i] ? js_new_digest(object->digests[i]) : NULL);
    json_object_array_add(digests, json_object_new_uint64(object->keyform_count));
}

size_t snapshot_keyform_count(const json_object *entry) {
    return (size_t)json_object_get_uint64(js_at(entry, PEG_ASPECT_COUNT));
}

unsigned snapshot_changed_aspects(const json_object *entry, const peg_object *object) {
    unsigned aspects = 0;
    for (size_t i = 0; i < PEG_ASPECT_COUNT; i++) {
        if (g_ascii_strtoull(js_string(js_at(entry, i)), NULL, 16) != object->digests[i])
            aspects |= 1U << i;
    }
    return aspects;
}

json_object *snapshot_rig(const peg_model *model) {
    json_object *snapshot = json_object_new_object();
    const peg_control *control = NULL;
    for (size_t i = 0; (control = peg_model_control(model, i)); i++) {
        json_object *range = js_array_in(js_object_in(snapshot, "controls"), control->id);
        json_object_array_add(range, js_new_float(control->minimum));
        json_object_array_add(range, js_new_float(control->maximum));
        json_object_array_add(range, js_new_float(control->rest));
        if (control->repeats)
            json_object_array_add(range, json_object_new_boolean(true));
    }
    const peg_object *object = NULL;
    for (size_t i = 0; (object = peg_model_object(model, i)); i++)
        add_object(snapshot, object);
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        json_object *entry = json_object_new_array_ext(2);
        json_object_array_add(entry, js_new_text(drawable->id));
        json_object_array_add(entry, json_object_new_uint64(drawable->vertex_count));
        json_object_array_add(js_array_in(snapshot, "drawables"), entry);
    }
    return snapshot;
}

json_object *snapshot_sources(const peg_trace *trace) {
    json_object *snapshot = json_object_new_object();
    for (size_t i = 0; i < trace->source_count; i++)
        add_object(snapshot, peg_trace_source(trace, i));
    return snapshot;
}

bool snapshot_same_source(const json_object *a, const json_object *b, const peg_object *source) {
    g_autofree char *key = snapshot_object_key(source);
    return json_object_equal(js_get(js_get(a, "objects"), key), js_get(js_get(b, "objects"), key));
}

bool snapshot_digest_texture(const peg_model *model, size_t texture, uint64_t *digests,
                             peg_error *error) {
    size_t count = peg_model_get_info(model)->drawable_count;
    if (!peg_model_digest_texels(model, texture, PEG_NONE, &digests[count], error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        for (size_t j = 0; j < drawable->texture_count; j++) {
            if (drawable->textures[j] == texture &&
                !peg_model_digest_texels(model, texture, i, &digests[i], error))
                return false;
        }
    }
    return true;
}

static uint64_t digest_mapping(const peg_model *model, const peg_drawable *drawable) {
    uint64_t digest = fold_bytes(0, drawable->uvs,
                                 drawable->uvs ? drawable->vertex_count * 2 * sizeof(float) : 0);
    digest = fold_bytes(digest, drawable->indices, drawable->index_count * sizeof(uint16_t));
    uint64_t masks = 0;
    for (size_t i = 0; i < drawable->mask_count; i++)
        masks += fold_text(0, peg_model_drawable(model, drawable->masks[i])->id);
    return fold_number(fold_number(digest, masks), drawable->style);
}

json_object *snapshot_texels(const peg_model *model, const uint64_t *digests) {
    json_object *snapshot = json_object_new_object();
    size_t count = peg_model_get_info(model)->drawable_count;
    const peg_texture_info *texture = NULL;
    for (size_t i = 0; (texture = peg_model_texture(model, i)); i++) {
        if (texture->used)
            js_set(js_object_in(snapshot, "textures"), texture->id,
                   js_new_digest(digests[i * (count + 1) + count]));
    }
    for (size_t i = 0; i < count; i++) {
        const peg_drawable *drawable = peg_model_drawable(model, i);
        uint64_t texels = 0;
        for (size_t j = 0; j < drawable->texture_count; j++)
            texels = fold_number(texels, digests[drawable->textures[j] * (count + 1) + i]);
        json_object *entry = js_array_in(js_object_in(snapshot, "drawables"), drawable->id);
        json_object_array_add(entry, js_new_digest(texels));
        json_object_array_add(entry, js_new_digest(digest_mapping(model, drawable)));
    }
    return snapshot;
}

uint64_t snapshot_layout(const peg_model *model) {
    uint64_t digest = 0;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++)
        digest = fold_number(fold_text(digest, drawable->id), drawable->vertex_count);
    return digest;
}
