#include "model/model.h"

#include "util/error.h"

#include <stdatomic.h>

static void free_texture_slot(void *item) {
    texture_slot *slot = item;
    g_mutex_clear(&slot->lock);
    if (slot->image)
        texture_free(slot->image);
    g_free(slot->failure);
    g_free(slot);
}

peg_model *model_create(const model_family *family, const char *path, game_roots *roots,
                        peg_simd simd, peg_error *error) {
    static atomic_uint_fast64_t last_serial;
    peg_model *model = g_new0(peg_model, 1);
    model->family = family;
    model->serial = ++last_serial;
    model->simd = simd;
    model->textures = g_ptr_array_new_with_free_func(free_texture_slot);
    model->files = g_ptr_array_new_with_free_func(g_free);
    model->file_index = g_hash_table_new(g_str_hash, g_str_equal);
    model->control_index = g_hash_table_new(g_str_hash, g_str_equal);
    if (!family->load(model, path, roots, error)) {
        peg_model_free(model);
        return NULL;
    }
    model->info.texture_count = model->textures->len;
    model->info.warning_count = warnings_count(&model->warnings);
    model->info.rig_bytes = model->memory.bytes;
    for (size_t i = 0; i < model->info.control_count; i++)
        g_hash_table_insert(model->control_index, (char *)model->controls[i].id,
                            GSIZE_TO_POINTER(i + 1));
    return model;
}

void peg_model_free(peg_model *model) {
    if (!model)
        return;
    model->family->unload(model);
    g_hash_table_unref(model->control_index);
    g_ptr_array_unref(model->textures);
    g_hash_table_unref(model->file_index);
    g_ptr_array_unref(model->files);
    warnings_clear(&model->warnings);
    arena_clear(&model->memory);
    g_free(model);
}

const char *model_unique_id(peg_model *model, GHashTable *taken, const char *raw) {
    g_autofree char *text = peg_text_from_bytes(raw);
    const char *id = arena_text(&model->memory, text);
    // Each id remembers its last suffix, so that many repeats stay cheap.
    size_t suffix = GPOINTER_TO_SIZE(g_hash_table_lookup(taken, id));
    if (suffix > 0) {
        const char *first = id;
        do
            id = arena_printf(&model->memory, "%s#%zu", text, ++suffix);
        while (g_hash_table_contains(taken, id));
        g_hash_table_insert(taken, (char *)first, GSIZE_TO_POINTER(suffix));
    }
    g_hash_table_insert(taken, (char *)id, GSIZE_TO_POINTER(1));
    return id;
}

const peg_model_info *peg_model_get_info(const peg_model *model) {
    return &model->info;
}

const peg_control *peg_model_control(const peg_model *model, size_t index) {
    return index < model->info.control_count ? &model->controls[index] : NULL;
}

const peg_object *peg_model_object(const peg_model *model, size_t index) {
    return index < model->info.object_count ? &model->objects[index] : NULL;
}

const peg_drawable *peg_model_drawable(const peg_model *model, size_t index) {
    return index < model->info.drawable_count ? &model->drawables[index] : NULL;
}

const peg_clip *peg_model_clip(const peg_model *model, size_t index) {
    return index < model->info.clip_count ? &model->clips[index] : NULL;
}

const peg_occurrence *peg_model_occurrence(const peg_model *model, size_t index) {
    return warnings_occurrence(&model->warnings, index);
}

const peg_warning *peg_model_warning(const peg_model *model, size_t index) {
    return warnings_at(&model->warnings, index);
}

size_t peg_model_find_control(const peg_model *model, const char *id) {
    size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(model->control_index, id));
    return position > 0 ? position - 1 : PEG_NONE;
}

size_t peg_model_find_role(const peg_model *model, peg_control_role role) {
    for (size_t i = 0; i < model->info.control_count; i++) {
        if (model->controls[i].role == role)
            return i;
    }
    return PEG_NONE;
}

void peg_model_mark_keyforms(const peg_model *model, const float *pose, bool *used) {
    model->family->mark_keyforms(model, pose, used);
}

void peg_model_mark_reach(const peg_model *model, size_t object, bool *reached) {
    if (object < model->info.object_count)
        model->family->mark_reach(model, object, reached);
}

void peg_model_mark_vertices(const peg_model *model, size_t object, bool *carried) {
    if (object < model->info.object_count)
        model->family->mark_vertices(model, object, carried);
}

char *peg_model_describe(const peg_model *model, peg_description what) {
    g_autoptr(json_object) description = model->family->describe(model, what);
    return g_strdup(json_object_to_json_string_ext(description, JSON_C_TO_STRING_NOSLASHESCAPE));
}
