#include "cli/option.h"

#include "common/text.h"

#include <float.h>
#include <string.h>

static const option *option_at(const command_line *line, size_t index) {
    return &g_array_index(line->options, option, index);
}

static const option *find_spelling(const command_line *line, const char *word) {
    for (guint i = 0; word[0] == '-' && i < line->options->len; i++) {
        const option *row = option_at(line, i);
        if (word[1] == '-' ? g_str_equal(word + 2, row->name) : word[1] && word[1] == row->letter)
            return row;
    }
    return NULL;
}

// GOption knows "-j 8", but not make's "-j8".
static char **with_letters_apart(const command_line *line, char **arguments) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    bool is_value = false;
    for (; *arguments && (is_value || !g_str_equal(*arguments, "--")); arguments++) {
        const char *word = *arguments;
        const option *row = is_value ? NULL : find_spelling(line, word);
        bool takes_value = row && row->type != OPTION_FLAG;
        bool is_joined = takes_value && row->type == OPTION_INTEGER && word[1] != '-' && word[2];
        if (is_joined)
            g_strv_builder_add(words, (char[]){'-', row->letter, '\0'});
        g_strv_builder_add(words, is_joined ? word + 2 : word);
        is_value = takes_value && !is_joined;
    }
    g_strv_builder_addv(words, (const char **)arguments);
    return g_strv_builder_end(words);
}

bool command_line_parse(command_line *line, GArray *options, const usage *about, char **arguments,
                        peg_error *error) {
    *line = (command_line){.options = options, .values = g_new0(char **, options->len)};
    g_autofree gboolean *flags = g_new0(gboolean, options->len);
    g_autofree GOptionEntry *entries = g_new0(GOptionEntry, options->len + 2);
    // As arrays of file names, values keep their bytes in any locale, and repeats can be seen.
    for (guint i = 0; i < options->len; i++) {
        const option *row = option_at(line, i);
        bool is_flag = row->type == OPTION_FLAG;
        entries[i] = (GOptionEntry){row->name,
                                    row->letter,
                                    row->help ? 0 : G_OPTION_FLAG_HIDDEN,
                                    is_flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
                                    is_flag ? (void *)&flags[i] : (void *)&line->values[i],
                                    row->help,
                                    row->placeholder};
    }
    entries[options->len] = (GOptionEntry){.long_name = G_OPTION_REMAINING,
                                           .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                           .arg_data = &line->operands};
    g_autofree char *example = g_strconcat("Example:\n  ", about->example, "\n", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(about->operands);
    g_option_context_set_summary(context, about->summary);
    g_option_context_set_description(context, example);
    g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) words = with_letters_apart(line, arguments);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse_strv(context, &words, &failure))
        return FAIL(error, PEG_ERROR_ARGUMENT, "%s; see `pegbar %s --help`", failure->message,
                    about->name);
    for (guint i = 0; i < options->len; i++) {
        if (flags[i])
            line->values[i] = g_new0(char *, 1);
    }
    if (!line->operands)
        line->operands = g_new0(char *, 1);
    return true;
}

static char **values_of(const command_line *line, const char *name) {
    for (guint i = 0; i < line->options->len; i++) {
        if (g_str_equal(option_at(line, i)->name, name))
            return line->values[i];
    }
    return NULL;
}

bool command_line_has(const command_line *line, const char *name) {
    return values_of(line, name) != NULL;
}

const char *command_line_value(const command_line *line, const char *name) {
    char **values = values_of(line, name);
    return values ? values[0] : NULL;
}

// "a, b or c"
static char *alternatives(char *const *words, const char *prefix) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; words[i]; i++) {
        const char *joint = words[i + 1] ? ", " : " or ";
        g_string_append_printf(text, "%s%s%s", i > 0 ? joint : "", prefix, words[i]);
    }
    return g_string_free(text, FALSE);
}

