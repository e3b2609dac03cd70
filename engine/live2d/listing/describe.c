// A model as JSON: what an application binds to, and what is worth inspecting.
#include "live2d/puppet.h"

#include <string.h>

static const char *const COLOUR_NAMES[COLOUR_MODE_COUNT] = {
    "normal",   "classic add", "classic multiply", "add",          "add glow", "darken",
    "multiply", "colour burn", "linear burn",      "lighten",      "screen",   "colour dodge",
    "overlay",  "soft light",  "hard light",       "linear light", "hue",      "colour"};
static const char *const ALPHA_NAMES[ALPHA_MODE_COUNT] = {"over", "atop", "out", "conjoint over",
                                                          "disjoint over"};

// With the fewest digits that give the same float back.
static json_object *new_float(float value) {
    static const char *const FORMATS[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_ascii_formatd(text, sizeof text, FORMATS[i], value + 0);
        if ((float)g_ascii_strtod(text, NULL) == value)
            break;
    }
    return json_object_new_double_s(value, text);
}

static json_object *put(json_object *parent, const char *key, json_object *value) {
    json_object_object_add(parent, key, value);
    return value;
}

static void put_text(json_object *parent, const char *key, const char *text) {
    put(parent, key, text ? json_object_new_string(text) : NULL);
}

static void put_count(json_object *parent, const char *key, size_t count) {
    put(parent, key, json_object_new_int64((int64_t)count));
}

static void put_flag(json_object *parent, const char *key, bool flag) {
    put(parent, key, json_object_new_boolean(flag));
}

static json_object *put_object(json_object *parent, const char *key) {
    return put(parent, key, json_object_new_object());
}

// The array under `key`, made on first use.
static json_object *list_at(json_object *parent, const char *key) {
    json_object *list = json_object_object_get(parent, key);
    return list ? list : put(parent, key, json_object_new_array());
}

static void append_text(json_object *list, const char *text) {
    json_object_array_add(list, json_object_new_string(text));
}

static json_object *append_row(json_object *list, const char *id) {
    json_object *row = json_object_new_object();
    json_object_array_add(list, row);
    put_text(row, "id", id);
    return row;
}

static const char *id_of(const live2d_rig *rig, uint32_t object) {
    return object == RIG_NONE ? NULL : rig->objects[object].id;
}

static void put_range(json_object *row, const rig_parameter *parameter) {
    put(row, "minimum", new_float(parameter->minimum));
    put(row, "maximum", new_float(parameter->maximum));
    put(row, "default", new_float(parameter->initial));
    put_flag(row, "repeats", parameter->repeats);
}

static void put_canvas(json_object *parent, const moc3_canvas *canvas, const char *width,
                       const char *height) {
    put(parent, width, new_float(canvas->width));
    put(parent, height, new_float(canvas->height));
    put(parent, "origin_x", new_float(canvas->origin_x));
    put(parent, "origin_y", new_float(canvas->origin_y));
    put(parent, "pixels_per_unit", new_float(canvas->pixels_per_unit));
}

// A reference in the one spelling that all of its forgiven ones share.
static void put_reference(json_object *parent, const char *key, const model3 *settings,
                          const model3_file *file) {
    g_autofree char *folder = g_path_get_dirname(settings->path);
    size_t length = strlen(folder);
    bool is_below =
        !file->failure && g_str_has_prefix(file->path, folder) && file->path[length] == '/';
    g_autofree char *text = peg_text_from_bytes(is_below ? file->path + length + 1 : file->written);
    g_autofree char *composed =
        g_utf8_normalize(g_strdelimit(text, "\\", '/'), -1, G_NORMALIZE_NFC);
    put_text(parent, key, composed);
}

static void describe_bindings(json_object *root, const live2d_model *puppet) {
    const model3 *settings = &puppet->settings;
    json_object *section = put_object(root, "groups");
    for (size_t i = 0; i < settings->group_count; i++) {
        json_object *ids = list_at(section, settings->groups[i].name);
        for (size_t k = 0; k < settings->groups[i].id_count; k++)
            append_text(ids, settings->groups[i].ids[k]);
    }
    section = put_object(root, "hit_areas");
    for (size_t i = 0; i < settings->hit_area_count; i++)
        append_text(list_at(section, settings->hit_areas[i].id), settings->hit_areas[i].name);
    section = put_object(root, "user_data");
    for (size_t i = 0; i < puppet->user_data_count; i++)
        append_text(list_at(section, puppet->user_data[i].id), puppet->user_data[i].value);
    put(root, "layout",
        settings->layout ? json_tokener_parse(settings->layout) : json_object_new_object());
}

