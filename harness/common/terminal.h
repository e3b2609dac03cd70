// Text for people. Control characters in it are shown as escapes, never obeyed.
#ifndef COMMON_TERMINAL_H
#define COMMON_TERMINAL_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef enum text_style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
} text_style;

// Whether the stream is a terminal that can redraw a line.
bool is_terminal(FILE *stream);

// Styled only on a terminal, and without NO_COLOR.
void say(FILE *stream, text_style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void say_line(FILE *stream, text_style style, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Aligned columns. Each row is a NULL-terminated array of cells; the first is the heading.
// Columns that hold only numbers are aligned to the right.
GPtrArray *text_table_new(void);
void text_table_add(GPtrArray *table, const char *first, ...) G_GNUC_NULL_TERMINATED;
void text_table_print(const GPtrArray *table, FILE *stream);

#endif
