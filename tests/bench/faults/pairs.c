#include "pairs.h"

#include "support/pictures.h"
#include "support/program.h"

#include <stdio.h>

enum { LEAST_PIXELS = 100 };

typedef enum showing { UNSEEN, EXAGGERATED, PLAIN } showing;

static showing judge_pair(const char *out, const json_object *preview) {
    if (!js_get(preview, "golden") || !js_get(preview, "actual"))
        return UNSEEN;
    peg_image before = picture_load(path_in(out, "%s", js_text(preview, "golden")));
    peg_image after = picture_load(path_in(out, "%s", js_text(preview, "actual")));
    bool differs = picture_compare(&before, &after).over_16 >= LEAST_PIXELS;
    peg_image_free(&before);
    peg_image_free(&after);
    return !differs ? UNSEEN : js_get(preview, "gain") ? EXAGGERATED : PLAIN;
}

static showing judge_cause(const char *out, const json_object *row, size_t cause) {
    showing best = UNSEEN;
    for (size_t i = 0; i < js_length(js_get(row, "previews")); i++) {
        const json_object *preview = js_at(js_get(row, "previews"), i);
        bool is_own = js_get(preview, "cause") && js_count(preview, "cause") == cause;
        showing seen = is_own ? judge_pair(out, preview) : UNSEEN;
        best = MAX(best, seen);
    }
    return best;
}

void pair_tally_add(pair_tally *self, const char *out, const char *label) {
    g_autoptr(GHashTable) causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const json_object *rows = read_rows(out);
    for (size_t i = 0; i < js_length(rows); i++) {
        const json_object *row = js_at(rows, i);
        for (size_t k = 0; k < js_length(js_get(row, "causes")); k++) {
            const json_object *cause = js_at(js_get(row, "causes"), k);
            if (!js_is(cause, "visibility", "visible"))
                continue;
            char *key = g_strdup_printf("%s: %s", js_text(row, "model"), js_text(cause, "message"));
            showing known = (showing)GPOINTER_TO_INT(g_hash_table_lookup(causes, key));
            showing seen = known == PLAIN ? known : judge_cause(out, row, k);
            g_hash_table_insert(causes, key, GINT_TO_POINTER(MAX(known, seen)));
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, causes);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);) {
        showing seen = (showing)GPOINTER_TO_INT(value);
        *(seen == PLAIN ? &self->plain : seen == UNSEEN ? &self->unseen : &self->exaggerated) += 1;
        if (seen != PLAIN)
            printf("%s: %s: %s\n", seen == UNSEEN ? "no pair" : "faint", label, (char *)key);
    }
}
