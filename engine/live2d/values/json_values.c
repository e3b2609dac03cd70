// The values of Cubism's JSON files. One walk takes every member, known or not, so none can be
// missed. The tables only say which lists hold records, and which texts name something else.
#include "live2d/values/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct json_format {
    const char *name;
    peg_concern concern; // of its records
    const char *id_kind; // what an Id names, unless a Target beside it says otherwise
} json_format;

static const json_format FORMATS[] = {{"model3", PEG_CONCERN_INTERFACE, "parameter"},
                                      {"motion3", PEG_CONCERN_ANIMATION, "parameter"},
                                      {"exp3", PEG_CONCERN_ANIMATION, "parameter"},
                                      {"physics3", PEG_CONCERN_ANIMATION, "parameter"},
                                      {"pose3", PEG_CONCERN_INTERFACE, "part"},
                                      {"userdata3", PEG_CONCERN_INTERFACE, "mesh"},
                                      {"cdi3", PEG_CONCERN_DATA, "parameter"},
                                      {"motionsync3", PEG_CONCERN_DATA, "parameter"}};

// A list whose entries are records.
typedef struct list_rule {
    const char *format, *path; // a glob
    const char *kind;
    const char *id_key;  // NULL: an entry goes by the list's key and its number
    const char *subject; // the kind of record that its id names; NULL if the id is its own
} list_rule;

static const list_rule LISTS[] = {
    {"model3", "FileReferences.Expressions", "expression-name", "Name", NULL},
    {"model3", "FileReferences.Motions.*", "motion-entry", NULL, NULL},
    {"model3", "Groups", "group", "Name", NULL},
    {"model3", "HitAreas", "hit-area", "Id", "mesh"},
    {"motion3", "Curves", "curve", "Id", "parameter"},
    {"exp3", "Parameters", "expression-value", "Id", "parameter"},
    {"physics3", "PhysicsSettings", "physics", "Id", NULL},
    {"physics3", "Meta.PhysicsDictionary", "physics-name", "Id", "physics"},
    {"pose3", "Groups", "pose-group", "Id", "part"},
    {"userdata3", "UserData", "user-data", "Id", "mesh"},
    {"cdi3", "Parameters", "parameter-name", "Id", "parameter"},
    {"cdi3", "Parts", "part-name", "Id", "part"},
    {"cdi3", "ParameterGroups", "parameter-group", "Id", NULL}};

static const char *const ID_KEYS[] = {"Id", "Ids", "Link", "CombinedParameters", NULL};
static const char *const FILE_KEYS[] = {"Moc",      "Textures",   "Physics", "Pose",  "DisplayInfo",
                                        "UserData", "MotionSync", "File",    "Sound", NULL};
// Outside the records, a player reads only these.
static const char *const PLAYED_PATHS[] = {"Meta.Duration",
                                           "Meta.Fps",
                                           "Meta.FadeInTime",
                                           "Meta.FadeOutTime",
                                           "FadeInTime",
                                           "FadeOutTime",
                                           "Meta.AreBeziersRestricted",
                                           "UserData",
                                           NULL};

typedef struct walk {
    const peg_model *model;
    const json_format *format;
    peg_values *values;
} walk;

static const char *text_at(json_object *owner, const char *key) {
    json_object *value = NULL;
    return json_object_object_get_ex(owner, key, &value) &&
                   json_object_is_type(value, json_type_string)
               ? json_object_get_string(value)
               : NULL;
}

// A part's switch is a parameter of the part's id, which the rig need not have.
static const char *kind_of_id(const walk *in, json_object *owner, const char *id,
                              const char *usual) {
    const char *target = text_at(owner, "Target");
    if (g_strcmp0(target, "PartOpacity") == 0 || g_strcmp0(target, "Part") == 0)
        return "part";
    g_autofree char *part = g_strconcat("part/", id, NULL);
    bool is_part = g_str_equal(usual, "parameter") &&
                   peg_model_find_control(in->model, id) == PEG_NONE &&
                   peg_model_find_control(in->model, part) != PEG_NONE;
    return is_part ? "part" : usual;
}