static void describe_clip_names(json_object *root, const model3 *settings) {
    json_object *section = put_object(root, "expressions");
    for (size_t i = 0; i < settings->expression_count; i++) {
        const model3_expression *expression = &settings->expressions[i];
        if (expression->name && !json_object_object_get(section, expression->name))
            put_reference(section, expression->name, settings, &expression->file);
    }
    section = put_object(root, "motions");
    json_object *sounds = put_object(root, "sounds");
    for (size_t i = 0; i < settings->motion_count; i++) {
        const model3_motion *motion = &settings->motions[i];
        g_autofree char *alias = g_strdup_printf("%s/%zu", motion->group, motion->index);
        put_reference(section, alias, settings, &motion->file);
        if (motion->sound.written)
            put_reference(sounds, alias, settings, &motion->sound);
    }
}

// Links and the fade show only while a group switches, which no motion need make it do.
static void describe_pose_groups(json_object *section, const pose3 *alternatives) {
    for (size_t i = 0; i < alternatives->group_count; i++) {
        const pose3_group *group = &alternatives->groups[i];
        json_object *row = put_object(section, group->members[0].part.id);
        put(row, "fade", new_float(alternatives->fade_seconds));
        json_object *links = put_object(row, "links");
        for (size_t k = 0; k < group->member_count; k++) {
            const pose3_member *member = &group->members[k];
            append_text(list_at(row, "parts"), member->part.id);
            for (size_t n = 0; n < member->link_count; n++)
                append_text(list_at(links, member->part.id), member->links[n].id);
        }
    }
}

static void describe_interface(json_object *root, const peg_model *model) {
    const live2d_model *puppet = live2d_of(model);
    const live2d_rig *rig = &puppet->rig;
    put_canvas(put_object(root, "canvas"), &rig->canvas, "width", "height");
    json_object *section = put_object(root, "parameters");
    for (uint32_t i = 0; i < rig->parameter_count; i++)
        put_range(put_object(section, rig->parameters[i].id), &rig->parameters[i]);
    section = put_object(root, "parts");
    for (uint32_t i = 0; i < rig->parts.end; i++) {
        json_object *part = put_object(section, rig->objects[i].id);
        put_text(part, "parent", id_of(rig, rig->objects[i].part));
        put(part, "opacity", new_float(model->controls[rig->parameter_count + i].rest));
    }
    section = put_object(root, "drawables");
    for (uint32_t i = 0; i < rig->drawable_count; i++)
        put_text(section, model->drawables[i].id, model->objects[model->drawables[i].object].kind);
    describe_pose_groups(put_object(root, "pose_groups"), &puppet->alternatives);
    describe_bindings(root, puppet);
    describe_clip_names(root, &puppet->settings);
}

static void describe_drawable(json_object *row, const live2d_rig *rig, const rig_object *object) {
    const rig_drawable *drawable = &rig->drawables[object->drawable];
    if (object->kind == RIG_MESH) {
        put_count(row, "vertices", object->point_count);
        put_count(row, "triangles", drawable->index_count / 3);
        put_count(row, "texture", drawable->texture);
        put_flag(row, "double_sided", drawable->double_sided);
    }
    put_text(row, "blend", COLOUR_NAMES[drawable->colour]);
    if (rig->version >= 6)
        put_text(row, "alpha_blend", ALPHA_NAMES[drawable->alpha]);
    put_count(row, "masks",
              drawable->mask_set == RIG_NONE ? 0 : rig->mask_sets[drawable->mask_set].count);
    put_flag(row, "mask_inverted", drawable->mask_inverted);
}

