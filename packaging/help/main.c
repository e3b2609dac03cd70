// Usage: write_help TEMPLATES OUTPUT
//
// Run by the build. Fills the templates in one folder, and writes the results into the other.
#include "help.h"

#include "common/files.h"

#include <string.h>

bool placeholder_takes_folder(const char *placeholder) {
    return g_regex_match_simple("^(DIR|FOLDER)(\\.\\.\\.)?$", placeholder, 0, 0);
}

bool placeholder_takes_file(const char *placeholder) {
    return g_regex_match_simple("(^|\\|)(FILE|PATH|LIB)$", placeholder, 0, 0);
}

char *placeholder_words(const char *placeholder) {
    GString *words = g_string_new(NULL);
    g_auto(GStrv) parts = g_strsplit(placeholder, "|", -1);
    for (char **part = parts; *part; part++) {
        if (g_ascii_islower(**part))
            g_string_append_printf(words, "%s%s", words->len ? " " : "", *part);
    }
    return g_string_free(words, FALSE);
}

GArray *visible_options(const command *self) {
    GArray *options = command_options(self);
    for (guint i = options->len; i-- > 0;) {
        if (!g_array_index(options, option, i).help)
            g_array_remove_index(options, i);
    }
    return options;
}

// The writer's text takes the place of the line that holds @COMMANDS@.
static bool fill(const char *template_path, const char *output_path, void (*write)(GString *out),
                 peg_error *error) {
    g_auto(peg_bytes) template = {0};
    if (!peg_read_file(template_path, PEG_MAX_TEXT_BYTES, &template, error))
        return false;
    g_auto(GStrv) halves = g_regex_split_simple(".*@COMMANDS@\n", (char *)template.data, 0, 0);
    g_assert(g_strv_length(halves) == 2);
    g_autoptr(GString) text = g_string_new(halves[0]);
    g_string_replace(text, "@VERSION@", peg_version(), 0);
    write(text);
    g_string_append(text, halves[1]);
    return write_file(output_path, text->str, text->len, error);
}

int main(int count, char **arguments) {
    static const struct {
        const char *template, *output;
        void (*write)(GString *out);
    } files[] = {{"pegbar.1.in", "pegbar.1", write_man_commands},
                 {"pegbar.bash.in", "pegbar", write_bash_commands},
                 {"pegbar.zsh.in", "_pegbar", write_zsh_commands}};
    g_assert(count == 3);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *template = g_build_filename(arguments[1], files[i].template, NULL);
        g_autofree char *output = g_build_filename(arguments[2], files[i].output, NULL);
        peg_error error;
        if (!fill(template, output, files[i].write, &error))
            return (int)print_failure(&error);
    }
    return EXIT_OK;
}
