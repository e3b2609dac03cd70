// The header of an output folder, and the lines that a run appends.
#include "common/files.h"
#include "result/folder.h"
#include "result/json.h"

bool results_write_header(const results *out, const run_header *header, peg_error *error) {
    g_autofree char *path = results_path(out->folder, RESULTS_HEADER);
    g_autoptr(json_object) value = run_header_to_json(header);
    return js_write(path, value, error);
}

// After one failure nothing more is written, so that only the last line can be cut off.
static bool add_line(const results *out, FILE *stream, json_object *value, peg_error *error) {
    const char *text = js_line(value);
    flockfile(stream);
    bool ok = !ferror(stream) && fprintf(stream, "%s\n", text) > 0 && fflush(stream) == 0;
    funlockfile(stream);
    return ok || fail_to_write(out->folder, error);
}

bool results_write_row(results *out, const result_row *row, peg_error *error) {
    g_autoptr(json_object) value = result_row_to_json(row);
    return add_line(out, out->rows, value, error);
}

bool results_write_entry(results *out, const journal_entry *entry, peg_error *error) {
    g_autoptr(json_object) value = journal_entry_to_json(entry);
    return add_line(out, out->journal, value, error);
}

run_header *results_read_header(const char *folder, peg_error *error) {
    g_autofree char *path = results_path(folder, RESULTS_HEADER);
    peg_error failure = {0};
    g_autoptr(json_object) value = js_read(path, &failure);
    size_t format = js_count(value, "pegbar_results");
    if (format == RESULTS_FORMAT)
        return run_header_from_json(value);
    if (format > RESULTS_FORMAT)
        error_set(error, PEG_ERROR_UNSUPPORTED, "%s: is from a newer pegbar; upgrade this one",
                  path);
    else if (value || failure.code == PEG_ERROR_MISSING)
        error_set(error, PEG_ERROR_MISSING,
                  "%s: holds no results; name the folder that `pegbar run` wrote", folder);
    else
        error_set(error, failure.code, "%s; run again", failure.message);
    return NULL;
}
