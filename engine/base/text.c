#include <glib.h>
#include <pegbar/base.h>

char *peg_text_from_bytes(const char *bytes) {
    // Not g_utf8_make_valid: names that differ only in their bad bytes must stay distinct.
    GString *text = g_string_new(NULL);
    const char *end = NULL;
    while (!g_utf8_validate(bytes, -1, &end)) {
        g_string_append_len(text, bytes, end - bytes);
        g_string_append_printf(text, "\\x%02X", (unsigned char)*end);
        bytes = end + 1;
    }
    return g_string_free(g_string_append(text, bytes), FALSE);
}

void peg_text_free(char *text) {
    g_free(text);
}

void peg_texts_free(char **texts) {
    g_strfreev(texts);
}

const char *peg_version(void) {
    return PEGBAR_VERSION;
}
