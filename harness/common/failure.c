#include "common/failure.h"

#include "common/terminal.h"

void failure_set(peg_error *error, peg_error_code code, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    // Cut first: escaping then keeps a halved character valid.
    g_autofree char *valid = peg_text_from_bytes(raw);
    g_autofree char *cut = g_strndup(valid, sizeof error->message - 16);
    g_autofree char *text = peg_text_from_bytes(cut);
    g_strlcpy(error->message, text, sizeof error->message);
    error->code = code;
}

exit_status trouble(const peg_error *error) {
    say(stderr, STYLE_BAD, "pegbar: ");
    say_line(stderr, STYLE_PLAIN, "%s", error->message);
    return EXIT_TROUBLE;
}
