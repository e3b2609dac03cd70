#include "store/snapshot_json.h"

enum { VALUES_OF_AN_OBJECT = PEG_ASPECT_COUNT + 1 };

static void write_digests(json_object *list, const object_digests *digests) {
    for (size_t i = 0; i < PEG_ASPECT_COUNT; i++)
        json_object_array_add(list,
                              digests->aspects[i] ? js_new_digest(digests->aspects[i]) : NULL);
    json_object_array_add(list, json_object_new_uint64(digests->keyform_count));
}

json_object *snapshot_to_json(const snapshot *content) {
    json_object *value = json_object_new_object();
    const snapshot_control *control = NULL;
    for (size_t i = 0; (control = id_table_at(&content->controls, i)); i++) {
        json_object *range = js_array_in(js_object_in(value, "controls"), control->id);
        json_object_array_add(range, js_new_float(control->minimum));
        json_object_array_add(range, js_new_float(control->maximum));
        json_object_array_add(range, js_new_float(control->rest));
        if (control->repeats)
            json_object_array_add(range, json_object_new_boolean(true));
    }
    const snapshot_object *object = NULL;
    for (size_t i = 0; (object = id_table_at(&content->objects, i)); i++) {
        json_object *list = js_array_in(js_object_in(value, "objects"), object->key);
        for (guint k = 0; k < object->digests->len; k++)
            write_digests(list, &g_array_index(object->digests, object_digests, k));
    }
    const snapshot_mesh *mesh = NULL;
    for (size_t i = 0; (mesh = id_table_at(&content->meshes, i)); i++) {
        json_object *entry = json_object_new_array_ext(2);
        json_object_array_add(entry, js_new_text(mesh->id));
        json_object_array_add(entry, json_object_new_uint64(mesh->vertex_count));
        json_object_array_add(js_array_in(value, "drawables"), entry);
    }
    const snapshot_texture *texture = NULL;
    for (size_t i = 0; (texture = id_table_at(&content->textures, i)); i++)
        js_set(js_object_in(value, "textures"), texture->id, js_new_digest(texture->texels));
    const snapshot_art *art = NULL;
    for (size_t i = 0; (art = id_table_at(&content->art, i)); i++) {
        json_object *entry = js_array_in(js_object_in(value, "drawables"), art->id);
        json_object_array_add(entry, js_new_digest(art->texels));
        json_object_array_add(entry, js_new_digest(art->mapping));
    }
    return value;
}

static uint64_t read_digest(const json_object *value) {
    return g_ascii_strtoull(js_string(value), NULL, 16);
}

static float float_at(const json_object *list, size_t index) {
    return (float)json_object_get_double(js_at(list, index));
}

static void read_object(snapshot *content, const char *key, const json_object *list) {
    for (size_t first = 0; first < MAX(js_length(list), 1); first += VALUES_OF_AN_OBJECT) {
        object_digests digests = {
            .keyform_count = json_object_get_uint64(js_at(list, first + PEG_ASPECT_COUNT))};
        for (size_t i = 0; i < PEG_ASPECT_COUNT; i++)
            digests.aspects[i] = read_digest(js_at(list, first + i));
        snapshot_add_object(content, key, &digests);
    }
}

snapshot *snapshot_from_json(const json_object *value) {
    snapshot *content = g_new0(snapshot, 1);
    JS_EACH (member, js_get(value, "controls")) {
        const json_object *range = js_value(member);
        snapshot_control *control =
            id_table_obtain(&content->controls, js_key(member), sizeof *control);
        *control = (snapshot_control){control->id, float_at(range, 0), float_at(range, 1),
                                      float_at(range, 2), js_at(range, 3) != NULL};
    }
    JS_EACH (member, js_get(value, "objects"))
        read_object(content, js_key(member), js_value(member));
    JS_EACH (member, js_get(value, "textures")) {
        snapshot_texture *texture =
            id_table_obtain(&content->textures, js_key(member), sizeof *texture);
        texture->texels = read_digest(js_value(member));
    }
    const json_object *drawables = js_get(value, "drawables");
    for (size_t i = 0; i < js_length(drawables); i++) {
        const json_object *entry = js_at(drawables, i);
        snapshot_mesh *mesh =
            id_table_obtain(&content->meshes, js_string(js_at(entry, 0)), sizeof *mesh);
        mesh->vertex_count = (size_t)MAX(json_object_get_int(js_at(entry, 1)), 0);
    }
    JS_EACH (member, drawables) {
        snapshot_art *art = id_table_obtain(&content->art, js_key(member), sizeof *art);
        art->texels = read_digest(js_at(js_value(member), 0));
        art->mapping = read_digest(js_at(js_value(member), 1));
    }
    return content;
}
