#include "help.h"

// Text between backquotes is set in bold.
static void append_roff(GString *out, const char *before, const char *text, const char *after) {
    g_string_append_printf(out, "%s\\&", before);
    bool is_bold = false;
    for (; *text; text++) {
        if (*text == '`')
            g_string_append(out, (is_bold = !is_bold) ? "\\fB" : "\\fR");
        else if (*text == '-' || *text == '\'' || *text == '\\')
            g_string_append(out, *text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : "\\(rs");
        else
            g_string_append_c(out, *text);
    }
    g_string_append(out, after);
}

static void write_option(GString *out, const option *row) {
    g_string_append(out, ".TP\n");
    if (row->letter)
        g_string_append_printf(out, "\\fB\\-%c\\fR, ", row->letter);
    append_roff(out, "\\fB\\-\\-", row->name, "\\fR");
    if (row->placeholder)
        append_roff(out, " \\fI", row->placeholder, "\\fR");
    append_roff(out, "\n", row->help, "\n");
}

void write_man_commands(GString *out) {
    for (const command *const *each = all_commands; *each; each++) {
        const usage *about = &(*each)->usage;
        append_roff(out, ".SS pegbar ", about->name, " [OPTION...] ");
        append_roff(out, "", about->operands, "\n");
        append_roff(out, "", about->summary, ".\n");
        g_autoptr(GArray) options = visible_options(*each);
        for (guint i = 0; i < options->len; i++)
            write_option(out, &g_array_index(options, option, i));
        append_roff(out, ".PP\nExample:\n.RS\n.EX\n", about->example, "\n.EE\n.RE\n");
    }
}
