#include "files/names.h"

#include <pegbar/base.h>
#include <string.h>

char *name_from_cp949(const char *bytes) {
    if (g_str_is_ascii(bytes))
        return g_strdup(bytes);
    char *text = g_convert(bytes, -1, "UTF-8", "CP949", NULL, NULL, NULL);
    return text ? text : peg_text_from_bytes(bytes);
}

char *name_fold(const char *name) {
    if (g_str_is_ascii(name))
        return g_ascii_strdown(name, -1);
    g_autofree char *text = g_utf8_validate(name, -1, NULL)
                                ? g_utf8_normalize(name, -1, G_NORMALIZE_NFC)
                                : name_from_cp949(name);
    return g_ascii_strdown(text, -1);
}

char *name_tidy_reference(const char *reference) {
    if (g_ascii_isalpha(reference[0]) && reference[1] == ':')
        return NULL;
    g_auto(GStrv) components = g_strsplit_set(reference, "\\/", -1);
    g_autoptr(GString) tidy = g_string_new(NULL);
    for (char **component = components; *component; component++) {
        if (g_str_equal(*component, ".."))
            return NULL;
        if (**component && !g_str_equal(*component, "."))
            g_string_append(g_string_append(tidy, tidy->len ? "/" : ""), *component);
    }
    return g_strdup(tidy->str);
}

bool name_ends_with(const char *name, const char *suffix) {
    size_t length = strlen(name), suffix_length = strlen(suffix);
    return length >= suffix_length &&
           g_ascii_strcasecmp(name + length - suffix_length, suffix) == 0;
}

int name_compare_items(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}
