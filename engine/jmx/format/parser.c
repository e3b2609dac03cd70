#include "jmx/format/parser.h"

#include "files/names.h"

#include <string.h>

enum { SIGNATURE_BYTES = 12, VERSION_AT = 8, EARLY_SIGNATURE_BYTES = 8, MAX_TEXT_BYTES = 1024 };
enum { MAX_TEXTS = 1024 };

static const warning_kind version_refused = {
    "version-refused", PEG_WARNING,
    "save it in that version; pegbar reads it, but the game will not"};
static const warning_kind spare_bytes = {"spare-bytes", PEG_WARNING,
                                         "export the file again; the bytes are ignored"};

void parse_unused_field(jmx_parser *parser, const char *name, field_type type) {
    parser->type = type;
    if (parser->log)
        field_log_begin(parser->log, name, type, PEG_CONCERN_DATA);
}

void parse_rename_field(jmx_parser *parser, const char *name) {
    if (parser->log)
        field_log_at(parser->log, parser->log->current)->name = name;
}

void parse_begin_record(jmx_parser *parser) {
    if (parser->log)
        field_log_enter(parser->log, parser->log->record_count++, NULL);
}

void parse_end_record(jmx_parser *parser) {
    if (parser->log)
        field_log_enter(parser->log, 0, NULL);
}

void parse_scope(jmx_parser *parser, const char *format, ...) {
    if (!parser->log)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *scope = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    field_log_enter(parser->log, parser->log->record, arena_text(parser->memory, scope));
}

void parse_seek(jmx_parser *parser, size_t offset) {
    if (parser->log)
        field_log_take(parser->log);
    reader_seek(&parser->in, offset);
    if (parser->log)
        parser->log->offset = parser->in.offset;
}

uint32_t parse_u32(jmx_parser *parser, const char *name) {
    parse_field(parser, name, FIELD_U32);
    return reader_u32(&parser->in);
}

int32_t parse_i32(jmx_parser *parser, const char *name) {
    parse_field(parser, name, FIELD_I32);
    return reader_i32(&parser->in);
}

const char *parse_text_field(jmx_parser *parser, const char *name, field_type type) {
    parse_field(parser, name, type);
    return parse_text(parser);
}

int parse_signature(jmx_parser *parser, const char *tag, int oldest, int newest) {
    reader *in = &parser->in;
    in->section = "header";
    char found[SIGNATURE_BYTES + 1] = "";
    reader_copy(in, found, SIGNATURE_BYTES);
    g_autofree char *expected = g_strdup_printf("JMXV%s ", tag);
    guint64 version = 0;
    if (!g_str_has_prefix(found, expected) ||
        !g_ascii_string_to_unsigned(found + VERSION_AT, 10, 0, 9999, &version, NULL)) {
        g_autofree char *shown = g_strescape(found, NULL);
        reader_fail(in, PEG_ERROR_FORMAT, 0,
                    "starts with \"%s\", not \"%s%04d\"; check that it is what its name says",
                    shown, expected, newest);
    } else if ((int)version < oldest || (int)version > newest) {
        reader_fail(in, PEG_ERROR_UNSUPPORTED, VERSION_AT,
                    "is version %04d, and pegbar reads %04d to %04d; save it as one of those",
                    (int)version, oldest, newest);
    }
    return in->failed ? newest : (int)version;
}

void parse_check_version(jmx_parser *parser, int version, int accepted) {
    if (version < accepted)
        warnings_add(parser->warnings, &version_refused,
                     "%s: is version %04d, and the game reads only %04d", parser->reference,
                     version, accepted);
}

bool parse_early_signature(jmx_parser *parser, const char *tag) {
    reader *in = &parser->in;
    const char early[EARLY_SIGNATURE_BYTES] = {tag[0], tag[1], tag[2], ' ', 101};
    in->section = "header";
    return in->size >= sizeof early && memcmp(in->data, early, sizeof early) == 0 &&
           reader_take(in, sizeof early);
}

void *parse_allocate(jmx_parser *parser, size_t *count, size_t size) {
    reader *in = &parser->in;
    if (parser->memory->bytes + *count * size > PEG_MAX_FILE_BYTES)
        reader_fail(in, PEG_ERROR_LIMIT, in->offset,
                    "the model's data is over the limit of %zu MiB", PEG_MAX_FILE_BYTES >> 20);
    void *items = *count > 0 && !in->failed ? arena_alloc(parser->memory, *count, size) : NULL;
    if (!items && *count > 0) {
        reader_fail(in, PEG_ERROR_MEMORY, in->offset, "not enough memory to read it");
        *count = 0;
    }
    return items;
}

