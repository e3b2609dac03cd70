#include "result/reader.h"

#include "common/digest.h"
#include "result/json.h"

#include <errno.h>

static void fail_to_read(result_reader *reader) {
    error_set(reader->error, PEG_ERROR_IO, "%s: cannot be read: %s", reader->path,
              g_strerror(errno));
    reader->failed = true;
}

result_reader result_reader_open(const char *folder, const char *name, peg_error *error) {
    result_reader reader = {.path = results_path(folder, name), .error = error};
    reader.stream = fopen(reader.path, "re");
    if (!reader.stream)
        fail_to_read(&reader);
    return reader;
}

// As getline, but it stops just past the limit.
static size_t read_line(result_reader *reader) {
    size_t length = 0;
    for (int byte = 0; byte != '\n' && length <= PEG_MAX_TEXT_BYTES &&
                       (byte = getc_unlocked(reader->stream)) != EOF;) {
        if (length + 2 > reader->capacity)
            reader->text = g_realloc(reader->text, reader->capacity = 2 * (length + 64));
        reader->text[length++] = (char)byte;
    }
    if (length > 0)
        reader->text[length] = '\0';
    return length;
}

static bool next_line(result_reader *reader) {
    if (reader->failed)
        return false;
    size_t length = read_line(reader);
    if (ferror(reader->stream)) {
        fail_to_read(reader);
    } else if (length > PEG_MAX_TEXT_BYTES) {
        error_set(reader->error, PEG_ERROR_LIMIT,
                  "%s: line %zu: is over the limit of %zu MiB, so it is damaged; run again",
                  reader->path, reader->number + 1, PEG_MAX_TEXT_BYTES >> 20);
        reader->failed = true;
    }
    if (reader->failed || length == 0 || reader->text[length - 1] != '\n')
        return false;
    reader->digest = hash_bytes(reader->digest, reader->text, strcspn(reader->text, "\r\n"));
    reader->number++;
    return true;
}

static json_object *parse_line(result_reader *reader) {
    g_autofree char *place = g_strdup_printf("%s: line %zu", reader->path, reader->number);
    json_object *value = js_parse(reader->text, place, reader->error);
    reader->failed = !value;
    return value;
}

result_row *result_reader_next_row(result_reader *reader) {
    result_row_unref(reader->row);
    g_autoptr(json_object) value = next_line(reader) ? parse_line(reader) : NULL;
    return reader->row = value ? result_row_from_json(value) : NULL;
}

result_row *result_reader_next_head(result_reader *reader) {
    g_clear_pointer(&reader->row, result_row_unref);
    if (!next_line(reader) || (reader->row = result_row_head_from_line(reader->text)))
        return reader->row;
    g_autoptr(json_object) value = parse_line(reader);
    return reader->row = value ? result_row_from_json(value) : NULL;
}

journal_entry *result_reader_next_entry(result_reader *reader) {
    journal_entry_free(reader->entry);
    g_autoptr(json_object) value = next_line(reader) ? parse_line(reader) : NULL;
    return reader->entry = value ? journal_entry_from_json(value) : NULL;
}

// The reader is left holding the first row of the model after.
bool result_reader_next_model(result_reader *reader, GPtrArray *rows) {
    g_ptr_array_set_size(rows, 0);
    for (result_row *row = reader->row ? reader->row : result_reader_next_row(reader);
         row && (rows->len == 0 || g_str_equal(row->model, ((result_row *)rows->pdata[0])->model));
         row = result_reader_next_row(reader))
        g_ptr_array_add(rows, result_row_ref(row));
    return rows->len > 0 && !reader->failed;
}

run_id result_reader_run_id(const result_reader *reader) {
    run_id id;
    g_strlcpy(id.text, digest_spelling(reader->digest).text, sizeof id.text);
    return id;
}

void result_reader_rewind(result_reader *reader) {
    if (fseeko(reader->stream, 0, SEEK_SET) != 0)
        fail_to_read(reader);
    reader->number = 0;
    reader->digest = 0;
}

void result_reader_clear(result_reader *reader) {
    g_clear_pointer(&reader->stream, fclose);
    result_row_unref(reader->row);
    journal_entry_free(reader->entry);
    g_free(reader->path);
    g_free(reader->text);
}
