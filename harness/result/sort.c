// Sorting the rows on disk. Only the places of each model's runs of rows are held in memory, and
// the rows of one model at a time.
#include "result/sort.h"

#include "common/files.h"
#include "result/reader.h"

#include <string.h>

// Consecutive rows of one model.
typedef struct row_run {
    const char *model;
    off_t start, end;
} row_run;

static int compare_runs(const void *first, const void *second) {
    return strcmp(((const row_run *)first)->model, ((const row_run *)second)->model);
}

static void find_runs(result_reader *reader, GStringChunk *keys, GArray *runs) {
    row_run *last = NULL;
    for (const result_row *row; (row = result_reader_next_head(reader));) {
        if (!last || !g_str_equal(row->model, last->model)) {
            row_run run = {g_string_chunk_insert(keys, row->model), last ? last->end : 0, 0};
            g_array_append_val(runs, run);
            last = &g_array_index(runs, row_run, runs->len - 1);
        }
        last->end = ftello(reader->stream);
    }
}

static gboolean write_line(G_GNUC_UNUSED void *name, void *line, void *stream) {
    fputs(line, stream);
    return FALSE;
}

static int compare_names(const void *first, const void *second, G_GNUC_UNUSED void *context) {
    return strcmp(first, second);
}

// The separator sorts before any character of a name.
static char *sort_key(const result_row *row) {
    return g_strdup_printf("%s\001%d", row->case_name, (int)row->scope);
}

static void copy_in_order(result_reader *reader, GArray *runs, FILE *sorted) {
    g_array_sort(runs, compare_runs); // stable, so the last row of a case is read last
    g_autoptr(GTree) lines = g_tree_new_full(compare_names, NULL, g_free, g_free);
    for (guint i = 0; i < runs->len; i++) {
        const row_run *run = &g_array_index(runs, row_run, i);
        fseeko(reader->stream, run->start, SEEK_SET);
        for (const result_row *row;
             ftello(reader->stream) < run->end && (row = result_reader_next_head(reader));)
            g_tree_replace(lines, sort_key(row), g_strdup(reader->text));
        if (i + 1 == runs->len || compare_runs(run, run + 1) != 0) {
            g_tree_foreach(lines, write_line, sorted);
            g_tree_remove_all(lines);
        }
    }
}

bool results_sort(results *out, peg_error *error) {
    g_clear_pointer(&out->rows, fclose);
    g_clear_pointer(&out->journal, fclose);
    g_autoptr(GStringChunk) keys = g_string_chunk_new(4096);
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(row_run));
    g_auto(result_reader) reader = result_reader_open(out->folder, RESULTS_ROWS, error);
    find_runs(&reader, keys, runs);
    g_autofree char *path = g_strconcat(reader.path, ".sorting", NULL);
    FILE *sorted = reader.failed ? NULL : stream_open(path, error);
    if (!sorted)
        return false;
    copy_in_order(&reader, runs, sorted);
    if (stream_close(sorted, path, error) && !reader.failed &&
        (rename(path, reader.path) == 0 || fail_to_write(reader.path, error)))
        return true;
    remove(path);
    return false;
}
