#include "common/terminal.h"

#include "common/text.h"

#include <string.h>
#include <unistd.h>

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

G_GNUC_PRINTF(3, 0)
static void say_list(FILE *stream, text_style style, const char *format, va_list arguments) {
    static const char *const codes[] = {NULL, "1", "2", "32", "33", "1;31"};
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *text = text_printable(raw);
    const char *no_colour = g_getenv("NO_COLOR");
    if (codes[style] && is_terminal(stream) && !(no_colour && *no_colour))
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], text);
    else
        fputs(text, stream);
}

void say(FILE *stream, text_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(stream, style, format, arguments);
    va_end(arguments);
}

void say_line(FILE *stream, text_style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(stream, style, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}

GPtrArray *text_table_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

void text_table_add(GPtrArray *table, const char *first, ...) {
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    va_list arguments;
    va_start(arguments, first);
    for (const char *cell = first; cell; cell = va_arg(arguments, const char *))
        g_strv_builder_add(cells, cell);
    va_end(arguments);
    g_ptr_array_add(table, g_strv_builder_end(cells));
}

static int columns_taken(const char *cell) {
    g_autofree char *text = text_printable(cell);
    int columns = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        columns += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return columns;
}

void text_table_print(const GPtrArray *table, FILE *stream) {
    enum { MAX_COLUMNS = 32 };
    int widths[MAX_COLUMNS] = {0};
    bool has_words[MAX_COLUMNS] = {0};
    for (guint row = 0; row < table->len; row++) {
        char **cells = table->pdata[row];
        for (size_t i = 0; i < MAX_COLUMNS && cells[i]; i++) {
            widths[i] = MAX(widths[i], columns_taken(cells[i]));
            has_words[i] |= row > 0 && cells[i][strspn(cells[i], "0123456789.,+-e%x")] != '\0';
        }
    }
    for (guint row = 0; row < table->len; row++) {
        char **cells = table->pdata[row];
        for (size_t i = 0; i < MAX_COLUMNS && cells[i]; i++) {
            int gap = widths[i] - columns_taken(cells[i]);
            int before = (i > 0 ? 2 : 0) + (has_words[i] ? 0 : gap);
            int after = has_words[i] && cells[i + 1] ? gap : 0;
            say(stream, row == 0 ? STYLE_STRONG : STYLE_PLAIN, "%*s%s%*s", before, "", cells[i],
                after, "");
        }
        fputc('\n', stream);
    }
}