void *parse_list(jmx_parser *parser, size_t *count, size_t least_bytes, size_t size) {
    *count = reader_count(&parser->in, least_bytes);
    return parse_allocate(parser, count, size);
}

void parse_limit_count(jmx_parser *parser, size_t *count, size_t limit, const char *what) {
    if (*count <= limit)
        return;
    reader_fail(&parser->in, PEG_ERROR_LIMIT, parser->in.offset - sizeof(uint32_t),
                "%zu %s is over the limit of %zu", *count, what, limit);
    *count = 0;
}

void *parse_plain_list(jmx_parser *parser, size_t *count, size_t size) {
    void *items = parse_list(parser, count, size, size);
    reader_copy(&parser->in, items, *count * size);
    return items;
}

size_t parse_skip_list(jmx_parser *parser, size_t size) {
    size_t count = reader_count(&parser->in, size);
    reader_take(&parser->in, count * size);
    return count;
}

static const char *read_text(jmx_parser *parser) {
    reader *in = &parser->in;
    size_t start = in->offset;
    size_t size = reader_count(in, 1);
    const char *bytes = (const char *)reader_take(in, size);
    if (parser->ending == TEXT_ENDED || (parser->ending == TEXT_ENDED_UNLESS_EMPTY && size > 0))
        reader_take(in, 1);
    size_t length = bytes ? strnlen(bytes, size) : 0;
    if (length > MAX_TEXT_BYTES)
        reader_fail(in, PEG_ERROR_LIMIT, start,
                    "a string of %zu bytes is over the limit of %d; the file is probably damaged",
                    length, MAX_TEXT_BYTES);
    if (length == 0 || in->failed)
        return "";
    g_autofree char *stored = g_strndup(bytes, length);
    g_autofree char *text = name_from_cp949(stored);
    return arena_text(parser->memory, text);
}

const char *parse_text(jmx_parser *parser) {
    field_log *log = parser->log;
    if (log)
        field_log_take(log);
    const char *text = read_text(parser);
    if (log)
        field_log_take_text(log, text, parser->type > FIELD_TEXT);
    if (parser->mentions && *text && parser->type >= (log ? FIELD_OWN_NAME : FIELD_DATA_PATH))
        g_array_append_vals(parser->mentions,
                            &(mention){parser->type, text, log ? log->current : 0}, 1);
    return text;
}

const char **parse_texts(jmx_parser *parser, size_t *count) {
    const char **texts = PARSE_LIST(parser, const char *, count, LEAST_TEXT_BYTES);
    parse_limit_count(parser, count, MAX_TEXTS, "names");
    for (size_t i = 0; i < *count; i++)
        texts[i] = parse_text(parser);
    return texts;
}

transform parse_transform(jmx_parser *parser, const char *rotation, const char *translation) {
    transform value;
    parse_field(parser, rotation, FIELD_F32);
    reader_copy(&parser->in, value.rotation.raw, sizeof value.rotation.raw);
    parse_field(parser, translation, FIELD_POINTS);
    reader_copy(&parser->in, value.translation.raw, sizeof value.translation.raw);
    value.rotation = glms_quat_normalize(value.rotation);
    return value;
}

void parse_spare_bytes(jmx_parser *parser) {
    size_t left = reader_left(&parser->in);
    if (left > 0)
        warnings_add_about(parser->warnings, &spare_bytes, NULL, parser->reference,
                           "%s: %zu spare bytes follow offset %zu", parser->reference, left,
                           parser->in.offset);
}

size_t field_size(field_type type) {
    if (type >= FIELD_TEXT)
        return sizeof(const char *);
    return type == FIELD_U8 ? sizeof(uint8_t) : sizeof(uint32_t);
}

void parse_fields(jmx_parser *parser, const jmx_field *fields, void *record) {
    for (const jmx_field *field = fields; field->name; field++) {
        void *value = (char *)record + field->offset;
        parse_field(parser, field->name, field->type);
        if (field->type >= FIELD_TEXT)
            *(const char **)value = parse_text(parser);
        else
            reader_copy(&parser->in, value, field->count * field_size(field->type));
    }
}
