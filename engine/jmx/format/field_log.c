#include "jmx/format/field_log.h"

#include <string.h>

static void clear_field(void *item) {
    g_byte_array_unref(((logged_field *)item)->bytes);
}

void field_log_init(field_log *log, const reader *in) {
    *log = (field_log){.in = in,
                       .fields = g_array_new(FALSE, FALSE, sizeof(logged_field)),
                       .record_count = 1,
                       .taken = g_new0(bool, in->size + 1),
                       .stream = g_byte_array_new()};
    g_array_set_clear_func(log->fields, clear_field);
    field_log_begin(log, "signature", FIELD_BYTES, PEG_CONCERN_DATA);
}

void field_log_clear(field_log *log) {
    g_clear_pointer(&log->fields, g_array_unref);
    g_clear_pointer(&log->stream, g_byte_array_unref);
    g_clear_pointer(&log->taken, g_free);
}

static void append(field_log *log, const void *bytes, size_t size) {
    logged_field *field = field_log_at(log, log->current);
    if (field->type == FIELD_LAYOUT)
        return;
    g_byte_array_append(field->bytes, bytes, (guint)size);
    g_byte_array_append(log->stream, bytes, (guint)size);
}

static void catch_up(field_log *log) {
    g_assert(log->offset <= log->in->offset);
    memset(log->taken + log->offset, true, log->in->offset - log->offset);
    log->offset = log->in->offset;
}

void field_log_take(field_log *log) {
    if (log->offset < log->in->offset)
        append(log, log->in->data + log->offset, log->in->offset - log->offset);
    catch_up(log);
}

void field_log_take_text(field_log *log, const char *text, bool is_name) {
    logged_field *field = field_log_at(log, log->current);
    field->text = text;
    field->text_count++;
    // What a name says is kept apart, so that a rename can be followed.
    if (is_name)
        append(log, &(bool){*text != '\0'}, 1);
    else
        append(log, text, strlen(text) + 1);
    catch_up(log);
}

void field_log_begin(field_log *log, const char *name, field_type type, peg_concern concern) {
    field_log_take(log);
    // A scope can be long, but fields that alternate lie at its end.
    enum { LOOK_BACK = 32 };
    size_t count = log->fields->len;
    for (size_t i = count; i-- > log->scope_start && count - i <= LOOK_BACK;) {
        const logged_field *field = field_log_at(log, i);
        if (field->type == type && g_str_equal(field->name, name)) {
            log->current = i;
            return;
        }
    }
    logged_field added = {log->record, log->scope, name,
                          type,        concern,    .bytes = g_byte_array_new()};
    log->current = count;
    g_array_append_val(log->fields, added);
}

void field_log_enter(field_log *log, size_t record, const char *scope) {
    field_log_take(log);
    log->record = record;
    log->scope = scope;
    log->scope_start = log->fields->len;
}

void field_log_finish(field_log *log) {
    field_log_enter(log, 0, NULL);
    field_log_begin(log, "other bytes", FIELD_BYTES, PEG_CONCERN_DATA);
    for (size_t i = 0; i < log->in->size; i++) {
        if (!log->taken[i])
            append(log, log->in->data + i, 1);
    }
}
