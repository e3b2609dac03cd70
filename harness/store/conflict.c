#include "store/conflict.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static bool is_mark(const char *line, const char *character) {
    return strspn(line, character) >= 7;
}

char *conflict_take_first_side(const char *text) {
    enum { OUTSIDE, FIRST_SIDE, OTHER_SIDES } place = OUTSIDE;
    GString *kept = g_string_new(NULL);
    size_t conflicts = 0;
    for (size_t length = 0; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (place == OUTSIDE && is_mark(text, "<")) {
            place = FIRST_SIDE;
        } else if (place == FIRST_SIDE && (is_mark(text, "|") || is_mark(text, "="))) {
            place = OTHER_SIDES;
        } else if (place == OTHER_SIDES && is_mark(text, ">")) {
            place = OUTSIDE;
            conflicts++;
        } else if (place != OTHER_SIDES) {
            g_string_append_len(kept, text, (gssize)length);
        }
    }
    return g_string_free(kept, conflicts == 0 || place != OUTSIDE);
}