static int compare_keys(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// The official player applies Layout's members in turn, so there alone their order is a value.
static GPtrArray *keys_of(json_object *object, const char *own_key) {
    GPtrArray *keys = g_ptr_array_new();
    json_object_iter member;
    json_object_object_foreachC (object, member)
        g_ptr_array_add(keys, member.key);
    if (!g_str_equal(own_key, "Layout"))
        g_ptr_array_sort(keys, compare_keys);
    return keys;
}

static void hash_text(const walk *in, json_object *owner, const char *key, json_object *value) {
    const char *text = json_object_get_string(value);
    bool may_be_file = g_str_equal(in->format->name, "model3") && g_strv_contains(FILE_KEYS, key);
    const char *file = may_be_file ? live2d_file_id(in->model, text) : NULL;
    size_t length = (size_t)json_object_get_string_len(value);
    if (file)
        values_refer(in->values, "file", file);
    else if (g_strv_contains(ID_KEYS, key) && strlen(text) == length)
        values_refer(in->values, kind_of_id(in, owner, text, in->format->id_kind), text);
    else
        values_fold(in->values, text, length);
}

// `value` lies under `key` in `owner`, or in a list there. 1 and 1.0 are the same number.
static void hash_value(const walk *in, json_object *owner, const char *key, json_object *value) {
    json_type type = json_object_get_type(value);
    values_hash_int(in->values, type == json_type_int ? json_type_double : type);
    if (type == json_type_string) {
        hash_text(in, owner, key, value);
    } else if (type == json_type_array) {
        values_hash_int(in->values, (int64_t)json_object_array_length(value));
        for (size_t i = 0; i < json_object_array_length(value); i++)
            hash_value(in, owner, key, json_object_array_get_idx(value, i));
    } else if (type == json_type_object) {
        g_autoptr(GPtrArray) keys = keys_of(value, key);
        values_hash_int(in->values, keys->len);
        for (guint i = 0; i < keys->len; i++) {
            values_hash_text(in->values, keys->pdata[i]);
            hash_value(in, value, keys->pdata[i], json_object_object_get(value, keys->pdata[i]));
        }
    } else if (type != json_type_null) {
        double number = json_object_get_double(value) + 0.0;
        values_fold(in->values, &number, sizeof number);
    }
}

static peg_field *add_field(const walk *in, const char *name, peg_concern concern,
                            json_object *owner, const char *key, json_object *value) {
    peg_field *field = values_add_field(in->values, name, concern);
    field->drives = g_str_equal(key, "Output") || g_str_equal(in->format->name, "pose3");
    hash_value(in, owner, key, value);
    if (!json_object_is_type(value, json_type_array) &&
        !json_object_is_type(value, json_type_object))
        values_set_text(in->values, "%s",
                        json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE));
    return field;
}

static bool is_idle_entry(const walk *in, json_object *entry) {
    const char *blend = text_at(entry, "Blend");
    double value = json_object_get_double(json_object_object_get(entry, "Value"));
    return g_str_equal(in->format->name, "exp3") &&
           (g_strcmp0(blend, "Multiply") == 0 ? value == 1
                                              : g_strcmp0(blend, "Overwrite") != 0 && value == 0);
}

