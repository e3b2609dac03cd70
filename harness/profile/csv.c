#include "common/output.h"
#include "common/text.h"
#include "profile/output.h"

#include <math.h>
#include <string.h>

// A spreadsheet would run a text that starts like a formula, quoted or not.
static void write_text_cell(GString *out, const char *raw) {
    g_autofree char *text = text_printable(raw);
    char first = text[strspn(text, " ")];
    g_string_append(out, first && strchr("=+-@", first) ? "\"'" : "\"");
    for (const char *at = text; *at; at++)
        g_string_append_len(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    g_string_append_c(out, '"');
}

// The column for errors keeps its place, since scripts may count columns.
enum { ERROR_COLUMN = 20 };

static void write_cell(GString *out, const timing_field *field) {
    if (field->type == FIELD_TEXT)
        write_text_cell(out, field->text);
    else if (field->type == FIELD_COUNT)
        g_string_append_printf(out, "%zu", (size_t)field->number);
    else if (field->type == FIELD_NUMBER && isfinite((float)field->number))
        g_string_append(out, format_float((float)field->number).text);
    else if (field->type == FIELD_FLAG)
        g_string_append(out, field->number != 0 ? "true" : "false");
}

static void write_heading(GString *out, const timing_fields *fields) {
    for (size_t i = 0; i < G_N_ELEMENTS(fields->all); i++)
        g_string_append_printf(out, "%s%s%s", i == ERROR_COLUMN ? "error," : "",
                               fields->all[i].name,
                               i + 1 < G_N_ELEMENTS(fields->all) ? "," : "\r\n");
}

// A row with an error has nothing else but its model.
static void write_row(GString *out, const timing_fields *fields, const char *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(fields->all); i++) {
        if (i == ERROR_COLUMN && error)
            write_text_cell(out, error);
        if (i == ERROR_COLUMN)
            g_string_append_c(out, ',');
        if (i == 0 || !error)
            write_cell(out, &fields->all[i]);
        g_string_append(out, i + 1 < G_N_ELEMENTS(fields->all) ? "," : "\r\n");
    }
}

bool profile_write_csv(const char *path, const library_profile *profile, peg_error *error) {
    g_autoptr(GString) out = g_string_new(NULL);
    timing_fields fields;
    timing_list_fields(&(model_profile){0}, &(timing){0}, &fields);
    write_heading(out, &fields);
    for (guint i = 0; i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        for (guint k = 0; k < model->timings->len; k++) {
            timing_list_fields(model, &g_array_index(model->timings, timing, k), &fields);
            write_row(out, &fields, NULL);
        }
    }
    for (guint i = 0; i < profile->models->len; i++) {
        const model_profile *model = profile->models->pdata[i];
        timing_list_fields(model, &(timing){0}, &fields);
        if (model->figures.error)
            write_row(out, &fields, model_profile_text(model, model->figures.error));
    }
    return output_write(path, out->str, out->len, error);
}