static void describe_object(json_object *root, const peg_model *model, uint32_t index) {
    static const char *const LISTS[] = {"parts",  "deformers", "deformers",
                                        "meshes", "glues",     "offscreens"};
    const live2d_rig *rig = &live2d_of(model)->rig;
    const rig_object *object = &rig->objects[index];
    json_object *row = append_row(list_at(root, LISTS[object->kind]), object->id);
    if (object->kind == RIG_PART) {
        put_text(row, "name", model->objects[index].name);
        put_text(row, "parent", id_of(rig, object->part));
        put(row, "opacity", new_float(model->controls[rig->parameter_count + index].rest));
    } else if (object->kind == RIG_GLUE) {
        put_text(row, "mesh_a", id_of(rig, object->glue.meshes[0]));
        put_text(row, "mesh_b", id_of(rig, object->glue.meshes[1]));
        put_count(row, "pairs", object->glue.pair_count);
    } else if (object->kind != RIG_OFFSCREEN) {
        put_text(row, "parent", id_of(rig, object->deformer));
        put_text(row, "part", id_of(rig, object->part));
    }
    if (object->kind == RIG_MESH || object->kind == RIG_OFFSCREEN) {
        describe_drawable(row, rig, object);
    } else if (object->kind == RIG_WARP || object->kind == RIG_ROTATION) {
        put_text(row, "kind", rig_kind_name(object->kind));
        put_count(row, "grid_points", object->point_count);
    }
    put_count(row, "keyforms", object->keyform_count);
    put_count(row, "blend_shapes", object->shape_count);
}

static void describe_clips(json_object *root, const peg_model *model) {
    for (size_t i = 0; i < model->info.clip_count; i++) {
        const peg_clip *clip = &model->clips[i];
        const clip_listing *listing = &live2d_of(model)->clip_listings[i];
        if (clip->kind == PEG_CLIP_PHYSICS)
            continue;
        bool is_motion = clip->kind == PEG_CLIP_MOTION;
        json_object *row =
            append_row(list_at(root, is_motion ? "motions" : "expressions"), clip->id);
        put_text(row, "listed_as", clip->alias);
        put_text(row, "file", listing->file);
        if (is_motion)
            put_text(row, "sound", listing->sound);
    }
}

static void describe_contents(json_object *root, const peg_model *model) {
    const live2d_rig *rig = &live2d_of(model)->rig;
    const model3 *settings = &live2d_of(model)->settings;
    size_t triangles = 0;
    for (uint32_t i = 0; i < rig->drawable_count; i++)
        triangles += rig->drawables[i].index_count / 3;
    put_count(root, "moc_version", (size_t)rig->version);
    put_text(root, "byte_order", rig->big_endian ? "big-endian" : "little-endian");
    put_canvas(root, &rig->canvas, "canvas_width", "canvas_height");
    put_count(root, "vertices", rig->vertex_count);
    put_count(root, "triangles", triangles);
    put_count(root, "grid_points", rig->grid_point_count);
    put_count(root, "keyforms", rig->keyform_count);
    put_count(root, "mask_groups", rig->mask_set_count);

    for (uint32_t i = 0; i < rig->parameter_count; i++) {
        json_object *row = append_row(list_at(root, "parameters"), model->controls[i].id);
        put_text(row, "name", model->controls[i].name);
        put_range(row, &rig->parameters[i]);
        put_flag(row, "blend_shape", rig->parameters[i].is_blend_shape);
        put_count(row, "keys", model->controls[i].key_count);
    }
    for (uint32_t i = 0; i < rig->object_count; i++)
        describe_object(root, model, i);
    for (size_t i = 0; i < model->info.texture_count; i++) {
        const peg_texture_info *info = peg_model_texture(model, i);
        json_object *row = append_row(list_at(root, "textures"), info->id);
        put_count(row, "width", (size_t)info->width);
        put_count(row, "height", (size_t)info->height);
        put_flag(row, "used", info->used);
    }
    for (size_t i = 0; i < settings->hit_area_count; i++)
        put_text(append_row(list_at(root, "hit_areas"), settings->hit_areas[i].id), "name",
                 settings->hit_areas[i].name);
    describe_clips(root, model);
}

json_object *live2d_describe(const peg_model *model, peg_description what) {
    json_object *root = json_object_new_object();
    (what == PEG_DESCRIBE_INTERFACE ? describe_interface : describe_contents)(root, model);
    return root;
}
