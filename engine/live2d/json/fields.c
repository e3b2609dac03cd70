#include "live2d/json/fields.h"

#include "util/error.h"

#include <math.h>

static bool is_blank(json_object *value) {
    switch (json_object_get_type(value)) {
    case json_type_null:
        return true;
    case json_type_string:
        return json_object_get_string(value)[0] == '\0';
    case json_type_array:
        return json_object_array_length(value) == 0;
    case json_type_object:
        return json_object_object_length(value) == 0;
    default:
        return false;
    }
}

static void report(json_fields *fields, const char *place, const char *expected,
                   json_object *value) {
    if (!fields->failed)
        error_set(fields->error, PEG_ERROR_FORMAT,
                  "%s: %s%s%s: expected %s, found %.60s; correct it there", fields->path,
                  fields->within ? fields->within : "", fields->within ? ": " : "", place, expected,
                  json_object_to_json_string(value));
    fields->failed = true;
}

json_object *fields_expect(json_fields *fields, json_object *value, json_type type,
                           const char *place) {
    if (is_blank(value))
        return NULL;
    if (!json_object_is_type(value, type))
        report(fields, place,
               type == json_type_string  ? "text in quotes"
               : type == json_type_array ? "a list in [ ]"
                                         : "an object in { }",
               value);
    // An escape such as \uD800 can still spell something that is no character.
    else if (type == json_type_string && !g_utf8_validate(json_object_get_string(value), -1, NULL))
        report(fields, place, "Unicode text", value);
    else
        return value;
    return NULL;
}

json_object *fields_member(json_fields *fields, json_object *parent, const char *key,
                           json_type type) {
    return fields_expect(fields, parent ? json_object_object_get(parent, key) : NULL, type, key);
}

const char *fields_text(json_fields *fields, json_object *parent, const char *key) {
    return json_object_get_string(fields_member(fields, parent, key, json_type_string));
}

float fields_number(json_fields *fields, json_object *parent, const char *key, float absent) {
    json_object *value = parent ? json_object_object_get(parent, key) : NULL;
    if (is_blank(value))
        return absent;
    bool is_number =
        json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
    float number = is_number ? (float)json_object_get_double(value) : NAN;
    if (isfinite(number))
        return number;
    report(fields, key, "a finite number", value);
    return absent;
}

size_t fields_length(json_object *array) {
    return array ? json_object_array_length(array) : 0;
}

json_object *fields_item(json_fields *fields, json_object *array, size_t index, json_type type,
                         const char *place) {
    json_object *item = json_object_array_get_idx(array, index);
    if (type != json_type_string && json_object_is_type(item, type))
        return item;
    g_autofree char *numbered = g_strdup_printf("%s[%zu]", place, index);
    return fields_expect(fields, item, type, numbered);
}
