#include "live2d/animation/animation.h"
#include "live2d/json/fields.h"
#include "live2d/json/syntax.h"
#include "util/error.h"

#include <string.h>

static const warning_kind UNREADABLE = {
    "display-names-unreadable", PEG_WARNING,
    "correct the cdi3.json or export it again; until then names are missing"};

static void name_controls(peg_model *model, json_fields *fields, json_object *root, const char *key,
                          const char *prefix) {
    json_object *list = fields_member(fields, root, key, json_type_array);
    for (size_t i = 0; i < fields_length(list); i++) {
        json_object *entry = fields_item(fields, list, i, json_type_object, key);
        const char *id = fields_text(fields, entry, "Id");
        const char *name = fields_text(fields, entry, "Name");
        if (!id || !name)
            continue;
        g_autofree char *control_id = g_strconcat(prefix, id, NULL);
        size_t control = peg_model_find_control(model, control_id);
        if (control != PEG_NONE && !model->controls[control].name)
            model->controls[control].name = arena_text(&model->memory, name);
    }
}

static void name_parts(peg_model *model) {
    for (size_t i = 0; i < model->info.object_count; i++) {
        peg_object *object = &model->objects[i];
        if (strcmp(object->kind, "part") != 0 && strcmp(object->kind, "offscreen") != 0)
            continue;
        g_autofree char *control_id = g_strconcat("part/", object->id, NULL);
        size_t control = peg_model_find_control(model, control_id);
        if (control != PEG_NONE)
            object->name = model->controls[control].name;
    }
}

bool animation_read_display_names(peg_model *model, const model3_file *file, peg_error *error) {
    peg_error failure;
    g_auto(peg_bytes) text = {0};
    bool is_read = peg_read_file(file->path, PEG_MAX_TEXT_BYTES, &text, &failure);
    if (!is_read && failure.code == PEG_ERROR_FORMAT)
        return FAIL(error, failure.code, "%s", failure.message);
    json_fields fields = {.path = file->path, .error = &failure};
    g_autoptr(json_object) root =
        is_read ? json_parse(&text, file->path, json_type_object, &failure) : NULL;
    if (root)
        syntax_check((const char *)text.data, file->path, &model->warnings);
    name_controls(model, &fields, root, "Parameters", "");
    name_controls(model, &fields, root, "Parts", "part/");
    name_parts(model);
    if (root && !fields.failed)
        return true;
    // The message starts with the absolute path, which a warning may not hold.
    g_autofree char *shown_path = peg_text_from_bytes(file->path);
    bool has_cause = g_str_has_prefix(failure.message, shown_path);
    warnings_add(&model->warnings, &UNREADABLE, "\"%s\"%s", file->written,
                 has_cause ? failure.message + strlen(shown_path) : " cannot be read");
    return true;
}
