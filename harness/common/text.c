#include "common/text.h"

#include <float.h>
#include <math.h>
#include <pegbar/base.h>
#include <string.h>

char *text_printable(const char *raw) {
    g_autofree char *valid = peg_text_from_bytes(raw);
    GString *text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool reorders = (character >= 0x202A && character <= 0x202E) ||
                        (character >= 0x2066 && character <= 0x2069);
        if (g_unichar_iscntrl(character) || reorders || (character | 1) == 0xFFFF)
            g_string_append_printf(text, character < 0x80 ? "\\x%02X" : "\\u%04X", character);
        else
            g_string_append_unichar(text, character);
    }
    return g_string_free(text, FALSE);
}

char *text_normalised(const char *raw) {
    g_autofree char *valid = peg_text_from_bytes(raw);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
}

char *text_shell_word(const char *raw) {
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+.,/:=@";
    return *raw && !raw[strspn(raw, plain)] ? g_strdup(raw) : g_shell_quote(raw);
}

static size_t edit_distance(const char *first, const char *second) {
    size_t length = strlen(second);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; first[i]; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t swap = diagonal + (g_ascii_tolower(first[i]) != g_ascii_tolower(second[j - 1]));
            diagonal = row[j];
            row[j] = MIN(swap, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_nearest(const char *word, const char *const *candidates) {
    enum { LONGEST_WORD = 200 };
    const char *nearest = NULL;
    size_t least = MAX(strlen(word) / 2, 2) + 1;
    for (size_t i = 0; candidates[i] && strlen(word) < LONGEST_WORD; i++) {
        size_t distance = edit_distance(word, candidates[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

bool text_matches(const char *glob, const char *text) {
    g_autofree char *pattern = text_normalised(glob);
    g_autofree char *subject = text_normalised(text);
    return g_pattern_match_simple(pattern, subject);
}

bool case_matches(char *const *globs, const char *key, const char *name) {
    if (!globs || !globs[0])
        return true;
    g_autofree char *whole = g_strconcat(key, ":", name, NULL);
    for (size_t i = 0; globs[i]; i++) {
        if (text_matches(globs[i], whole) || text_matches(globs[i], key))
            return true;
    }
    return false;
}

bool globs_may_match(char *const *globs, const char *key) {
    for (size_t i = 0; globs && globs[i]; i++) {
        // Up to its first wildcard, a glob has to agree with the key.
        g_autofree char *glob = text_normalised(globs[i]);
        size_t fixed = MIN(strcspn(glob, "*?"), strlen(key));
        const char *colon = strchr(glob, ':');
        g_autofree char *key_part = g_strndup(glob, colon ? (size_t)(colon - glob) : 0);
        bool splits_plainly = colon && !strchr(key, ':') && !strchr(colon + 1, ':');
        if (splits_plainly ? text_matches(key_part, key) : strncmp(glob, key, fixed) == 0)
            return true;
    }
    return !globs || !globs[0];
}

bool parse_number(const char *text, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, " \t")] && fabs(*value) <= FLT_MAX;
}

bool parse_memory(const char *text, uint64_t *bytes) {
    static const char units[] = "KMGT";
    char *end = NULL;
    double amount = g_ascii_strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, g_ascii_toupper(*end)) : NULL;
    if (unit) {
        amount = ldexp(amount, 10 * (int)(unit - units + 1));
        end += end[1] == 'i' ? 2 : 1;
    }
    if (!(amount >= 1 && amount < 1e18) || (*end && g_ascii_strcasecmp(end, "B") != 0))
        return false;
    *bytes = (uint64_t)amount;
    return true;
}

// No decimal with fewer digits than this lies near enough to stand for it. It spares trying them.
static int fewest_digits(float value) {
    if (!isnormal(value))
        return FLT_DIG;
    double size = fabs((double)value);
    double reach = 0.51 * ldexp(FLT_EPSILON, ilogbf(value));
    double scale = pow(10, FLT_DIG - 1 - floor(log10(size)));
    int digits = FLT_DIG;
    for (; digits < FLT_DECIMAL_DIG && fabs(size * scale - rint(size * scale)) > reach * scale;
         digits++)
        scale *= 10;
    return digits;
}

number_text format_float(float value) {
    number_text number = {0};
    for (int digits = fewest_digits(value); digits <= FLT_DECIMAL_DIG; digits++) {
        g_snprintf(number.text, sizeof number.text, "%.*g", digits, (double)value);
        if ((float)g_ascii_strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

number_text format_rounded(double value) {
    number_text number;
    bool whole = fabs(value) >= 10 && fabs(value) < 1e15;
    g_snprintf(number.text, sizeof number.text, whole ? "%.0f" : "%.2g", value);
    return number;
}

number_text format_count(size_t count) {
    number_text number;
    g_snprintf(number.text, sizeof number.text, "%zu", count);
    return number;
}

void text_set(char **field, const char *text) {
    G_GNUC_UNUSED g_autofree char *old = *field;
    *field = g_strdup(text);
}

void text_set_printf(char **field, const char *format, ...) {
    G_GNUC_UNUSED g_autofree char *old = *field;
    va_list arguments;
    va_start(arguments, format);
    *field = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

int compare_texts(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}
