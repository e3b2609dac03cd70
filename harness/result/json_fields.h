// Fields that are written only where they apply, and read as 0 or NULL where they are missing.
#ifndef RESULT_JSON_FIELDS_H
#define RESULT_JSON_FIELDS_H

#include "common/js.h"

static inline void put_count(json_object *value, const char *key, size_t count) {
    if (count > 0)
        js_set_count(value, key, count);
}

static inline void put_float(json_object *value, const char *key, float number) {
    if (number != 0)
        js_set_float(value, key, number);
}

static inline void put_flag(json_object *value, const char *key, bool flag) {
    if (flag)
        js_set_flag(value, key, true);
}

static inline void put_digest(json_object *value, const char *key, uint64_t digest) {
    if (digest != 0)
        js_set(value, key, js_new_digest(digest));
}

static inline void put_texts(json_object *value, const char *key, const GPtrArray *texts) {
    for (guint i = 0; i < texts->len; i++)
        json_object_array_add(js_array_in(value, key), js_new_text(texts->pdata[i]));
}

static inline char *get_text(const json_object *value, const char *key) {
    return js_get(value, key) ? g_strdup(js_text(value, key)) : NULL;
}

static inline float get_float(const json_object *value, const char *key) {
    double number = js_number(value, key);
    return (float)CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT);
}

static inline uint64_t get_digest(const json_object *value, const char *key) {
    return g_ascii_strtoull(js_text(value, key), NULL, 16);
}

static inline void get_texts(const json_object *value, const char *key, GPtrArray *texts) {
    const json_object *array = js_get(value, key);
    for (size_t i = 0; i < js_length(array); i++)
        g_ptr_array_add(texts, g_strdup(js_string(js_at(array, i))));
}

// Its place among the NULL-terminated `names`.
static inline int get_choice(const json_object *value, const char *key, const char *const *names,
                             int otherwise) {
    const char *text = js_text(value, key);
    for (int i = 0; names[i]; i++) {
        if (g_str_equal(names[i], text))
            return i;
    }
    return otherwise;
}

#endif
