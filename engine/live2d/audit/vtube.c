// VTube Studio's settings: the .vtube.json that it keeps beside a model3.json.
#include "files/names.h"
#include "live2d/audit/audit.h"

#include <string.h>

enum { MAX_DEPTH = 4, MAX_ENTRIES = 20000 };

static const warning_kind UNREADABLE = {"vtube-unreadable", PEG_WARNING,
                                        "correct the file, or let VTube Studio write it again"};
static const warning_kind UNKNOWN_PARAMETER = {
    "vtube-unknown-parameter", PEG_WARNING,
    "choose another output in VTube Studio's model settings, or delete the mapping"};
static const warning_kind DEAD_MAPPING = {"vtube-dead-mapping", PEG_NOTE,
                                          "choose an output that moves something in VTube Studio's "
                                          "model settings, or delete the mapping"};
static const warning_kind MISSING_FILE = {
    "vtube-missing-file", PEG_WARNING,
    "put the file into the model's folder, or choose another in VTube Studio"};

typedef struct vtube_reader {
    auditor *owner;
    json_fields fields;
    const char *name;
    GHashTable *files; // the folded name of each file in and below the model's folder
} vtube_reader;

// VTube Studio runs where letter case does not matter, and finds a file by its name alone.
static char *folded_name(const char *reference) {
    g_autofree char *path = g_strdelimit(g_strdup(reference), "\\", '/');
    g_autofree char *name = g_path_get_basename(path);
    return name_fold(name);
}

static void list_files(const char *folder, int depth, size_t *entry_count, GHashTable *files) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name;
         entries && *entry_count < MAX_ENTRIES && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        ++*entry_count;
        g_hash_table_add(files, name_fold(name));
        if (depth < MAX_DEPTH && name[0] != '.')
            list_files(path, depth + 1, entry_count, files);
    }
}

static const char *text_of(vtube_reader *reader, json_object *owner, const char *key) {
    const char *text = fields_text(&reader->fields, owner, key);
    return text ? text : "";
}

static void audit_mappings(vtube_reader *reader, json_object *root) {
    const auditor *self = reader->owner;
    json_object *list = fields_member(&reader->fields, root, "ParameterSettings", json_type_array);
    for (size_t i = 0; i < fields_length(list); i++) {
        json_object *entry =
            fields_item(&reader->fields, list, i, json_type_object, "ParameterSettings");
        const char *title = text_of(reader, entry, "Name");
        const char *output = text_of(reader, entry, "OutputLive2D");
        size_t parameter = audit_find_parameter(self, output);
        if (!*output)
            warnings_add(self->warnings, &DEAD_MAPPING, "%s: the mapping \"%s\" has no output",
                         reader->name, title);
        else if (parameter == PEG_NONE)
            warnings_add(self->warnings, &UNKNOWN_PARAMETER,
                         "%s: the mapping \"%s\" drives %s, which the model lacks", reader->name,
                         title, output);
        else if (!self->has_effect[parameter])
            warnings_add(self->warnings, &DEAD_MAPPING,
                         "%s: the mapping \"%s\" drives %s, which moves nothing", reader->name,
                         title, output);
    }
}

static void audit_file(const vtube_reader *reader, const char *user, const char *file) {
    g_autofree char *name = folded_name(file);
    if (!*file)
        warnings_add(reader->owner->warnings, &MISSING_FILE, "%s: %s names no file", reader->name,
                     user);
    else if (reader->files && !g_hash_table_contains(reader->files, name))
        warnings_add(reader->owner->warnings, &MISSING_FILE,
                     "%s: %s plays \"%s\", which does not exist", reader->name, user, file);
}

static void audit_hotkeys(vtube_reader *reader, json_object *root) {
    static const char *const PLAYING[] = {"ToggleExpression", "TriggerAnimation",
                                          "ChangeIdleAnimation", NULL};
    json_object *list = fields_member(&reader->fields, root, "Hotkeys", json_type_array);
    for (size_t i = 0; i < fields_length(list); i++) {
        json_object *entry = fields_item(&reader->fields, list, i, json_type_object, "Hotkeys");
        const char *action = text_of(reader, entry, "Action");
        const char *file = text_of(reader, entry, "File");
        g_autofree char *user =
            g_strdup_printf("hotkey %zu, \"%s\",", i + 1, text_of(reader, entry, "Name"));
        // Without a file, that action may be meant to stop the idle motion.
        if (g_strv_contains(PLAYING, action) && (*file || !g_str_equal(action, PLAYING[2])))
            audit_file(reader, user, file);
    }
}

static void audit_idle(vtube_reader *reader, json_object *references) {
    static const char *const KEYS[] = {"IdleAnimation", "IdleAnimationWhenTrackingLost"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        const char *file = text_of(reader, references, KEYS[i]);
        if (*file)
            audit_file(reader, KEYS[i], file);
        if (*file && !reader->owner->vtube_idle)
            reader->owner->vtube_idle = folded_name(file);
    }
}

static void audit_settings(auditor *self, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    peg_error error;
    vtube_reader reader = {self, {.path = path, .error = &error}, name, NULL};
    g_autoptr(json_object) root = json_read_file(path, json_type_object, &error);
    json_object *references =
        fields_member(&reader.fields, root, "FileReferences", json_type_object);
    g_autofree char *own = folded_name(self->puppet->settings.path);
    g_autofree char *named = folded_name(text_of(&reader, references, "Model"));
    g_autofree char *stem = name_fold(name);
    stem[strlen(stem) - strlen("vtube.json")] = '\0';
    if (fields_text(&reader.fields, references, "Model") ? !g_str_equal(own, named)
                                                         : !g_str_has_prefix(own, stem))
        return;
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t entry_count = 0;
    list_files(folder, 0, &entry_count, files);
    reader.files = entry_count < MAX_ENTRIES ? files : NULL;
    audit_mappings(&reader, root);
    audit_hotkeys(&reader, root);
    audit_idle(&reader, references);
    if (root && !reader.fields.failed)
        return;
    const char *cause = strstr(error.message, ".json: ");
    warnings_add(self->warnings, &UNREADABLE, "%s: %s", name,
                 cause ? cause + strlen(".json: ") : "cannot be read");
}

static GPtrArray *settings_names_in(const char *folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (name[0] != '.' && name_ends_with(name, ".vtube.json"))
            g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, name_compare_items);
    return names;
}

// Most models have none, and are spared the search of a folder that may hold thousands.
void audit_list_vtube_files(const char *model_path, GPtrArray *paths) {
    g_autoptr(GString) own = g_string_new(model_path);
    if (name_ends_with(model_path, ".model3.json"))
        g_string_truncate(own, own->len - strlen(".model3.json"));
    if (!g_file_test(g_string_append(own, ".vtube.json")->str, G_FILE_TEST_EXISTS))
        return;
    g_autofree char *folder = g_path_get_dirname(model_path);
    g_autoptr(GPtrArray) names = settings_names_in(folder);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
}

void audit_vtube(auditor *self) {
    g_autofree char *folder = g_path_get_dirname(self->puppet->settings.path);
    g_autoptr(GPtrArray) names = settings_names_in(folder);
    for (guint i = 0; i < names->len; i++)
        audit_settings(self, folder, names->pdata[i]);
}
