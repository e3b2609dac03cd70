#include "common/page.h"

#include <string.h>

const char *page_write_up_to(FILE *stream, const char *template, const char *marker) {
    const char *found = strstr(template, marker);
    fwrite(template, 1, (size_t)(found - template), stream);
    return found + strlen(marker);
}

// With "<" spelled as an escape, no text can end the script element that holds it.
void page_write_json(FILE *stream, const char *before, json_object *value) {
    fputs(before, stream);
    for (const char *at = js_line(value); *at;) {
        size_t plain = strcspn(at, "<");
        fwrite(at, 1, plain, stream);
        at += plain;
        if (*at) {
            fputs("\\u003c", stream);
            at++;
        }
    }
}
