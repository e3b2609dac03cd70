// Which of a file's bytes make which field, as its parser says while it reads them.
//
// A parser only names the field that it is about to read, and the log takes whatever bytes the
// reader passes until the next is named. Bytes that the reader never passes make a field too. So
// no byte can be left out by oversight: a parser has to call it FIELD_LAYOUT.
#ifndef JMX_FORMAT_FIELD_LOG_H
#define JMX_FORMAT_FIELD_LOG_H

#include "base/reader.h"

#include <pegbar/values.h>

typedef enum field_type {
    FIELD_LAYOUT,    // offsets and lengths, which say only where things lie
    FIELD_STRUCTURE, // counts and tags of records, which the records themselves tell better
    FIELD_BYTES,
    FIELD_U8,
    FIELD_U16,
    FIELD_U32,
    FIELD_I32,
    FIELD_F32,
    FIELD_POINTS, // three floats each
    FIELD_TEXT,
    // The rest are texts that name something.
    FIELD_OWN_NAME, // of the record
    FIELD_BONE,
    FIELD_WEARER_BONE,
    FIELD_MATERIAL,
    FIELD_DATA_PATH,
    FIELD_PARTICLES_PATH,
    FIELD_NEARBY_PATH, // from the folder of the file
} field_type;

// A name in a file.
typedef struct mention {
    field_type type;
    const char *text;
    size_t field; // in the log, if there is one
} mention;

typedef struct logged_field {
    size_t record; // 0 is the file's main object; then its bones, materials, tracks or mods
    const char *scope, *name;
    field_type type;
    peg_concern concern;
    GByteArray *bytes; // with each text up to its first NUL, and each name as a byte
    const char *text;  // its latest
    size_t text_count;
} logged_field;

typedef struct field_log {
    const reader *in;
    GArray *fields; // logged_field, by record but for those of record 0
    size_t record, record_count;
    const char *scope;
    size_t scope_start, current; // fields
    size_t offset;               // up to which the reader's bytes have been taken
    bool *taken;                 // by byte
    GByteArray *stream;          // the bytes of all fields and structure, in the file's order
} field_log;

void field_log_init(field_log *log, const reader *in);
void field_log_clear(field_log *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(field_log, field_log_clear)

// A name that the scope has already continues that field.
void field_log_begin(field_log *log, const char *name, field_type type, peg_concern concern);

// Fields that follow belong to this record, and have `scope`, which may be NULL, in their names.
void field_log_enter(field_log *log, size_t record, const char *scope);

// Takes the bytes that the reader has passed. After a seek, set `offset` anew.
void field_log_take(field_log *log);

// Takes the bytes that the reader has passed as this text.
void field_log_take_text(field_log *log, const char *text, bool is_name);

// Adds the bytes that the reader never passed.
void field_log_finish(field_log *log);

static inline logged_field *field_log_at(const field_log *log, size_t index) {
    return &g_array_index(log->fields, logged_field, index);
}

#endif
