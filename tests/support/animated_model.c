#include "support/animated_model.h"

#include "support/live2d_corpus.h"
#include "support/moc_writer.h"

void write_json(const char *folder, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *given = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = given; *at; at++) {
        if (*at == ']' || *at == '}')
            g_string_append_c(text, '\n');
        g_string_append_c(text, *at);
    }
    write_text(path_in(folder, "%s", name), text->str);
}

static void write_texture(const char *path) {
    peg_image image;
    peg_bytes file;
    assert_true(peg_image_create(1, 1, &image, NULL));
    assert_true(peg_image_encode_png(&image, &file, NULL));
    write_bytes(path, file.data, file.size);
    peg_bytes_free(&file);
    peg_image_free(&image);
}

const char *animated_model_write(const char *folder, const char *name, const char *references) {
    static const char *const parameters[] = {"A", "B", "Eye", "Eye2", "Mouth"};
    static const char *const parts[] = {"Left", "Right", "Linked"};
    g_autoptr(moc_rig) rig = moc_rig_new(3);
    for (size_t i = 0; i < G_N_ELEMENTS(parameters); i++)
        moc_add_parameter(rig, &(moc_parameter){parameters[i], -10, 10, .rest = 0});
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        moc_add_part(rig, &(moc_part){.id = parts[i]});
    moc_add_mesh(rig, &(moc_mesh){.id = "Mesh"});
    moc_rig_save(rig, path_in(folder, "rig.moc3"));
    write_texture(path_in(folder, "texture.png"));
    g_autofree char *file = g_strconcat(name, ".model3.json", NULL);
    write_json(
        folder, file,
        "{'FileReferences': {'Moc': 'rig.moc3', 'Textures': ['texture.png']%s%s}, 'Groups': ["
        " {'Name': 'EyeBlink', 'Ids': ['Eye', 'Eye2']}, {'Name': 'LipSync', 'Ids': ['Mouth']}]}",
        *references ? ", " : "", references);
    return path_in(folder, "%s", file);
}

peg_model *animated_model_load(const char *folder, const char *references) {
    return live2d_load(animated_model_write(folder, "model", references));
}

size_t clip_named(const peg_model *model, const char *id) {
    for (size_t i = 0; i < peg_model_get_info(model)->clip_count; i++) {
        if (strcmp(peg_model_clip(model, i)->id, id) == 0)
            return i;
    }
    fail_msg("there is no clip %s", id);
    return PEG_NONE;
}

peg_trace *play_with(const peg_model *model, const peg_play_options *options) {
    peg_error error;
    peg_trace *trace = peg_model_play(model, options, &error);
    assert_ok(trace, error);
    return trace;
}

peg_trace *play_clip(const peg_model *model, const char *id) {
    peg_cue cue = {.clip = clip_named(model, id)};
    return play_with(model, &(peg_play_options){.cues = &cue, .cue_count = 1});
}

peg_error play_failure(const peg_model *model, const char *id) {
    peg_cue cue = {.clip = clip_named(model, id)};
    peg_error error;
    assert_null(peg_model_play(model, &(peg_play_options){.cues = &cue, .cue_count = 1}, &error));
    return error;
}

float trace_value(const peg_trace *trace, size_t frame, const char *control) {
    assert_true(frame < trace->frame_count);
    for (size_t i = 0; i < trace->channel_count; i++) {
        if (strcmp(trace->channel_ids[i], control) == 0)
            return trace->values[frame * trace->channel_count + i];
    }
    fail_msg("there is no channel %s", control);
    return 0;
}

const peg_warning *trace_find_warning(const peg_trace *trace, const char *id) {
    for (size_t i = 0; i < trace->warning_count; i++) {
        if (strcmp(peg_trace_warning(trace, i)->id, id) == 0)
            return peg_trace_warning(trace, i);
    }
    return NULL;
}