static bool check_company(const command_line *line, const option *row, peg_error *error) {
    g_auto(GStrv) excluded = g_strsplit(row->excludes ? row->excludes : "", " ", -1);
    for (size_t i = 0; excluded[i]; i++) {
        if (command_line_has(line, excluded[i]))
            return FAIL(error, PEG_ERROR_ARGUMENT, "--%s does not go with --%s; leave one out",
                        row->name, excluded[i]);
    }
    if (!row->needs)
        return true;
    g_auto(GStrv) needed = g_strsplit(row->needs, " ", -1);
    for (size_t i = 0; needed[i]; i++) {
        if (command_line_has(line, needed[i]))
            return true;
    }
    g_autofree char *names = alternatives(needed, "--");
    return FAIL(error, PEG_ERROR_ARGUMENT, "--%s has no effect without %s", row->name, names);
}

static bool store_choice(const option *row, const char *text, int *field, peg_error *error) {
    g_auto(GStrv) words = g_strsplit(row->placeholder, "|", -1);
    for (*field = 0; words[*field]; ++*field) {
        if (g_str_equal(text, words[*field]))
            return true;
    }
    g_autofree char *all = alternatives(words, "");
    return FAIL(error, PEG_ERROR_ARGUMENT, "--%s takes %s, not \"%s\"", row->name, all, text);
}

static bool store_integer(const option *row, const char *text, int *field, peg_error *error) {
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, (gint64)row->least, (gint64)row->most, &value, NULL))
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "--%s takes a whole number from %.0f to %.0f, not \"%s\"", row->name,
                    row->least, row->most, text);
    *field = (int)value;
    return true;
}

static bool store_number(const option *row, const char *text, double *field, peg_error *error) {
    // Much of the engine works in floats, where a smaller number would become 0.
    double least = row->least + (row->above_least ? FLT_MIN : 0);
    if (parse_number(text, field) && *field >= least && *field <= row->most)
        return true;
    return FAIL(error, PEG_ERROR_ARGUMENT, "--%s takes a number %s %g and at most %g, not \"%s\"",
                row->name, row->above_least ? "above" : "of at least", row->least, row->most, text);
}

static bool store(const option *row, char **values, void *field, peg_error *error) {
    for (size_t i = 0; values[i]; i++) {
        // Most likely a shell variable that is not set.
        if (!*values[i] && !g_str_equal(row->placeholder, "TEXT"))
            return FAIL(error, PEG_ERROR_ARGUMENT, "--%s takes %s, but its value is empty",
                        row->name, row->placeholder);
        if (row->type != OPTION_TEXTS && !g_str_equal(values[i], values[0]))
            return FAIL(error, PEG_ERROR_ARGUMENT,
                        "--%s is given twice, with different values; keep one", row->name);
    }
    g_assert(values[0] || row->type == OPTION_FLAG);
    switch (row->type) {
    case OPTION_FLAG:
        *(bool *)field = true;
        break;
    case OPTION_TEXT:
        *(const char **)field = values[0];
        break;
    case OPTION_TEXTS:
        *(char ***)field = values;
        break;
    case OPTION_INTEGER:
        return store_integer(row, values[0], field, error);
    case OPTION_NUMBER:
        return store_number(row, values[0], field, error);
    case OPTION_CHOICE:
        return store_choice(row, values[0], field, error);
    }
    return true;
}

bool command_line_store(const command_line *line, void *own, void *shared, peg_error *error) {
    for (guint i = 0; i < line->options->len; i++) {
        const option *row = option_at(line, i);
        char *record = row->is_shared ? shared : own;
        if (line->values[i] && (!store(row, line->values[i], record + row->offset, error) ||
                                !check_company(line, row, error)))
            return false;
    }
    return true;
}

char **command_line_options(const command_line *line, const char *const *left_out) {
    GPtrArray *words = g_ptr_array_new();
    for (guint i = 0; i < line->options->len; i++) {
        const option *row = option_at(line, i);
        if (!line->values[i] || g_strv_contains(left_out, row->name))
            continue;
        if (row->type == OPTION_FLAG)
            g_ptr_array_add(words, g_strconcat("--", row->name, NULL));
        for (char **value = line->values[i]; *value; value++)
            g_ptr_array_add(words, g_strconcat("--", row->name, "=", *value, NULL));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}

void command_line_clear(command_line *line) {
    for (guint i = 0; line->options && i < line->options->len; i++)
        g_strfreev(line->values[i]);
    g_free(line->values);
    g_strfreev(line->operands);
    g_clear_pointer(&line->options, g_array_unref);
}
