#include "common/js.h"

#include "common/digest.h"
#include "common/files.h"
#include "common/text.h"

#include <math.h>
#include <string.h>

json_object *js_get(const json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

const char *js_string(const json_object *value) {
    bool is_string = json_object_is_type(value, json_type_string);
    return is_string ? json_object_get_string((json_object *)value) : "";
}

const char *js_text(const json_object *object, const char *key) {
    return js_string(js_get(object, key));
}

bool js_is(const json_object *object, const char *key, const char *text) {
    return g_str_equal(js_text(object, key), text);
}

double js_number(const json_object *object, const char *key) {
    double value = json_object_get_double(js_get(object, key));
    return isfinite(value) ? value : 0;
}

size_t js_count(const json_object *object, const char *key) {
    double value = js_number(object, key);
    return (size_t)CLAMP(value, 0, 1e15);
}

bool js_flag(const json_object *object, const char *key) {
    return json_object_get_boolean(js_get(object, key));
}

size_t js_length(const json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

json_object *js_at(const json_object *array, size_t index) {
    return index < js_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

struct lh_entry *js_first(const json_object *object) {
    struct lh_table *members = json_object_get_object(object);
    return members ? members->head : NULL;
}

json_object *js_object_in(json_object *object, const char *key) {
    if (!json_object_is_type(js_get(object, key), json_type_object))
        js_set(object, key, json_object_new_object());
    return js_get(object, key);
}

json_object *js_array_in(json_object *object, const char *key) {
    if (!json_object_is_type(js_get(object, key), json_type_array))
        js_set(object, key, json_object_new_array());
    return js_get(object, key);
}

json_object *js_append_object(json_object *array) {
    json_object *object = json_object_new_object();
    json_object_array_add(array, object);
    return object;
}

json_object *js_new_text(const char *raw) {
    g_autofree char *text = peg_text_from_bytes(raw);
    return json_object_new_string(text);
}

json_object *js_new_float(double value) {
    float narrow = (float)value;
    if (!isfinite(narrow))
        return NULL;
    number_text number = format_float(narrow);
    return json_object_new_double_s(g_ascii_strtod(number.text, NULL), number.text);
}

json_object *js_new_digest(uint64_t digest) {
    return json_object_new_string(digest_spelling(digest).text);
}

void js_set(json_object *object, const char *key, json_object *value) {
    json_object_object_add(object, key, value);
}

void js_set_text(json_object *object, const char *key, const char *raw) {
    if (raw)
        js_set(object, key, js_new_text(raw));
}

void js_set_printf(json_object *object, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    js_set_text(object, key, text);
}

void js_set_count(json_object *object, const char *key, size_t count) {
    js_set(object, key, json_object_new_int64((int64_t)count));
}

void js_set_float(json_object *object, const char *key, double value) {
    js_set(object, key, js_new_float(value));
}

void js_set_flag(json_object *object, const char *key, bool value) {
    js_set(object, key, json_object_new_boolean(value));
}

void js_append_printf(json_object *array, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object_array_add(array, js_new_text(text));
}

const char *js_line(json_object *value) {
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_NOSLASHESCAPE);
}

const char *js_pretty(json_object *value) {
    return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED |
                                                     JSON_C_TO_STRING_NOSLASHESCAPE);
}

// json-c spends hundreds of bytes on each, however short its text.
static bool has_too_many_values(const char *text) {
    enum { OBJECT_COST = 8, BUDGET = 5000000 };
    size_t cost = 0;
    if (strlen(text) <= BUDGET / OBJECT_COST)
        return false;
    for (const char *at = text; (at = strpbrk(at, "{[,")); at++)
        cost += *at == '{' ? OBJECT_COST : *at == '[' ? 3 : 1;
    return cost > BUDGET;
}

json_object *js_parse(const char *text, const char *name, peg_error *error) {
    if (has_too_many_values(text)) {
        error_set(error, PEG_ERROR_LIMIT,
                  "%s: is over the limit of 5 million values in JSON, where an object counts as 8",
                  name);
        return NULL;
    }
    const char *advice = NULL;
    return json_parse_text(text, strlen(text), name, json_type_object, &advice, error);
}

json_object *js_read(const char *path, peg_error *error) {
    g_auto(peg_bytes) file = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &file, error))
        return NULL;
    return js_parse((const char *)file.data, path, error);
}

bool js_write(const char *path, json_object *value, peg_error *error) {
    g_autofree char *text = g_strconcat(js_pretty(value), "\n", NULL);
    return write_file(path, text, strlen(text), error);
}
