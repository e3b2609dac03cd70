// The JSON files that come with models.
#ifndef FILES_JSON_H
#define FILES_JSON_H

#include "util/json.h"

// As json_parse_text, within a limit on the number of values, and with the advice in the error.
json_object *json_read_file(const char *path, json_type type, peg_error *error);

// The same for text in memory, which a NUL follows.
json_object *json_parse(const peg_bytes *text, const char *path, json_type type, peg_error *error);

#endif
