// The one JSON parser, for the library and the program. It is not installed.
#ifndef UTIL_JSON_H
#define UTIL_JSON_H

#include <glib.h>
#include <pegbar/base.h>

#include <json-c/json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

// Parses `size` bytes, which a NUL follows and whose top level is of `type`. A byte-order mark,
// comments and trailing commas are accepted, and numbers may be NaN or infinite.
//
// An error names the line and column. `advice` says what the file's author could do about it, or is
// NULL: callers know whether anybody wrote the file by hand. They also limit its size, since json-c
// spends about 800 bytes on an object and 100 on any other value, however short its text.
json_object *json_parse_text(const char *text, size_t size, const char *name, json_type type,
                             const char **advice, peg_error *error);

#endif
