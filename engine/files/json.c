#include "files/json.h"

#include "base/error.h"
#include "files/file.h"

#include <string.h>

// json-c spends about 800 bytes on an object and 100 on any other value, however short its text.
enum { MAX_CONTAINERS = 250000, MAX_VALUES = 4000000 };

static void fail_at(const char *path, const char *text, size_t offset, peg_error_code code,
                    const char *cause, peg_error *error) {
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            line++;
            column = 1;
        } else if ((text[i] & 0xC0) != 0x80) {
            column++;
        }
    }
    error_set(error, code, "%s: line %zu, column %zu (offset %zu): %s", path, line, column, offset,
              cause);
}

// Counts punctuation inside strings too, which errs on the safe side.
static bool check_value_count(const char *text, size_t size, const char *path, peg_error *error) {
    size_t containers = 0;
    size_t values = 0;
    for (size_t i = 0; i < size; i++) {
        containers += (size_t)((text[i] == '{') | (text[i] == '['));
        values += text[i] == ',';
    }
    if (containers > MAX_CONTAINERS || values > MAX_VALUES)
        return FAIL(error, PEG_ERROR_LIMIT,
                    "%s: is over the limit of %d objects and arrays, or %d values, in a JSON file",
                    path, MAX_CONTAINERS, MAX_VALUES);
    return true;
}

static void explain_failure(enum json_tokener_error failure, const char *path, const char *text,
                            size_t offset, size_t size, peg_error *error) {
    if (failure == json_tokener_error_depth) {
        fail_at(path, text, offset, PEG_ERROR_LIMIT,
                "nested deeper than the limit of " G_STRINGIFY(PEG_MAX_TEXT_DEPTH) " levels",
                error);
    } else if (offset >= size) {
        fail_at(path, text, size, PEG_ERROR_FORMAT,
                size == 0 ? "the file is empty; export it again"
                          : "the JSON is cut off; export or copy the file again",
                error);
    } else {
        g_autofree char *cause = g_strdup_printf("not valid JSON: %s; correct it there",
                                                 json_tokener_error_desc(failure));
        fail_at(path, text, offset, PEG_ERROR_FORMAT, cause, error);
    }
}

json_object *json_parse(const peg_bytes *bytes, const char *path, json_type type,
                        peg_error *error) {
    const char *text = (const char *)bytes->data;
    size_t size = bytes->size;
    if (g_str_has_prefix(text, "\xEF\xBB\xBF")) {
        text += 3;
        size -= 3;
    }
    const char *valid_end = NULL;
    if (!g_utf8_validate_len(text, size, &valid_end)) {
        fail_at(path, text, (size_t)(valid_end - text), PEG_ERROR_FORMAT,
                "not UTF-8 text; save the file as UTF-8", error);
        return NULL;
    }
    if (!check_value_count(text, size, path, error))
        return NULL;

    json_tokener *tokener = json_tokener_new_ex(PEG_MAX_TEXT_DEPTH + 1);
    g_autoptr(json_object) root = json_tokener_parse_ex(tokener, text, (int)size + 1);
    enum json_tokener_error failure = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    if (failure != json_tokener_success)
        explain_failure(failure, path, text, end, size, error);
    else if (end < size)
        fail_at(path, text, end, PEG_ERROR_FORMAT, "text follows the end of the JSON; remove it",
                error);
    else if (!json_object_is_type(root, type))
        error_set(error, PEG_ERROR_FORMAT, "%s: top level: expected a JSON %s, found %s", path,
                  json_type_to_name(type), json_type_to_name(json_object_get_type(root)));
    else
        return g_steal_pointer(&root);
    return NULL;
}

json_object *json_read_file(const char *path, json_type type, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &bytes, error))
        return NULL;
    return json_parse(&bytes, path, type, error);
}
