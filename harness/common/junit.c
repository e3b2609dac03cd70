#include "common/junit.h"

#include "common/text.h"

#include <string.h>

// XML cannot hold control characters even as references.
void junit_append(GString *xml, const char *before, const char *raw, const char *after) {
    g_autofree char *printable = text_printable(raw);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append_printf(xml, "%s%s%s", before, escaped, after);
}

// Jenkins takes what follows the last dot as the class, and the rest as its package. So the only
// dot stands between a key's folder and its file.
char *junit_class_name(const char *key) {
    char *name = g_strdelimit(g_strdup(key), ".", '_');
    char *slash = strrchr(name, '/');
    if (slash)
        *slash = '.';
    return name;
}
