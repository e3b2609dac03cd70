// The bash completion's table: what may follow pegbar, each command and each option.
#include "help.h"

static char *offer_for(const char *placeholder) {
    if (placeholder_takes_folder(placeholder))
        return g_strdup("/folder");
    return placeholder_takes_file(placeholder) ? g_strdup("/file") : placeholder_words(placeholder);
}

static void write_command(GString *out, const command *self) {
    const char *name = self->usage.name;
    g_autoptr(GString) spellings = g_string_new("--help");
    g_autoptr(GArray) options = visible_options(self);
    for (guint i = 0; i < options->len; i++) {
        const option *row = &g_array_index(options, option, i);
        g_string_append_printf(spellings, " --%s", row->name);
        if (!row->placeholder)
            continue;
        g_autofree char *offer = offer_for(row->placeholder);
        g_string_append_printf(out, "        ['pegbar %s --%s']='%s'\n", name, row->name, offer);
        if (row->letter)
            g_string_append_printf(out, "        ['pegbar %s -%c']='%s'\n", name, row->letter,
                                   offer);
    }
    g_string_append_printf(out, "        ['pegbar %s']='%s'\n", name, spellings->str);
}

void write_bash_commands(GString *out) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (const command *const *each = all_commands; *each; each++) {
        write_command(out, *each);
        g_string_append_printf(names, "%s ", (*each)->usage.name);
    }
    g_string_append_printf(out, "        ['pegbar']='%s--help --version'\n", names->str);
}
