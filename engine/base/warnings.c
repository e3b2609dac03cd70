#include "base/warnings.h"

#include <stdarg.h>

// A damaged file may raise one for each of millions of entries.
enum { MAX_OCCURRENCES_OF_AN_ID = 1000 };

static peg_warning *obtain(warning_list *list, const warning_kind *kind) {
    if (!list->items) {
        list->items = g_array_new(FALSE, FALSE, sizeof(peg_warning));
        list->occurrences = g_array_new(FALSE, FALSE, sizeof(peg_occurrence));
        list->texts = g_string_chunk_new(256);
    }
    guint index = 0;
    while (index < list->items->len && !g_str_equal(warnings_at(list, index)->id, kind->id))
        index++;
    if (index == list->items->len)
        g_array_append_vals(
            list->items,
            &(peg_warning){.id = kind->id, .fix = kind->fix, .severity = kind->severity}, 1);
    return &g_array_index(list->items, peg_warning, index);
}

static const char *keep_text(warning_list *list, const char *bytes) {
    g_autofree char *text = peg_text_from_bytes(bytes);
    return g_string_chunk_insert(list->texts, text);
}

G_GNUC_PRINTF(5, 0)
static void add(warning_list *list, const warning_kind *kind, const char *path, const char *subject,
                const char *format, va_list arguments) {
    peg_warning *warning = obtain(list, kind);
    if (warning->count++ >= MAX_OCCURRENCES_OF_AN_ID)
        return;
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    const char *message = keep_text(list, words);
    peg_occurrence added = {kind->id, path ? g_string_chunk_insert_const(list->texts, path) : NULL,
                            subject ? keep_text(list, subject) : message, message};
    g_array_append_val(list->occurrences, added);
    if (!warning->message)
        warning->message = message;
}

void warnings_add(warning_list *list, const warning_kind *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (list)
        add(list, kind, list->reading, NULL, format, arguments);
    va_end(arguments);
}

void warnings_add_about(warning_list *list, const warning_kind *kind, const char *path,
                        const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (list)
        add(list, kind, path, subject, format, arguments);
    va_end(arguments);
}

const peg_occurrence *warnings_occurrence(const warning_list *list, size_t index) {
    return list->occurrences && index < list->occurrences->len
               ? &g_array_index(list->occurrences, peg_occurrence, index)
               : NULL;
}

size_t warnings_count(const warning_list *list) {
    return list->items ? list->items->len : 0;
}

const peg_warning *warnings_at(const warning_list *list, size_t index) {
    return index < warnings_count(list) ? &g_array_index(list->items, peg_warning, index) : NULL;
}

void warnings_clear(warning_list *list) {
    g_clear_pointer(&list->items, g_array_unref);
    g_clear_pointer(&list->occurrences, g_array_unref);
    g_clear_pointer(&list->texts, g_string_chunk_free);
}
