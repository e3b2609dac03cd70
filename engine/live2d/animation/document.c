#include "live2d/animation/document.h"

#include "live2d/json/syntax.h"
#include "util/error.h"

#include <string.h>

static const warning_kind LOW_COUNT = {
    "meta-count", PEG_WARNING,
    "correct the count or export the file again: the Native SDK sizes its buffers from it, and "
    "overruns them"};
static const warning_kind HIGH_COUNT = {"meta-count-high", PEG_NOTE,
                                        "correct the count, or export the file again"};

// A tree is some ten times the size of its text.
enum { MAX_CACHED_BYTES = 128 << 10 };

struct document_cache {
    GMutex lock;
    peg_bytes text;
    json_object *root;
};

static void document_cache_clear(document_cache *cache) {
    g_clear_pointer(&cache->root, json_object_put);
    peg_bytes_free(&cache->text);
}

document_cache *document_cache_new(void) {
    document_cache *cache = g_new0(document_cache, 1);
    g_mutex_init(&cache->lock);
    return cache;
}

void document_cache_free(document_cache *cache) {
    document_cache_clear(cache);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static json_object *read_through(document_cache *cache, const char *path, warning_list *warnings,
                                 peg_error *error) {
    peg_bytes text;
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &text, error))
        return NULL;
    if (!cache->root || text.size != cache->text.size ||
        memcmp(text.data, cache->text.data, text.size) != 0) {
        json_object_put(cache->root);
        cache->root = json_parse(&text, path, json_type_object, error);
    }
    peg_bytes_free(&cache->text);
    cache->text = text;
    if (cache->root)
        syntax_check((const char *)text.data, path, warnings);
    return json_object_get(cache->root);
}

bool document_open(document *file, const char *path, document_cache *cache, warning_list *warnings,
                   peg_error *error) {
    *file = (document){.fields = {.path = path, .error = error, .within = file->place},
                       .name = g_path_get_basename(path),
                       .place = "top level",
                       .warnings = warnings};
    file->held = cache && g_mutex_trylock(&cache->lock) ? cache : NULL;
    file->root = file->held ? read_through(cache, path, warnings, error)
                            : syntax_read_file(path, warnings, error);
    if (warnings)
        warnings->reading = path;
    return file->root != NULL;
}

void document_close(document *file) {
    if (file->warnings)
        file->warnings->reading = NULL;
    json_object_put(file->root);
    if (file->held) {
        if (file->held->text.size > MAX_CACHED_BYTES)
            document_cache_clear(file->held);
        g_mutex_unlock(&file->held->lock);
    }
    g_free(file->name);
    *file = (document){0};
}

void document_enter(document *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(file->place, sizeof file->place, format, arguments);
    va_end(arguments);
}

bool document_fail(document *file, peg_error_code code, const char *format, ...) {
    if (file->fields.failed)
        return false;
    file->fields.failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return FAIL(file->fields.error, code, "%s: %s: %s; correct the file or export it again",
                file->fields.path, file->place, cause);
}

void *document_alloc(document *file, arena *memory, size_t count, size_t size) {
    void *block = arena_alloc(memory, count, size);
    if (!block)
        document_fail(file, PEG_ERROR_MEMORY, "not enough memory for %zu entries", count);
    return block;
}

json_object *document_object(document *file, json_object *owner, const char *key) {
    return fields_member(&file->fields, owner, key, json_type_object);
}

json_object *document_array(document *file, json_object *owner, const char *key, size_t *length) {
    json_object *array = fields_member(&file->fields, owner, key, json_type_array);
    *length = fields_length(array);
    return array;
}

const char *document_text(document *file, json_object *owner, const char *key) {
    const char *text = fields_text(&file->fields, owner, key);
    return text ? text : "";
}

bool document_flag(document *file, json_object *owner, const char *key) {
    return json_object_get_boolean(fields_member(&file->fields, owner, key, json_type_boolean));
}

float document_number(document *file, json_object *owner, const char *key, float fallback) {
    return fields_number(&file->fields, owner, key, fallback) + 0.0F; // -0 is 0, in digests too
}

json_object *document_entry(document *file, json_object *array, size_t index) {
    json_object *entry = json_object_array_get_idx(array, index);
    if (json_object_is_type(entry, json_type_object))
        return entry;
    document_fail(file, PEG_ERROR_FORMAT, "expected a JSON object, found %s",
                  json_type_to_name(json_object_get_type(entry)));
    return NULL;
}

void document_check_count(document *file, const char *key, size_t actual) {
    json_object *stated = json_object_object_get(json_object_object_get(file->root, "Meta"), key);
    if (stated && json_object_get_double(stated) != (double)actual)
        warnings_add_about(file->warnings,
                           json_object_get_double(stated) < (double)actual ? &LOW_COUNT
                                                                           : &HIGH_COUNT,
                           file->fields.path, key, "%s: Meta.%s is %.20s, but the file has %zu",
                           file->name, key, json_object_to_json_string(stated), actual);
}
