#include "live2d/json/model3.h"

#include "files/reference.h"
#include "live2d/json/fields.h"
#include "live2d/json/syntax.h"
#include "util/error.h"

// Each reference can cost a search of its folder.
enum { MAX_REFERENCES = 10000 };

static const warning_kind MISSING_FILE = {"missing-file", PEG_SEVERE,
                                          "restore the file, or remove it from the model3.json"};
static const warning_kind MISSING_SOUND = {"missing-sound", PEG_WARNING,
                                           "restore the sound, or remove it from the model3.json"};

typedef struct reader {
    json_fields fields;
    const char *folder;
    arena *memory;
    warning_list *warnings;
    size_t reference_count;
} reader;

static void *allocate(reader *in, size_t count, size_t size) {
    void *block = arena_alloc(in->memory, count, size);
    if (!block && !in->fields.failed)
        error_set(in->fields.error, PEG_ERROR_MEMORY, "%s: not enough memory to read it",
                  in->fields.path);
    in->fields.failed |= !block;
    return block;
}

// `if_missing` may be NULL.
static model3_file find_file(reader *in, const char *written, const warning_kind *if_missing) {
    if (!written)
        return (model3_file){0};
    if (++in->reference_count > MAX_REFERENCES) {
        if (!in->fields.failed)
            error_set(in->fields.error, PEG_ERROR_LIMIT,
                      "%s: names more than the limit of %d files", in->fields.path, MAX_REFERENCES);
        in->fields.failed = true;
        return (model3_file){0};
    }
    g_autofree char *path = NULL;
    peg_error failure;
    bool found = reference_resolve(in->folder, written, in->warnings, &path, &failure);
    model3_file file = {arena_text(in->memory, written), arena_text(in->memory, path), NULL};
    peg_error *kept = found ? NULL : allocate(in, 1, sizeof *kept);
    if (kept) {
        *kept = failure;
        file.failure = kept;
        if (if_missing)
            warnings_add(in->warnings, if_missing, "\"%s\" %s", written,
                         failure.code == PEG_ERROR_MISSING ? "does not exist"
                                                           : "names no single file");
    }
    return file;
}

static model3_file read_file(reader *in, json_object *parent, const char *key,
                             const warning_kind *if_missing) {
    return find_file(in, fields_text(&in->fields, parent, key), if_missing);
}

static void read_textures(reader *in, json_object *references, model3 *settings) {
    json_object *list = fields_member(&in->fields, references, "Textures", json_type_array);
    settings->textures = allocate(in, fields_length(list), sizeof(model3_file));
    for (size_t i = 0; settings->textures && i < fields_length(list); i++) {
        // A blank entry keeps its place, since meshes refer to textures by number.
        json_object *entry = fields_item(&in->fields, list, i, json_type_string, "Textures");
        settings->textures[i] = find_file(in, json_object_get_string(entry), NULL);
        if (entry)
            settings->texture_count = i + 1;
    }
}

// An entry is an object with a "File", or just the path. Returns the object, if it is one.
static json_object *read_entry(reader *in, json_object *list, size_t index, const char *place,
                               model3_file *file) {
    bool is_path = json_object_is_type(json_object_array_get_idx(list, index), json_type_string);
    json_object *entry =
        fields_item(&in->fields, list, index, is_path ? json_type_string : json_type_object, place);
    *file = is_path ? find_file(in, json_object_get_string(entry), &MISSING_FILE)
                    : read_file(in, entry, "File", &MISSING_FILE);
    return is_path ? NULL : entry;
}

static void read_expressions(reader *in, json_object *references, model3 *settings) {
    json_object *list = fields_member(&in->fields, references, "Expressions", json_type_array);
    settings->expressions = allocate(in, fields_length(list), sizeof(model3_expression));
    for (size_t i = 0; settings->expressions && i < fields_length(list); i++) {
        model3_expression expression = {0};
        json_object *entry = read_entry(in, list, i, "Expressions", &expression.file);
        expression.name = arena_text(in->memory, fields_text(&in->fields, entry, "Name"));
        if (expression.file.written)
            settings->expressions[settings->expression_count++] = expression;
    }
}

static void read_motion_group(reader *in, const char *name, json_object *value, GArray *motions) {
    g_autofree char *text = peg_text_from_bytes(name);
    g_autofree char *place = g_strdup_printf("Motions.%s", text);
    json_object *list = fields_expect(&in->fields, value, json_type_array, place);
    const char *group = arena_text(in->memory, text);
    for (size_t i = 0; i < fields_length(list); i++) {
        model3_motion motion = {.group = group, .index = i};
        json_object *entry = read_entry(in, list, i, place, &motion.file);
        if (!motion.file.written)
            continue;
        motion.sound = read_file(in, entry, "Sound", &MISSING_SOUND);
        motion.fade_in = fields_number(&in->fields, entry, "FadeInTime", -1);
        motion.fade_out = fields_number(&in->fields, entry, "FadeOutTime", -1);
        g_array_append_val(motions, motion);
    }
}

