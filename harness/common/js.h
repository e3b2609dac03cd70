// Shorthand for json-c. The readers take any value, NULL included, and answer "nothing" when it is
// not what they expect: stored files may have been edited.
#ifndef COMMON_JS_H
#define COMMON_JS_H

#include "common/failure.h"
#include "util/json.h"

#include <stdio.h>

json_object *js_get(const json_object *object, const char *key);
const char *js_string(const json_object *value); // "" unless it is a string
const char *js_text(const json_object *object, const char *key);
bool js_is(const json_object *object, const char *key, const char *text);
double js_number(const json_object *object, const char *key);
size_t js_count(const json_object *object, const char *key);
bool js_flag(const json_object *object, const char *key);
size_t js_length(const json_object *array);
json_object *js_at(const json_object *array, size_t index);

// JS_EACH (member, object) visits js_key(member) and js_value(member), in order.
struct lh_entry *js_first(const json_object *object);
#define JS_EACH(member, object)                                                                    \
    for (struct lh_entry * (member) = js_first(object); (member); (member) = (member)->next)
#define js_key(member) ((const char *)lh_entry_k(member))
#define js_value(member) ((json_object *)lh_entry_v(member))

// The member of that name, added empty if it is missing or of another type.
json_object *js_object_in(json_object *object, const char *key);
json_object *js_array_in(json_object *object, const char *key);
json_object *js_append_object(json_object *array);

json_object *js_new_text(const char *raw); // made valid UTF-8
json_object *js_new_float(double value);   // with a float's digits; null if it is not finite
json_object *js_new_digest(uint64_t digest);

void js_set(json_object *object, const char *key, json_object *value); // takes `value`
void js_set_text(json_object *object, const char *key, const char *raw);
void js_set_printf(json_object *object, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void js_set_count(json_object *object, const char *key, size_t count);
void js_set_float(json_object *object, const char *key, double value);
void js_set_flag(json_object *object, const char *key, bool value);
void js_append_printf(json_object *array, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Both belong to `value`, which no other thread may be printing.
const char *js_line(json_object *value);
const char *js_pretty(json_object *value);

// The top level must be an object. `text` ends in a NUL, and `name` is for messages.
json_object *js_parse(const char *text, const char *name, peg_error *error);
json_object *js_read(const char *path, peg_error *error);
bool js_write(const char *path, json_object *value, peg_error *error);

#endif
