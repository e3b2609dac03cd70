#include "live2d/json/syntax.h"

#include "files/file.h"

#include <string.h>

static const warning_kind REFUSED_SYNTAX = {
    "json-official-syntax", PEG_WARNING,
    "save the file as standard JSON, with plain decimals, no \\u escapes, and a comma or new line "
    "after each number"};

typedef enum oddity {
    ODD_ESCAPE,
    ODD_EXPONENT,
    ODD_NUMBER_END,
    ODD_QUOTES,
    ODD_WORD,
    ODD_COMMENT,
    ODDITY_COUNT,
} oddity;

#define REFUSED ", which the official player refuses"

// A subject is stored in goldens, so it must not change.
static const struct {
    const char *subject, *words;
} oddities[ODDITY_COUNT] = {
    [ODD_ESCAPE] = {"escape", "a \\u escape" REFUSED},
    [ODD_EXPONENT] = {"exponent", "a number with an exponent" REFUSED},
    [ODD_NUMBER_END] = {"number end", "a number that no comma or new line follows" REFUSED},
    [ODD_QUOTES] = {"quotes", "text in single quotes" REFUSED},
    [ODD_WORD] = {"word", "a word other than true, false and null in lower case" REFUSED},
    [ODD_COMMENT] = {"comment", "a comment, which JSON does not allow"},
};

typedef struct scan {
    const char *first[ODDITY_COUNT];
} scan;

static void note(scan *found, oddity kind, const char *at) {
    if (!found->first[kind])
        found->first[kind] = at;
}

// Each of these returns what follows its token.

static const char *scan_string(scan *found, const char *start) {
    if (*start == '\'')
        note(found, ODD_QUOTES, start);
    const char *at = start + 1;
    for (; *at && *at != *start; at++) {
        if (*at == '\\' && at[1] && *++at == 'u')
            note(found, ODD_ESCAPE, at);
    }
    return at + (*at != '\0');
}

static const char *scan_number(scan *found, const char *start) {
    const char *at = start;
    for (; g_ascii_isdigit(*at) || *at == '.' || *at == '-' || *at == '+' || (*at | 0x20) == 'e';
         at++) {
        if ((*at | 0x20) == 'e')
            note(found, ODD_EXPONENT, at);
    }
    if (*at != ',' && *at != '\r' && *at != '\n')
        note(found, ODD_NUMBER_END, at);
    return at;
}

static const char *scan_word(scan *found, const char *start) {
    size_t length = strspn(start, G_CSET_a_2_z G_CSET_A_2_Z);
    const char *known = *start == 't' ? "true" : *start == 'f' ? "false" : "null";
    if (length != strlen(known) || strncmp(start, known, length) != 0)
        note(found, ODD_WORD, start);
    return start + length;
}

static const char *scan_comment(scan *found, const char *start) {
    note(found, ODD_COMMENT, start);
    const char *closer = start[1] == '*' ? "*/" : "\n";
    const char *end = start[1] ? strstr(start + 2, closer) : NULL;
    return end ? end + strlen(closer) : start + strlen(start);
}

static const char *scan_token(scan *found, const char *at) {
    if (*at == '/')
        return scan_comment(found, at);
    if (g_ascii_isdigit(*at))
        return scan_number(found, at);
    if (*at == '"' || *at == '\'')
        return scan_string(found, at);
    return g_ascii_isalpha(*at) ? scan_word(found, at) : at + 1;
}

void syntax_check(const char *text, const char *path, warning_list *warnings) {
    scan found = {0};
    for (const char *at = text; warnings && *at;)
        at = scan_token(&found, at);
    for (oddity kind = 0; kind < ODDITY_COUNT; kind++) {
        if (!found.first[kind])
            continue;
        size_t line = 1;
        for (const char *at = text; at < found.first[kind]; at++)
            line += *at == '\n';
        g_autofree char *name = g_path_get_basename(path);
        warnings_add_about(warnings, &REFUSED_SYNTAX, path, oddities[kind].subject,
                           "%s: line %zu has %s", name, line, oddities[kind].words);
    }
}

json_object *syntax_read_file(const char *path, warning_list *warnings, peg_error *error) {
    g_auto(peg_bytes) bytes = {0};
    if (!peg_read_file(path, PEG_MAX_TEXT_BYTES, &bytes, error))
        return NULL;
    json_object *root = json_parse(&bytes, path, json_type_object, error);
    if (root)
        syntax_check((const char *)bytes.data, path, warnings);
    return root;
}
