// Reading and writing the small pieces of text that users see. Results are the caller's.
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Valid UTF-8, with control characters spelled out.
char *text_printable(const char *raw);

// Valid UTF-8 in Unicode NFC: the form of keys, and of whatever is matched against them.
char *text_normalised(const char *raw);

// As one word of a shell command, quoted only if it must be.
char *text_shell_word(const char *raw);

// The candidate that `word` is most likely a misspelling of, or NULL.
const char *text_nearest(const char *word, const char *const *candidates);

// `*` matches anything, and `?` one character.
bool text_matches(const char *glob, const char *text);

// Whether "key:name" matches one of the globs. A glob without a colon may match the key alone.
// No globs match everything.
bool case_matches(char *const *globs, const char *key, const char *name);

// Whether any case of that key could match.
bool globs_may_match(char *const *globs, const char *key);

// A finite float, with nothing after it.
bool parse_number(const char *text, double *value);

// Such as 512M or 2GiB; a bare number is in bytes.
bool parse_memory(const char *text, uint64_t *bytes);

// The shortest spelling that reads back as the same float. It lasts for the full expression.
typedef struct number_text {
    char text[32];
} number_text;
number_text format_float(float value);
number_text format_rounded(double value); // to two significant digits, or a whole number
number_text format_count(size_t count);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

// Each frees the text that `field` owns, and gives it a new one, which may be made from the old.
void text_set(char **field, const char *text); // `text` may be NULL
void text_set_printf(char **field, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For sorting an array of `char *`.
int compare_texts(const void *first, const void *second);

#endif
