// Writing plain values as JSON.
#include "jmx/describe/describe.h"

static json_object *put(json_object *to, const char *key, json_object *value) {
    json_object_object_add(to, key, value);
    return value;
}

static json_object *append(json_object *to, json_object *value) {
    json_object_array_add(to, value);
    return value;
}

json_object *new_float(float value) {
    if (!isfinite(value))
        return json_object_new_string(isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(text, sizeof text, formats[i], value);
        if ((float)g_ascii_strtod(text, NULL) == value)
            break;
    }
    return json_object_new_double_s(value, text);
}

json_object *new_floats(const float *values, size_t count) {
    json_object *list = json_object_new_array();
    for (size_t i = 0; i < count; i++)
        append(list, new_float(values[i]));
    return list;
}

static json_object *new_text(const char *text) {
    return text ? json_object_new_string(text) : NULL;
}

json_object *put_object(json_object *to, const char *key) {
    return put(to, key, json_object_new_object());
}

json_object *put_array(json_object *to, const char *key) {
    return put(to, key, json_object_new_array());
}

void put_text(json_object *to, const char *key, const char *text) {
    put(to, key, new_text(text));
}

void put_whole(json_object *to, const char *key, int64_t value) {
    put(to, key, json_object_new_int64(value));
}

void put_count(json_object *to, const char *key, size_t count) {
    put_whole(to, key, (int64_t)count);
}

void put_floats(json_object *to, const char *key, const float *values, size_t count) {
    put(to, key, new_floats(values, count));
}

void put_texts(json_object *to, const char *key, const char *const *texts, size_t count) {
    json_object *list = put_array(to, key);
    for (size_t i = 0; i < count; i++)
        append(list, new_text(texts[i]));
}

void put_digest(json_object *to, const char *key, uint64_t digest) {
    g_autofree char *text = g_strdup_printf("%016" G_GINT64_MODIFIER "x", digest);
    put_text(to, key, text);
}

json_object *append_object(json_object *to) {
    return append(to, json_object_new_object());
}

json_object *append_array(json_object *to) {
    return append(to, json_object_new_array());
}

void append_whole(json_object *to, int64_t value) {
    append(to, json_object_new_int64(value));
}

static json_object *new_field_value(field_type type, const void *values, size_t index) {
    switch (type) {
    case FIELD_U8:
        return json_object_new_int64(((const uint8_t *)values)[index]);
    case FIELD_U32:
        return json_object_new_int64(((const uint32_t *)values)[index]);
    case FIELD_I32:
        return json_object_new_int64(((const int32_t *)values)[index]);
    case FIELD_F32:
        return new_float(((const float *)values)[index]);
    default:
        return new_text(((const char *const *)values)[index]);
    }
}

void put_fields(json_object *to, const jmx_field *fields, const void *record) {
    for (const jmx_field *field = fields; field->name; field++) {
        const void *values = (const char *)record + field->offset;
        if (field->count == 1) {
            put(to, field->name, new_field_value(field->type, values, 0));
            continue;
        }
        json_object *list = put_array(to, field->name);
        for (size_t i = 0; i < field->count; i++)
            append(list, new_field_value(field->type, values, i));
    }
}