static void add_entry(const walk *in, const list_rule *rule, const char *list_key, size_t number,
                      json_object *entry) {
    bool is_list = json_object_is_type(entry, json_type_array);
    json_object *named = is_list ? json_object_array_get_idx(entry, 0) : entry;
    const char *id = rule->id_key ? text_at(named, rule->id_key) : NULL;
    g_autofree char *numbered = g_strdup_printf("%s/%zu", list_key, number);
    if (id && rule->subject)
        values_add_entry(in->values, rule->kind, kind_of_id(in, named, id, rule->subject), id);
    else
        values_add_record(in->values, rule->kind, id ? id : numbered);
    peg_concern concern =
        g_str_equal(rule->kind, "physics-name") ? PEG_CONCERN_DATA : in->format->concern;
    if (!json_object_is_type(entry, json_type_object)) {
        add_field(in, "content", concern, NULL, "File", entry);
        return;
    }
    g_autoptr(GPtrArray) keys = keys_of(entry, "");
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        const char *name = g_str_equal(key, "Segments")   ? "points"
                           : g_str_equal(key, "Vertices") ? "pendulum"
                                                          : key;
        if (!id || !g_str_equal(key, rule->id_key))
            add_field(in, name, concern, entry, key, json_object_object_get(entry, key))->is_idle =
                is_idle_entry(in, entry);
    }
}

static const list_rule *rule_for(const walk *in, const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        if (g_str_equal(LISTS[i].format, in->format->name) &&
            g_pattern_match_simple(LISTS[i].path, path))
            return &LISTS[i];
    }
    return NULL;
}

// A count follows from what it counts; a wrong one is also a warning.
static void add_loose_field(const walk *in, const char *path, json_object *owner, const char *key,
                            json_object *value) {
    bool is_count =
        g_pattern_match_simple("Meta.*Count", path) || g_str_equal(path, "Meta.TotalUserDataSize");
    bool is_played = in->format->concern != PEG_CONCERN_ANIMATION || is_count ||
                     g_strv_contains(PLAYED_PATHS, path);
    values_return_to_file(in->values);
    add_field(in, path, is_played ? in->format->concern : PEG_CONCERN_DATA, owner, key, value)
        ->is_remainder = is_count;
}

// Objects are opened up, so that a field is named by its path.
static void add_members(const walk *in, json_object *owner, const char *prefix) {
    g_autoptr(GPtrArray) keys = keys_of(owner, "");
    for (guint i = 0; i < keys->len; i++) {
        const char *key = keys->pdata[i];
        json_object *value = json_object_object_get(owner, key);
        // Quoted, a key with a dot cannot pass for a path.
        const char *quote = strpbrk(key, ".\"") ? "\"" : "";
        g_autofree char *path = g_strconcat(prefix, quote, key, quote, NULL);
        bool has_entries =
            json_object_is_type(value, json_type_array) && json_object_array_length(value) > 0;
        const list_rule *rule = has_entries ? rule_for(in, path) : NULL;
        if (rule) {
            for (size_t k = 0; k < json_object_array_length(value); k++)
                add_entry(in, rule, key, k, json_object_array_get_idx(value, k));
        } else if (json_object_is_type(value, json_type_object) &&
                   json_object_object_length(value) > 0 && !g_str_equal(path, "Layout")) {
            g_autofree char *inner = g_strconcat(path, ".", NULL);
            add_members(in, value, inner);
        } else {
            add_loose_field(in, path, owner, key, value);
        }
    }
}

// Git may change the line ends even of a file that is no JSON.
static void add_unparsed(const peg_bytes *text, peg_values *values) {
    g_autoptr(GByteArray) kept = g_byte_array_sized_new((guint)text->size + 1);
    for (size_t i = 0; i < text->size; i++) {
        if (text->data[i] != '\r')
            g_byte_array_append(kept, text->data + i, 1);
    }
    values_add_field(values, "text that is not JSON", PEG_CONCERN_DATA);
    values_fold(values, kept->data, kept->len);
}

bool json_add_values(const peg_model *model, const file_slot *file, peg_values *values,
                     peg_error *error) {
    const json_format *format = FORMATS;
    while (!g_str_equal(format->name, file->info.format))
        format++;
    g_auto(peg_bytes) text = {0};
    if (!file_read(&file->span, PEG_MAX_TEXT_BYTES, &text, error))
        return false;
    g_autoptr(json_object) root = json_parse(&text, file->info.path, json_type_object, NULL);
    if (root)
        add_members(&(walk){model, format, values}, root, "");
    else
        add_unparsed(&text, values);
    return true;
}
