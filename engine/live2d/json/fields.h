// Typed access to the fields of Cubism's JSON files. The first field of a wrong type is reported,
// and reads as absent; so do null, "" and, in place of a container, an empty one of the other kind.
#ifndef LIVE2D_JSON_FIELDS_H
#define LIVE2D_JSON_FIELDS_H

#include "files/json.h"

typedef struct json_fields {
    const char *path;
    peg_error *error;
    bool failed;
    const char *within; // if not NULL, messages give it before the place
} json_fields;

// `value` itself if it is of `type`, else NULL. `place` is for the message.
json_object *fields_expect(json_fields *fields, json_object *value, json_type type,
                           const char *place);

// `parent` may be NULL in all of these.
json_object *fields_member(json_fields *fields, json_object *parent, const char *key,
                           json_type type);
const char *fields_text(json_fields *fields, json_object *parent, const char *key);
float fields_number(json_fields *fields, json_object *parent, const char *key, float absent);

size_t fields_length(json_object *array);
json_object *fields_item(json_fields *fields, json_object *array, size_t index, json_type type,
                         const char *place);

#endif
