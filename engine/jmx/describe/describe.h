// JMX models as JSON. Fields have the names of docs/formats/jmx.md.
#ifndef JMX_DESCRIBE_DESCRIBE_H
#define JMX_DESCRIBE_DESCRIBE_H

#include "jmx/rig/rig.h"

json_object *describe_interface(const peg_model *model);
json_object *describe_contents(const peg_model *model);

// Each of these adds a member to an object, and those that return it return the new member.
json_object *put_object(json_object *to, const char *key);
json_object *put_array(json_object *to, const char *key);
void put_text(json_object *to, const char *key, const char *text); // NULL gives null
void put_whole(json_object *to, const char *key, int64_t value);
void put_count(json_object *to, const char *key, size_t count);
void put_floats(json_object *to, const char *key, const float *values, size_t count);
void put_texts(json_object *to, const char *key, const char *const *texts, size_t count);
void put_digest(json_object *to, const char *key, uint64_t digest);
void put_fields(json_object *to, const jmx_field *fields, const void *record);

// Each of these adds an item to an array.
json_object *append_object(json_object *to);
json_object *append_array(json_object *to);
void append_whole(json_object *to, int64_t value);

// The shortest number that reads back as `value`; a text if it is not finite.
json_object *new_float(float value);
json_object *new_floats(const float *values, size_t count);

// These add the fields of a record to an object.
void describe_mod(json_object *to, const mod_data *mod);
void describe_sound(json_object *to, const mod_data *mod);
void describe_timeline(json_object *to, const bsr_timeline *timeline);
void describe_collision(json_object *to, const bsr_collision *collision);
void describe_attachment(json_object *to, const bsr_attachment *attachment);
void describe_resource(json_object *to, const bsr_file *file);

#endif
