#include "files/reference.h"

#include "util/error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CANDIDATES = 3, MAX_REFERENCE_BYTES = 4096 };

static const warning_kind WRONG_SLASH = {"reference-backslash", PEG_WARNING,
                                         "write / between folders: only Windows follows \\"};
static const warning_kind WRONG_CASE = {
    "reference-case", PEG_WARNING,
    "spell the reference as the file is named: Linux, Android and the web mind letter case"};
static const warning_kind WRONG_FORM = {
    "reference-unicode", PEG_WARNING,
    "rename the file with the reference's own characters: their Unicode normal forms differ"};

// From best to worst.
typedef enum likeness { SAME_BYTES, SAME_CHARACTERS, SAME_LETTERS, DIFFERENT } likeness;

static char *composed(const char *name) {
    return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
}

static char *folded(const char *name) {
    g_autofree char *decomposed = g_utf8_normalize(name, -1, G_NORMALIZE_NFD);
    g_autofree char *lower = g_utf8_casefold(decomposed, -1);
    return composed(lower);
}

static bool equal_after(char *(*convert)(const char *), const char *first, const char *second) {
    g_autofree char *converted_first = convert(first);
    g_autofree char *converted_second = convert(second);
    return g_str_equal(converted_first, converted_second);
}

static likeness compare_names(const char *wanted, const char *name) {
    if (g_str_is_ascii(wanted) && g_str_is_ascii(name))
        return g_ascii_strcasecmp(wanted, name) == 0 ? SAME_LETTERS : DIFFERENT;
    if (!g_utf8_validate(name, -1, NULL) || !equal_after(folded, wanted, name))
        return DIFFERENT;
    return equal_after(composed, wanted, name) ? SAME_CHARACTERS : SAME_LETTERS;
}

// The bytes that two names share at their start and end, which survive a wrong encoding.
static size_t shared_ends(const char *first, const char *second) {
    size_t first_length = strlen(first);
    size_t second_length = strlen(second);
    size_t shorter = MIN(first_length, second_length);
    size_t head = 0;
    while (head < shorter && first[head] == second[head])
        head++;
    size_t tail = 0;
    while (head + tail < shorter &&
           first[first_length - 1 - tail] == second[second_length - 1 - tail])
        tail++;
    return head + tail;
}

static size_t nearness(const char *wanted, const char *name) {
    bool may_be_garbled = !g_str_is_ascii(wanted) && !g_utf8_validate(name, -1, NULL);
    return shared_ends(wanted, name) + (may_be_garbled ? MAX_REFERENCE_BYTES : 0);
}

static int compare_nearness(const void *first, const void *second, void *wanted) {
    const char *first_name = *(const char *const *)first;
    const char *second_name = *(const char *const *)second;
    size_t first_score = nearness(wanted, first_name);
    size_t second_score = nearness(wanted, second_name);
    if (first_score != second_score)
        return first_score > second_score ? -1 : 1;
    return strcmp(first_name, second_name);
}

static bool fail_missing(const char *path, const char *wanted, GPtrArray *names, peg_error *error) {
    g_ptr_array_sort_with_data(names, compare_nearness, (char *)wanted);
    g_autoptr(GString) nearest = g_string_new(NULL);
    bool any_garbled = false;
    for (guint i = 0; i < MIN(names->len, MAX_CANDIDATES); i++) {
        const char *name = g_ptr_array_index(names, i);
        if (nearness(wanted, name) < 2)
            break;
        any_garbled |= !g_utf8_validate(name, -1, NULL);
        g_string_append_printf(nearest, "%s\"%s\"", i ? ", " : " (nearest: ", name);
    }
    return FAIL(error, PEG_ERROR_MISSING, "%s: no such file%s%s; %s", path, nearest->str,
                nearest->len ? ")" : "",
                any_garbled ? "names there are not UTF-8, so unpack the archive again with its "
                              "own encoding, or rename them"
                            : "restore it or correct the reference");
}

static GPtrArray *list_names(const char *folder) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    return names;
}

// Moves `here` down to the entry that `wanted` means. `whole` is for messages.
static bool descend(char **here, const char *wanted, const char *whole, likeness *match,
                    peg_error *error) {
    char *next = g_build_filename(*here, wanted, NULL);
    *match = SAME_BYTES;
    if (!g_file_test(next, G_FILE_TEST_EXISTS)) {
        g_free(next);
        g_autoptr(GPtrArray) names = list_names(*here);
        const char *best = NULL;
        const char *rival = NULL;
        *match = DIFFERENT;
        for (guint i = 0; i < names->len; i++) {
            const char *name = g_ptr_array_index(names, i);
            likeness found = g_str_equal(wanted, name) ? DIFFERENT : compare_names(wanted, name);
            if (found != DIFFERENT && found <= *match) {
                rival = found == *match ? best : NULL;
                best = name;
                *match = found;
            }
        }
        if (!best)
            return fail_missing(whole, wanted, names, error);
        if (rival) {
            bool in_order = strcmp(best, rival) < 0;
            return FAIL(error, PEG_ERROR_FORMAT,
                        "%s: \"%s\" and \"%s\" match equally; remove one, or spell the reference "
                        "exactly",
                        whole, in_order ? best : rival, in_order ? rival : best);
        }
        next = g_build_filename(*here, best, NULL);
    }
    g_free(*here);
    *here = next;
    return true;
}

// Above a symbolic link, ".." is the parent of its target.
static void ascend(char **here) {
    char *target = g_file_test(*here, G_FILE_TEST_IS_SYMLINK) ? realpath(*here, NULL) : NULL;
    char *parent = g_path_get_dirname(target ? target : *here);
    free(target);
    g_free(*here);
    *here = parent;
}

bool reference_resolve(const char *folder, const char *written, warning_list *warnings, char **path,
                       peg_error *error) {
    g_autofree char *slashed = g_strdelimit(g_strndup(written, MAX_REFERENCE_BYTES), "\\", '/');
    g_autofree char *joined = g_build_filename(folder, slashed, NULL);
    *path = peg_path_absolute(joined);
    if (strlen(written) > MAX_REFERENCE_BYTES)
        return FAIL(error, PEG_ERROR_LIMIT, "%s: a reference is over the limit of %d bytes", folder,
                    MAX_REFERENCE_BYTES);

    g_auto(GStrv) components = g_strsplit(slashed, "/", -1);
    g_autofree char *here = g_strdup(folder);
    bool met[DIFFERENT + 1] = {false};
    for (char **component = components; *component; component++) {
        likeness match = SAME_BYTES;
        if (g_str_equal(*component, "..")) {
            ascend(&here);
        } else if (**component && !g_str_equal(*component, ".") &&
                   !descend(&here, *component, *path, &match, error)) {
            // Some unzippers on Linux keep the backslashes as part of one file's name.
            g_autofree char *literal = g_build_filename(folder, written, NULL);
            if (!g_file_test(literal, G_FILE_TEST_IS_REGULAR))
                return false;
            g_free(here);
            here = g_steal_pointer(&literal);
            break;
        }
        met[match] = true;
    }
    if (!g_str_equal(slashed, written))
        warnings_add(warnings, &WRONG_SLASH, "\"%s\" has backslashes", written);
    if (met[SAME_LETTERS])
        warnings_add(warnings, &WRONG_CASE, "\"%s\" differs from the file in letter case", written);
    if (met[SAME_CHARACTERS])
        warnings_add(warnings, &WRONG_FORM, "\"%s\" differs from the file in its Unicode form",
                     written);
    g_free(*path);
    *path = g_steal_pointer(&here);
    return true;
}
