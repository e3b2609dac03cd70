#include "base/warnings.h"

#include <stdarg.h>

static void clear_warning(void *item) {
    const peg_warning *warning = item;
    g_free((char *)warning->message);
}

void warnings_add(warning_list *list, const warning_kind *kind, const char *format, ...) {
    if (!list)
        return;
    if (!list->items) {
        list->items = g_array_new(FALSE, FALSE, sizeof(peg_warning));
        g_array_set_clear_func(list->items, clear_warning);
    }
    for (guint i = 0; i < list->items->len; i++) {
        peg_warning *known = &g_array_index(list->items, peg_warning, i);
        if (g_str_equal(known->id, kind->id)) {
            known->count++;
            return;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    peg_warning warning = {.id = kind->id,
                           .message = peg_text_from_bytes(message),
                           .fix = kind->fix,
                           .severity = kind->severity,
                           .count = 1};
    g_array_append_val(list->items, warning);
}

size_t warnings_count(const warning_list *list) {
    return list->items ? list->items->len : 0;
}

const peg_warning *warnings_at(const warning_list *list, size_t index) {
    return index < warnings_count(list) ? &g_array_index(list->items, peg_warning, index) : NULL;
}

void warnings_clear(warning_list *list) {
    g_clear_pointer(&list->items, g_array_unref);
}
