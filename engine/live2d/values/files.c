#include "live2d/values/values.h"

#include <string.h>

// From the model's folder, in NFC, so that it is the same wherever the files were unpacked.
static char *id_of(const model3 *settings, const char *path) {
    g_autofree char *folder = g_path_get_dirname(settings->path);
    g_autoptr(GString) id = g_string_new(NULL);
    while (!g_str_equal(folder, "/") &&
           !(g_str_has_prefix(path, folder) && path[strlen(folder)] == '/')) {
        char *above = g_path_get_dirname(folder);
        g_free(folder);
        folder = above;
        g_string_append(id, "../");
    }
    g_string_append(id, path + strlen(folder) + (g_str_equal(folder, "/") ? 0 : 1));
    g_autofree char *text = peg_text_from_bytes(id->str);
    return g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
}

static file_slot *add_path(peg_model *model, const char *path, const char *format,
                           bool is_missing) {
    g_autofree char *id = id_of(&live2d_of(model)->settings, path);
    return model_add_file(model, id, format, &(file_span){.path = path}, is_missing);
}

static file_slot *add_named(peg_model *model, const model3_file *file, const char *format) {
    if (!file->path)
        return NULL;
    live2d_model *puppet = model->rig;
    file_slot *slot = add_path(model, file->path, format, file->failure != NULL);
    g_hash_table_insert(puppet->file_ids, (char *)file->written, (char *)slot->info.id);
    return slot;
}

static void add_clips(peg_model *model) {
    static const char *const FORMATS[] = {[PEG_CLIP_MOTION] = "motion3",
                                          [PEG_CLIP_EXPRESSION] = "exp3",
                                          [PEG_CLIP_PHYSICS] = "physics3"};
    const live2d_model *puppet = live2d_of(model);
    for (size_t i = 0; i < model->info.clip_count; i++) {
        const peg_clip *clip = &model->clips[i];
        file_slot *slot = add_path(model, clip->path, FORMATS[clip->kind],
                                   puppet->clip_listings[i].failure != NULL);
        if (slot->info.clip == PEG_NONE && g_str_equal(slot->info.format, FORMATS[clip->kind]))
            slot->info.clip = i;
    }
}

void live2d_list_files(peg_model *model) {
    live2d_model *puppet = model->rig;
    const model3 *settings = &puppet->settings;
    puppet->file_ids = g_hash_table_new(g_str_hash, g_str_equal);
    if (!settings->path) {
        model_add_file(model, "", "moc3", &(file_span){.path = model->info.rig_path}, false);
        return;
    }
    model_add_file(model, "", "model3", &(file_span){.path = settings->path}, false);
    add_named(model, &settings->moc, "moc3");
    for (size_t i = 0; i < settings->texture_count; i++) {
        file_slot *slot = add_named(model, &settings->textures[i], TEXTURE_FORMAT);
        if (slot && (slot->info.texture == PEG_NONE || peg_model_texture(model, i)->used))
            slot->info.texture = i;
    }
    add_named(model, &settings->physics, "physics3");
    add_named(model, &settings->pose, "pose3");
    add_named(model, &settings->display_info, "cdi3");
    add_named(model, &settings->user_data, "userdata3");
    add_named(model, &settings->motion_sync, "motionsync3");
    add_clips(model);
    for (size_t i = 0; i < settings->expression_count; i++)
        add_named(model, &settings->expressions[i].file, "exp3");
    for (size_t i = 0; i < settings->motion_count; i++) {
        add_named(model, &settings->motions[i].file, "motion3");
        add_named(model, &settings->motions[i].sound, "sound");
    }
}

bool live2d_read_values(const peg_model *model, const file_slot *file, peg_values *values,
                        peg_error *error) {
    const char *format = file->info.format;
    if (g_str_equal(format, "sound"))
        return values_add_bytes(values, error);
    if (g_str_equal(format, "moc3"))
        rig_add_values(model, values);
    else if (!g_str_equal(format, TEXTURE_FORMAT))
        return json_add_values(model, file, values, error);
    return true;
}
