#include "common/output.h"
#include "common/text.h"
#include "profile/output.h"

#include <string.h>

static const char *const columns[] = {
    "model",         "workload", "engine",     "threads",      "poses",  "size",
    "median_ns",     "min_ns",   "max_ns",     "cpu_ns",       "spread", "per_second",
    "ns_per_vertex", "speedup",  "efficiency", "times_slower", "noisy",  "baseline_ns",
    "change",        "slower",   "error"};

// A spreadsheet would run a text that starts like a formula, quoted or not.
static void write_text_cell(GString *out, const char *raw) {
    g_autofree char *text = text_printable(raw);
    char first = text[strspn(text, " ")];
    g_string_append(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *at = text; *at; at++)
        g_string_append_len(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    g_string_append_c(out, '"');
}

static void write_row(GString *out, const json_object *row) {
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        json_object *value = js_get(row, columns[i]);
        if (json_object_is_type(value, json_type_string))
            write_text_cell(out, js_string(value));
        else if (value)
            g_string_append(out, js_line(value));
        g_string_append(out, i + 1 < G_N_ELEMENTS(columns) ? "," : "\r\n");
    }
}

bool profile_write_csv(const char *path, const json_object *profile, peg_error *error) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        g_string_append_printf(out, "%s%s", columns[i],
                               i + 1 < G_N_ELEMENTS(columns) ? "," : "\r\n");
    const json_object *rows = js_get(profile, "measurements");
    for (size_t i = 0; i < js_length(rows); i++)
        write_row(out, js_at(rows, i));
    const json_object *models = js_get(profile, "models");
    for (size_t i = 0; i < js_length(models); i++) {
        if (js_get(js_at(models, i), "error"))
            write_row(out, js_at(models, i));
    }
    return output_write(path, out->str, out->len, error);
}
