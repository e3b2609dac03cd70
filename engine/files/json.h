// The one place where the JSON files that come with models are parsed.
#ifndef FILES_JSON_H
#define FILES_JSON_H

#include <glib.h>
#include <pegbar/base.h>

#include <json-c/json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

// Parses a file whose top level is of `type`. A byte-order mark, comments and trailing commas are
// accepted; errors name the line and column. Numbers may still be NaN or infinite.
json_object *json_read_file(const char *path, json_type type, peg_error *error);

// The same for text in memory, which a NUL follows.
json_object *json_parse(const peg_bytes *text, const char *path, json_type type, peg_error *error);

#endif
