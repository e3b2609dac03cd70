// Cubism's JSON files are read leniently here, but the official player's parser is strict, and in
// places stricter than the standard.
#ifndef LIVE2D_JSON_SYNTAX_H
#define LIVE2D_JSON_SYNTAX_H

#include "base/warnings.h"
#include "files/json.h"

// Warns once of each kind of syntax in `text` that it cannot be relied on to read.
void syntax_check(const char *text, const char *path, warning_list *warnings);

// As json_read_file for an object, with that check.
json_object *syntax_read_file(const char *path, warning_list *warnings, peg_error *error);

#endif
