#include "select/path_list.h"

#include <stdio.h>
#include <string.h>

#define ADVICE "give one path a line, as `git diff --name-only` prints them"
#define SEPARATORS " \t,;|\"'"

// Windows PowerShell redirects output as UTF-16.
static char *as_text(const char *bytes, size_t size) {
    if (size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, NULL);
    size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    GString *text = g_string_new(NULL);
    for (size_t i = mark; i < size; i++) {
        // Without its mark, UTF-16 would read as a path of one letter for each character.
        if (i >= 5 && !bytes[i] && !bytes[i - 2] && !bytes[i - 4])
            return g_string_free(text, TRUE);
        g_string_append_c(text, bytes[i] ? bytes[i] : '\n'); // from git diff -z
    }
    return g_string_free(text, FALSE);
}

// Git quotes a name with unusual characters, and escapes them as C does.
static char *unquoted(const char *text) {
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"' || text[length - 2] == '\\')
        return g_strdup(text);
    g_autofree char *inside = g_strndup(text + 1, length - 2);
    return g_strcompress(inside);
}

static bool is_json(const char *line) {
    if (!strchr("[{", line[0]))
        return false;
    const char *next = line + 1 + strspn(line + 1, " \t");
    return !*next || strchr("\"]}{", *next);
}

// What a line is that cannot be read as paths, or NULL.
static const char *name_foreign_form(const char *line) {
    for (const char *at = line; *at; at++) {
        if (g_ascii_iscntrl(*at) && *at != '\t')
            return *at == '\033' ? "coloured" : "not text";
    }
    const char *bar = strstr(line, " | ");
    const char *count = bar ? bar + 2 + strspn(bar + 2, " ") : "";
    if (g_ascii_isdigit(*count) || g_str_has_prefix(count, "Bin "))
        return "a table of changes";
    if (strstr(line, " => "))
        return "a shortened rename";
    if (g_str_has_prefix(line, "diff --git ") || g_str_has_prefix(line, "@@ -"))
        return "part of a patch";
    if (line[0] == '<' && g_str_has_suffix(line, ">"))
        return "XML";
    return is_json(line) ? "JSON" : NULL;
}

static bool ends_in_extension(const char *start, const char *end) {
    const char *at = end;
    while (at > start && g_ascii_isalnum(at[-1]))
        at--;
    return at < end && at > start && at[-1] == '.';
}

static void add_part(GPtrArray *parts, const char *start, const char *end) {
    g_autofree char *part = g_strndup(start, (size_t)(end - start));
    if (*g_strstrip(part))
        g_ptr_array_add(parts,
                        strchr(part, '\\') && end[0] == '"' ? g_strcompress(part) : unquoted(part));
}

// A path may have spaces, so it is any run of a few words that ends in an extension.
static void add_runs_of_words(GPtrArray *parts, const char *line) {
    enum { MAX_WORDS = 8 };
    const char *starts[MAX_WORDS];
    size_t count = 0;
    for (const char *at = line; *(at += strspn(at, SEPARATORS));) {
        const char *start = starts[count++ % MAX_WORDS] = at;
        at += strcspn(at, SEPARATORS);
        if (!ends_in_extension(start, at))
            continue;
        for (size_t i = 0; i < MIN(count, MAX_WORDS); i++) {
            if (starts[i] > line || *at)
                add_part(parts, starts[i], at);
        }
    }
}

// The status forms also list folders and submodules, which have no extension.
static void add_parts(GPtrArray *parts, const char *line) {
    const char *end = line + strlen(line);
    for (const char *tab = strchr(line, '\t'); tab; tab = strchr(tab + 1, '\t'))
        add_part(parts, tab + 1, tab + 1 + strcspn(tab + 1, "\t"));
    size_t status = strspn(line, "MADRCUT?!");
    if (status >= 1 && status <= 2 && line[status] == ' ')
        add_part(parts, line + status, end);
    add_runs_of_words(parts, line);
}

// `name` is for messages.
static bool path_list_parse(const char *bytes, size_t size, const char *name, path_list *list,
                            peg_error *error) {
    *list =
        (path_list){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *text = as_text(bytes, size);
    if (!text)
        return FAIL(error, PEG_ERROR_FORMAT, "%s: is not text; save it as UTF-8, and " ADVICE,
                    name);
    size_t number = 1;
    for (const char *at = text; *at; at += *at != '\0') {
        size_t length = strcspn(at, "\r\n");
        g_autofree char *line = g_strstrip(g_strndup(at, length));
        at += length;
        char *path = *line ? unquoted(line) : NULL;
        if (path)
            g_ptr_array_add(list->lines, path);
        if (path && !g_file_test(path, G_FILE_TEST_EXISTS)) {
            const char *form = name_foreign_form(line);
            if (form)
                return FAIL(error, PEG_ERROR_FORMAT, "%s: line %zu: is %s, not a path; " ADVICE,
                            name, number, form);
            add_parts(list->parts, line);
        }
        number += *at == '\n';
    }
    return true;
}

bool path_list_read_bytes(const char *path, char **bytes, size_t *size, peg_error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GIOChannel) input = g_str_equal(path, "-")
                                      ? g_io_channel_unix_new(fileno(stdin))
                                      : g_io_channel_new_file(path, "r", &failure);
    if (input && g_io_channel_set_encoding(input, NULL, &failure))
        g_io_channel_read_to_end(input, bytes, size, &failure);
    return !failure || FAIL(error, PEG_ERROR_IO, "--changed-from %s: %s", path, failure->message);
}

bool path_list_read(const char *path, path_list *list, peg_error *error) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_autofree char *name = g_strconcat("--changed-from ", path, NULL);
    return path_list_read_bytes(path, &bytes, &size, error) &&
           path_list_parse(bytes, size, name, list, error);
}

void path_list_clear(path_list *list) {
    g_clear_pointer(&list->lines, g_ptr_array_unref);
    g_clear_pointer(&list->parts, g_ptr_array_unref);
}
