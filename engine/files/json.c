#include "files/json.h"

#include "files/file.h"
#include "util/error.h"

enum { MAX_CONTAINERS = 250000, MAX_VALUES = 4000000 };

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

json_object *json_parse(const peg_bytes *bytes, const char *path, json_type type,
                        peg_error *error) {
    const char *text = (const char *)bytes->data;
    if (!check_value_count(text, bytes->size, path, error))
        return NULL;
    const char *advice = NULL;
    json_object *root = json_parse_text(text, bytes->size, path, type, &advice, error);
    if (advice && error)
        error_set(error, error->code, "%s; %s", error->message, advice);
    return root;
}

json_object *json_read_file(const char *path, json_type type, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &bytes, error))
        return NULL;
    return json_parse(&bytes, path, type, error);
}