static void read_motions(reader *in, json_object *references, model3 *settings) {
    g_autoptr(GArray) motions = g_array_new(FALSE, FALSE, sizeof(model3_motion));
    json_object *groups = references ? json_object_object_get(references, "Motions") : NULL;
    if (json_object_is_type(groups, json_type_array)) {
        read_motion_group(in, "", groups, motions);
    } else if (fields_expect(&in->fields, groups, json_type_object, "Motions")) {
        json_object_iter group;
        json_object_object_foreachC (groups, group)
            read_motion_group(in, group.key, group.val, motions);
    }
    settings->motions = allocate(in, motions->len, sizeof(model3_motion));
    for (guint i = 0; settings->motions && i < motions->len; i++)
        settings->motions[settings->motion_count++] = g_array_index(motions, model3_motion, i);
}

static void read_groups(reader *in, json_object *root, model3 *settings) {
    json_object *list = fields_member(&in->fields, root, "Groups", json_type_array);
    settings->groups = allocate(in, fields_length(list), sizeof(model3_group));
    for (size_t i = 0; settings->groups && i < fields_length(list); i++) {
        json_object *entry = fields_item(&in->fields, list, i, json_type_object, "Groups");
        json_object *ids = fields_member(&in->fields, entry, "Ids", json_type_array);
        model3_group group = {.name =
                                  arena_text(in->memory, fields_text(&in->fields, entry, "Name"))};
        if (!group.name)
            continue;
        group.ids = allocate(in, fields_length(ids), sizeof *group.ids);
        for (size_t k = 0; group.ids && k < fields_length(ids); k++) {
            json_object *id = fields_item(&in->fields, ids, k, json_type_string, "Ids");
            if (id)
                group.ids[group.id_count++] = arena_text(in->memory, json_object_get_string(id));
        }
        settings->groups[settings->group_count++] = group;
    }
}

static void read_hit_areas(reader *in, json_object *root, model3 *settings) {
    json_object *list = fields_member(&in->fields, root, "HitAreas", json_type_array);
    settings->hit_areas = allocate(in, fields_length(list), sizeof(model3_hit_area));
    for (size_t i = 0; settings->hit_areas && i < fields_length(list); i++) {
        json_object *entry = fields_item(&in->fields, list, i, json_type_object, "HitAreas");
        const char *id = fields_text(&in->fields, entry, "Id");
        const char *name = fields_text(&in->fields, entry, "Name");
        if (id)
            settings->hit_areas[settings->hit_area_count++] = (model3_hit_area){
                arena_text(in->memory, id), arena_text(in->memory, name ? name : "")};
    }
}

static void read_layout(reader *in, json_object *root, model3 *settings) {
    json_object *layout = fields_member(&in->fields, root, "Layout", json_type_object);
    if (!layout)
        return;
    json_object_iter member;
    json_object_object_foreachC (layout, member)
        fields_number(&in->fields, layout, member.key, 0);
    settings->layout = arena_text(in->memory, json_object_to_json_string(layout));
}

static bool fail_without_moc(const char *path, json_object *root, peg_error *error) {
    if (json_object_object_get(root, "model") && json_object_object_get(root, "textures"))
        return FAIL(error, PEG_ERROR_UNSUPPORTED,
                    "%s: is a Cubism 2 model; open its project in Cubism Editor 3 or later and "
                    "export a .moc3 with its .model3.json",
                    path);
    return FAIL(error, PEG_ERROR_FORMAT,
                "%s: FileReferences.Moc: names no moc3 file; add it, or name the model's own "
                ".model3.json",
                path);
}

bool model3_read(const char *path, arena *memory, warning_list *warnings, model3 *settings,
                 peg_error *error) {
    *settings = (model3){.path = arena_text(memory, path)};
    g_autoptr(json_object) root = syntax_read_file(path, warnings, error);
    if (!root)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    reader in = {.fields = {.path = path, .error = error},
                 .folder = folder,
                 .memory = memory,
                 .warnings = warnings};

    json_object *references = fields_member(&in.fields, root, "FileReferences", json_type_object);
    settings->moc = read_file(&in, references, "Moc", NULL);
    read_textures(&in, references, settings);
    settings->physics = read_file(&in, references, "Physics", &MISSING_FILE);
    settings->pose = read_file(&in, references, "Pose", &MISSING_FILE);
    settings->display_info = read_file(&in, references, "DisplayInfo", &MISSING_FILE);
    settings->user_data = read_file(&in, references, "UserData", &MISSING_FILE);
    settings->motion_sync = read_file(&in, references, "MotionSync", &MISSING_FILE);
    read_expressions(&in, references, settings);
    read_motions(&in, references, settings);
    read_groups(&in, root, settings);
    read_hit_areas(&in, root, settings);
    read_layout(&in, root, settings);
    if (in.fields.failed)
        return false;
    return settings->moc.written || fail_without_moc(path, root, error);
}

static void list_file(const model3_file *file, GPtrArray *paths) {
    if (file->path)
        g_ptr_array_add(paths, g_strdup(file->path));
}

void model3_list_files(const model3 *settings, GPtrArray *paths) {
    const model3_file *single[] = {&settings->moc,       &settings->physics,
                                   &settings->pose,      &settings->display_info,
                                   &settings->user_data, &settings->motion_sync};
    for (size_t i = 0; i < G_N_ELEMENTS(single); i++)
        list_file(single[i], paths);
    for (size_t i = 0; i < settings->texture_count; i++)
        list_file(&settings->textures[i], paths);
    for (size_t i = 0; i < settings->expression_count; i++)
        list_file(&settings->expressions[i].file, paths);
    for (size_t i = 0; i < settings->motion_count; i++) {
        list_file(&settings->motions[i].file, paths);
        list_file(&settings->motions[i].sound, paths);
    }
}
