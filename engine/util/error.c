#include "util/error.h"

#include <stdarg.h>

void error_set(peg_error *error, peg_error_code code, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *text = peg_text_from_bytes(raw);
    error->code = code;
    g_strlcpy(error->message, text, sizeof error->message);
    // A cut may have fallen inside a character.
    const char *end = NULL;
    g_utf8_validate(error->message, -1, &end);
    error->message[end - error->message] = '\0';
}
