// The zsh completion's branch for each command.
#include "help.h"

#include <string.h>

// For a specification between single quotes.
static void append_escaped(GString *out, const char *text) {
    for (; *text; text++) {
        if (*text == '\'')
            g_string_append(out, "'\\''");
        else
            g_string_append_printf(out, "%s%c", strchr("[]:\\", *text) ? "\\" : "", *text);
    }
}

static void append_value(GString *out, const char *placeholder) {
    g_autofree char *words = placeholder_words(placeholder);
    g_string_append_c(out, ':');
    append_escaped(out, placeholder);
    if (placeholder_takes_folder(placeholder))
        g_string_append(out, ":_files -/");
    else if (placeholder_takes_file(placeholder))
        g_string_append(out, ":_files");
    else if (*words)
        g_string_append_printf(out, ":(%s)", words);
    else
        g_string_append(out, ": ");
}

static void write_spelling(GString *out, const option *row, const char *spelling) {
    g_string_append_printf(out, "    '%s%s[", row->type == OPTION_TEXTS ? "*" : "", spelling);
    append_escaped(out, row->help);
    g_string_append_c(out, ']');
    if (row->placeholder)
        append_value(out, row->placeholder);
    g_string_append(out, "' \\\n");
}

static void write_command(GString *out, const command *self) {
    g_string_append_printf(out, "%s)\n  _arguments -S '--help[Show these options]' \\\n",
                           self->usage.name);
    g_autoptr(GArray) options = visible_options(self);
    for (guint i = 0; i < options->len; i++) {
        const option *row = &g_array_index(options, option, i);
        g_autofree char *spelling = g_strconcat("--", row->name, row->placeholder ? "=" : "", NULL);
        write_spelling(out, row, spelling);
        if (row->letter)
            write_spelling(out, row, (char[]){'-', row->letter, '\0'});
    }
    g_string_append_printf(out, "    '*:file:_files%s'\n  ;;\n",
                           placeholder_takes_folder(self->usage.operands) ? " -/" : "");
}

void write_zsh_commands(GString *out) {
    for (const command *const *each = all_commands; *each; each++)
        write_command(out, *each);
    g_string_append(out, "'')\n  local -a summaries=(\n");
    for (const command *const *each = all_commands; *each; each++) {
        g_string_append_printf(out, "    '%s:", (*each)->usage.name);
        append_escaped(out, (*each)->usage.summary);
        g_string_append(out, "'\n");
    }
    g_string_append(out, "  )\n  _describe command summaries\n  ;;\n");
}
