// What all JMX formats share: signatures, strings, lists and records of plain fields.
// docs/formats/jmx.md has the layouts.
#ifndef JMX_FORMAT_PARSER_H
#define JMX_FORMAT_PARSER_H

#include "base/arena.h"
#include "base/reader.h"
#include "base/warnings.h"
#include "jmx/format/field_log.h"
#include "jmx/rig/algebra.h"

// Two of the oldest files put a NUL after their strings.
typedef enum text_ending { TEXT_BARE, TEXT_ENDED, TEXT_ENDED_UNLESS_EMPTY } text_ending;

typedef struct jmx_parser {
    reader in;
    arena *memory; // holds all that is parsed
    warning_list *warnings;
    const char *reference; // the file, as warnings name it
    text_ending ending;
    GArray *mentions;    // may be NULL; takes each path, and with a log every other name too
    field_log *log;      // NULL unless the file's values are wanted
    field_type type;     // of the field being read
    peg_concern concern; // of the fields that follow
} jmx_parser;

// What is read from here on is this field.
static inline void parse_field(jmx_parser *parser, const char *name, field_type type) {
    parser->type = type;
    if (parser->log)
        field_log_begin(parser->log, name, type, parser->concern);
}

// The same for bytes that nothing evaluates.
void parse_unused_field(jmx_parser *parser, const char *name, field_type type);

// For a field whose name lies in its own bytes.
void parse_rename_field(jmx_parser *parser, const char *name);

// The fields that follow are of a new record, or again of the file's main one.
void parse_begin_record(jmx_parser *parser);
void parse_end_record(jmx_parser *parser);

// The fields that follow are of one item of a list, and are named after it.
void parse_scope(jmx_parser *parser, const char *format, ...) G_GNUC_PRINTF(2, 3);

void parse_seek(jmx_parser *parser, size_t offset);

// Each reads a whole field.
uint32_t parse_u32(jmx_parser *parser, const char *name);
int32_t parse_i32(jmx_parser *parser, const char *name);
const char *parse_text_field(jmx_parser *parser, const char *name, field_type type);

enum { LEAST_TEXT_BYTES = 4, TRANSFORM_BYTES = 28 };

// Checks "JMXV" and the tag, and returns a version from `oldest` to `newest`.
int parse_signature(jmx_parser *parser, const char *tag, int oldest, int newest);

// Warns that the game refuses the file, if its version is older than `accepted`.
void parse_check_version(jmx_parser *parser, int version, int accepted);

// Passes over an early header, the tag with a space and the number 101, if the file has one.
bool parse_early_signature(jmx_parser *parser, const char *tag);

// Zeroed room for `*count` items. On failure the parser has failed and `*count` is 0.
void *parse_allocate(jmx_parser *parser, size_t *count, size_t size);

// Reads the count of a list and makes room for it.
void *parse_list(jmx_parser *parser, size_t *count, size_t least_bytes, size_t size);
#define PARSE_LIST(parser, type, count, least_bytes)                                               \
    ((type *)parse_list(parser, count, least_bytes, sizeof(type)))

// Fails, and sets it to 0, if the count just read is over a limit.
void parse_limit_count(jmx_parser *parser, size_t *count, size_t limit, const char *what);

// Reads a whole list whose items are stored as they lie in memory.
void *parse_plain_list(jmx_parser *parser, size_t *count, size_t size);
#define PARSE_PLAIN_LIST(parser, type, count)                                                      \
    ((type *)parse_plain_list(parser, count, sizeof(type)))

// Passes over a list of items of one size, and returns its count.
size_t parse_skip_list(jmx_parser *parser, size_t size);

// As UTF-8; never NULL.
const char *parse_text(jmx_parser *parser);
const char **parse_texts(jmx_parser *parser, size_t *count);

// Two fields. The rotation is normalised.
transform parse_transform(jmx_parser *parser, const char *rotation, const char *translation);

// Warns of any bytes that are left.
void parse_spare_bytes(jmx_parser *parser);

// A table of these says how a run of fields is both read and shown. A NULL name ends it.
typedef struct jmx_field {
    const char *name;
    field_type type;
    size_t offset, count; // in the struct; above 1 for an array
} jmx_field;

size_t field_size(field_type type);
void parse_fields(jmx_parser *parser, const jmx_field *fields, void *record);

#endif
