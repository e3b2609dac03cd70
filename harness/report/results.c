#include "report/results.h"

#include "common/files.h"
#include "common/text.h"
#include "platform/lock.h"
#include "store/store.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// It also keeps searches for models out of the folder.
#define MARKER ".pegbar"

char *results_path(const char *folder, const char *name) {
    return g_build_filename(folder, name, NULL);
}

char *results_model_folder(const char *folder, const char *tree, const char *key) {
    g_autofree char *name = golden_folder_name(key);
    return g_build_filename(folder, tree, name, NULL);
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

// Uploads of CI artifacts drop hidden files, so a heading counts as the marker too.
static bool is_free_to_use(const char *folder, const char *marker) {
    g_autoptr(GPtrArray) names = folder_names(folder);
    g_autoptr(json_object) heading = results_read_heading(folder, NULL);
    return names->len == 0 || heading || g_file_test(marker, G_FILE_TEST_EXISTS);
}

static bool lock_folder(results *out, peg_error *error) {
    g_autofree char *marker = results_path(out->folder, MARKER);
    if (!is_free_to_use(out->folder, marker))
        return FAIL(error,
                    "%s: holds files that pegbar did not write, and it will not clear them; name a "
                    "new or empty folder with --out",
                    out->folder);
    if (!make_folder(out->folder, error))
        return false;
    bool busy = false;
    out->lock = lock_file(marker, &busy, error);
    if (busy)
        return FAIL(error, "%s: another pegbar is writing there; wait, or name another --out",
                    out->folder);
    return out->lock >= 0;
}

results *results_claim(const char *folder, peg_error *error) {
    g_autoptr(results) out = g_new0(results, 1);
    out->folder = g_strdup(folder);
    out->lock = -1;
    return lock_folder(out, error) ? g_steal_pointer(&out) : NULL;
}

void results_release(results *out) {
    g_clear_pointer(&out->rows, fclose);
    g_clear_pointer(&out->journal, fclose);
    lock_release(out->lock);
    g_free(out->folder);
    g_free(out);
}

static void remove_each(const results *out, const char *const *names) {
    for (size_t i = 0; names[i]; i++) {
        g_autofree char *path = results_path(out->folder, names[i]);
        remove_recursively(path);
    }
}

// A report left by an earlier run must not pass for this one's.
static void remove_reports(const results *out) {
    remove_each(out,
                (const char *[]){"summary.json", "summary.md", "junit.xml", "index.html", NULL});
}

void results_clear(results *out) {
    remove_reports(out);
    remove_each(out, (const char *[]){RESULTS_HEADING, RESULTS_ROWS, RESULTS_JOURNAL,
                                      RESULTS_STAGED, RESULTS_PREVIEWS, NULL});
}

// Drops a last line that was cut off, so that the next one does not run into it.
static FILE *open_to_append(const results *out, const char *name, peg_error *error) {
    g_autofree char *path = results_path(out->folder, name);
    FILE *stream = fopen(path, "a+e");
    off_t size = stream && fseeko(stream, 0, SEEK_END) == 0 ? ftello(stream) : 0;
    char last = 0;
    while (size > 0 && pread(fileno(stream), &last, 1, size - 1) == 1 && last != '\n')
        size--;
    if (stream && ftruncate(fileno(stream), size) == 0)
        return stream;
    fail_to_write(path, error);
    g_clear_pointer(&stream, fclose);
    return NULL;
}

bool results_begin(results *out, json_object *heading, peg_error *error) {
    remove_reports(out);
    g_autofree char *path = results_path(out->folder, RESULTS_HEADING);
    js_set_count(heading, "pegbar_results", RESULTS_FORMAT);
    js_set_flag(heading, "complete", false);
    // Results are not for committing, and `git add .` should know.
    g_autofree char *ignore = results_path(out->folder, ".gitignore");
    return (g_file_test(ignore, G_FILE_TEST_EXISTS) || write_file(ignore, "*\n", 2, error)) &&
           (out->rows = open_to_append(out, RESULTS_ROWS, error)) &&
           (out->journal = open_to_append(out, RESULTS_JOURNAL, error)) &&
           js_write(path, heading, error);
}

// After one failure nothing more is written, so that only the last line can be cut off.
static bool add_line(const results *out, FILE *stream, json_object *value, peg_error *error) {
    const char *text = js_line(value);
    flockfile(stream);
    bool ok = !ferror(stream) && fprintf(stream, "%s\n", text) > 0 && fflush(stream) == 0;
    funlockfile(stream);
    return ok || fail_to_write(out->folder, error);
}

bool results_add_row(results *out, json_object *row, peg_error *error) {
    return add_line(out, out->rows, row, error);
}

bool results_add_note(results *out, json_object *note, peg_error *error) {
    return add_line(out, out->journal, note, error);
}

json_object *results_read_heading(const char *folder, peg_error *error) {
    g_autofree char *path = results_path(folder, RESULTS_HEADING);
    peg_error failure = {0};
    g_autoptr(json_object) heading = js_read(path, &failure);
    size_t format = js_count(heading, "pegbar_results");
    if (format == RESULTS_FORMAT)
        return g_steal_pointer(&heading);
    if (format > RESULTS_FORMAT)
        failure_set(error, PEG_ERROR_UNSUPPORTED, "%s: is from a newer pegbar; upgrade this one",
                    path);
    else if (heading || failure.code == PEG_ERROR_MISSING)
        failure_set(error, PEG_ERROR_MISSING,
                    "%s: holds no results; name the folder that `pegbar run` wrote", folder);
    else
        failure_set(error, failure.code, "%s; run again", failure.message);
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
