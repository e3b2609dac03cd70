#include "report/results.h"

#include "result/json.h"

#include <errno.h>

exit_status report_finish(results *out, json_object *heading, bool complete, report_style style) {
    g_autoptr(run_header) header = run_header_from_json(heading);
    return report_publish(out, header, complete, style);
}

bool results_begin(results *out, json_object *heading, peg_error *error) {
    g_autoptr(run_header) header = run_header_from_json(heading);
    return results_start(out, header, error);
}

bool results_add_row(results *out, json_object *row, peg_error *error) {
    g_autoptr(result_row) typed = result_row_from_json(row);
    return results_write_row(out, typed, error);
}

bool results_add_note(results *out, json_object *note, peg_error *error) {
    g_autoptr(journal_entry) entry = journal_entry_from_json(note);
    return results_write_entry(out, entry, error);
}

json_object *results_read_heading(const char *folder, peg_error *error) {
    g_autoptr(run_header) header = results_read_header(folder, error);
    return header ? run_header_to_json(header) : NULL;
}

json_object *results_pictures(const json_object *checks, const char *folder, const char *role) {
    enum { MAX_PICTURES = 4 };
    JS_EACH (check, checks) {
        const json_object *images = js_get(js_value(check), "images");
        if (js_length(images) == 0)
            continue;
        json_object *previews = json_object_new_array();
        for (size_t i = 0; i < MIN(js_length(images), MAX_PICTURES); i++) {
            json_object *preview = js_append_object(previews);
            js_set_count(preview, "frame", i);
            js_set_printf(preview, role, "%s/%s", folder, js_text(js_at(images, i), "file"));
        }
        return previews;
    }
    return NULL;
}

line_reader line_reader_open(const char *folder, const char *name, peg_error *error) {
    line_reader reader = {.path = results_path(folder, name), .error = error};
    reader.stream = fopen(reader.path, "re");
    if (!reader.stream) {
        failure_set(error, PEG_ERROR_IO, "%s: cannot be read: %s", reader.path, g_strerror(errno));
        reader.failed = true;
    }
    return reader;
}

// As getline, but it stops just past the limit.
static size_t read_line(line_reader *reader) {
    size_t length = 0;
    for (int byte = 0; byte != '\n' && length <= PEG_MAX_TEXT_BYTES &&
                       (byte = getc_unlocked(reader->stream)) != EOF;) {
        if (length + 2 > reader->capacity)
            reader->text = g_realloc(reader->text, reader->capacity = 2 * (length + 64));
        reader->text[length++] = (char)byte;
        reader->text[length] = '\0';
    }
    return length;
}

json_object *line_reader_next(line_reader *reader) {
    g_clear_pointer(&reader->current, json_object_put);
    if (reader->failed)
        return NULL;
    size_t length = read_line(reader);
    if (length > PEG_MAX_TEXT_BYTES) {
        failure_set(reader->error, PEG_ERROR_LIMIT,
                    "%s: line %zu: is over the limit of %zu MiB, so it is damaged; run again",
                    reader->path, reader->number + 1, PEG_MAX_TEXT_BYTES >> 20);
        reader->failed = true;
    }
    if (reader->failed || length == 0 || reader->text[length - 1] != '\n')
        return NULL;
    g_autofree char *place = g_strdup_printf("%s: line %zu", reader->path, ++reader->number);
    reader->current = js_parse(reader->text, place, reader->error);
    reader->failed = !reader->current;
    return reader->current;
}

void line_reader_clear(line_reader *reader) {
    g_clear_pointer(&reader->stream, fclose);
    json_object_put(reader->current);
    g_free(reader->path);
    free(reader->text);
}
