// Changes that leave a file well enough formed to get past its first checks.
#include "common/js.h"
#include "fuzz/fuzz.h"

#include <float.h>
#include <math.h>

static size_t below(GRand *random, size_t count) {
    return (size_t)g_rand_int_range(random, 0, (int)count);
}

#define ONE_OF(random, array) (array)[below(random, G_N_ELEMENTS(array))]

void mutate_word(GRand *random, uint8_t *data, size_t size) {
    static const int32_t wholes[] = {0, 1, 2, 3, -1, -2, 64, 1000, 65536, INT32_MAX, INT32_MIN};
    static const float reals[] = {1,     -1,     0.5F,    1e-6F,    1e-42F, 1e4F,     -1e9F,
                                  3e18F, -1e30F, FLT_MAX, -FLT_MAX, NAN,    INFINITY, -INFINITY};
    if (size < 4)
        return;
    size_t offset = below(random, size - 3);
    uint8_t *word = data + (g_rand_boolean(random) ? offset : offset / 4 * 4);
    uint32_t nearby = 0;
    memcpy(&nearby, word, 4);
    nearby += (uint32_t)g_rand_int_range(random, -3, 4);
    const void *choices[] = {&ONE_OF(random, wholes), &ONE_OF(random, reals), &nearby};
    memcpy(word, ONE_OF(random, choices), 4);
}

typedef struct json_place {
    json_object *parent, *value;
    const char *key; // NULL in an array
    size_t index;
} json_place;

static void list_places(json_object *parent, GArray *places) {
    for (size_t i = 0; i < js_length(parent); i++) {
        g_array_append_vals(places, &(json_place){parent, js_at(parent, i), NULL, i}, 1);
        list_places(js_at(parent, i), places);
    }
    JS_EACH (member, parent) {
        g_array_append_vals(places, &(json_place){parent, js_value(member), js_key(member), 0}, 1);
        list_places(js_value(member), places);
    }
}

static json_object *odd_value(GRand *random) {
    g_auto(GStrv) texts = g_strsplit(
        "0 1 2 3 -1 0.5 1e-9 1e-44 30 1000 99999 4294967297 -1e19 3e38 -3e38 1e300 NaN Infinity "
        "null true false [] {} [[]] [null] [{}] \"\" \"*\" \"7\" \"..\" \"/\" \"a\\u0000b\" "
        "\"%s<\\u001b\\\"\" \"\\ud800\" \"\\u4e2d\"",
        " ", -1);
    return json_tokener_parse(texts[below(random, g_strv_length(texts))]);
}

static void change_one_value(GRand *random, const GArray *places) {
    json_place place = g_array_index(places, json_place, below(random, places->len));
    json_place other = g_array_index(places, json_place, below(random, places->len));
    size_t way = below(random, 8);
    json_object *value = way < 5 ? odd_value(random) : NULL;
    if (way == 5 || way == 6)
        json_object_deep_copy(way == 6 && !place.key ? place.value : other.value, &value, NULL);
    if (place.key && way == 7)
        json_object_object_del(place.parent, place.key);
    else if (place.key)
        js_set(place.parent, way == 6 && other.key ? other.key : place.key, value);
    else if (way == 7)
        json_object_array_del_idx(place.parent, place.index, 1);
    else if (way == 6)
        json_object_array_add(place.parent, value);
    else
        json_object_array_put_idx(place.parent, place.index, value);
}

size_t mutate_json(GRand *random, uint8_t *data, size_t size, size_t capacity) {
    if (*data != '{' && *data != '[')
        return 0;
    g_autofree char *text = g_strndup((const char *)data, size);
    size_t start = 0;
    size_t end = strlen(text);
    if (g_str_has_suffix(text, "}\n") && strstr(text, "}\n{")) {
        for (start = below(random, end); start > 0 && text[start - 1] != '\n';)
            start--;
        end = start + strcspn(text + start, "\n");
        text[end] = '\0';
    }
    g_autoptr(json_object) root = json_tokener_parse(text + start);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(json_place));
    list_places(root, places);
    if (places->len == 0)
        return 0;
    change_one_value(random, places);
    size_t length = 0;
    const char *changed = json_object_to_json_string_length(root, JSON_C_TO_STRING_PLAIN, &length);
    if (start + length + (size - end) > capacity)
        return 0;
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, changed, length);
    return start + length + (size - end);
}
