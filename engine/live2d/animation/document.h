// An animation file being read, and the place in it that errors name. The first fault fails it;
// reading may go on, and gives the fallbacks.
#ifndef LIVE2D_ANIMATION_DOCUMENT_H
#define LIVE2D_ANIMATION_DOCUMENT_H

#include "base/arena.h"
#include "base/warnings.h"
#include "live2d/json/fields.h"

// Keeps the tree of a small file that is read again and again, for as long as its bytes stay the
// same. One reader has the tree at a time, and any other parses the file anew.
typedef struct document_cache document_cache;
document_cache *document_cache_new(void);
void document_cache_free(document_cache *cache);

typedef struct document {
    json_fields fields;
    char *name; // for warnings
    json_object *root;
    char place[96]; // what is being read, such as "Curves[3]"
    warning_list *warnings;
    document_cache *held; // whose lock and tree it has
} document;

// `cache` may be NULL.
bool document_open(document *file, const char *path, document_cache *cache, warning_list *warnings,
                   peg_error *error);
void document_close(document *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(document, document_close)

void document_enter(document *file, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Returns false.
bool document_fail(document *file, peg_error_code code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
// As arena_alloc; running out of memory fails the document.
void *document_alloc(document *file, arena *memory, size_t count, size_t size);

// `owner` may be NULL. Numbers are finite, and text is never NULL.
json_object *document_object(document *file, json_object *owner, const char *key);
json_object *document_array(document *file, json_object *owner, const char *key, size_t *length);
const char *document_text(document *file, json_object *owner, const char *key);
float document_number(document *file, json_object *owner, const char *key, float fallback);
bool document_flag(document *file, json_object *owner, const char *key);

// An element of an array, which must be an object.
json_object *document_entry(document *file, json_object *array, size_t index);

// Warns if Meta holds another count under `key`.
void document_check_count(document *file, const char *key, size_t actual);

#endif
