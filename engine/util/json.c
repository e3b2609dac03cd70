#include "util/json.h"

#include "util/error.h"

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

// Returns the advice.
static const char *explain_failure(enum json_tokener_error failure, const char *name,
                                   const char *text, size_t offset, size_t size, peg_error *error) {
    if (failure == json_tokener_error_depth) {
        fail_at(name, text, offset, PEG_ERROR_LIMIT,
                "nested deeper than the limit of " G_STRINGIFY(PEG_MAX_TEXT_DEPTH) " levels",
                error);
        return NULL;
    }
    if (offset >= size) {
        fail_at(name, text, size, PEG_ERROR_FORMAT,
                size == 0 ? "the file is empty" : "the JSON is cut off", error);
        return size == 0 ? "export it again" : "export or copy the file again";
    }
    g_autofree char *cause =
        g_strconcat("not valid JSON: ", json_tokener_error_desc(failure), NULL);
    fail_at(name, text, offset, PEG_ERROR_FORMAT, cause, error);
    return "correct it there";
}

json_object *json_parse_text(const char *text, size_t size, const char *name, json_type type,
                             const char **advice, peg_error *error) {
    *advice = NULL;
    if (g_str_has_prefix(text, "\xEF\xBB\xBF")) {
        text += 3;
        size -= 3;
    }
    const char *valid_end = NULL;
    if (!g_utf8_validate_len(text, size, &valid_end)) {
        fail_at(name, text, (size_t)(valid_end - text), PEG_ERROR_FORMAT, "not UTF-8 text", error);
        *advice = "save the file as UTF-8";
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(PEG_MAX_TEXT_DEPTH + 1);
    g_autoptr(json_object) root = json_tokener_parse_ex(tokener, text, (int)size + 1);
    enum json_tokener_error failure = json_tokener_get_error(tokener);
    size_t end = json_tokener_get_parse_end(tokener);
    json_tokener_free(tokener);

    if (failure != json_tokener_success) {
        *advice = explain_failure(failure, name, text, end, size, error);
    } else if (end < size) {
        fail_at(name, text, end, PEG_ERROR_FORMAT, "text follows the end of the JSON", error);
        *advice = "remove it";
    } else if (!json_object_is_type(root, type)) {
        error_set(error, PEG_ERROR_FORMAT, "%s: top level: expected a JSON %s, found %s", name,
                  json_type_to_name(type), json_type_to_name(json_object_get_type(root)));
    } else {
        return g_steal_pointer(&root);
    }
    return NULL;
}
