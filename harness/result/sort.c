// Sorting the rows on disk. Only their names and places are held in memory.
#include "result/sort.h"

#include "common/files.h"
#include "result/reader.h"

#include <string.h>

static int compare_places(const void *first, const void *second) {
    const row_place *a = first, *b = second;
    int order = strcmp(a->model, b->model);
    order = order ? order : strcmp(a->case_name, b->case_name);
    return order ? order : (int)a->scope - (int)b->scope;
}

// Those that an earlier process wrote lie before all others.
static void add_older_places(result_reader *reader, results *out) {
    g_autoptr(GArray) older = g_array_new(FALSE, FALSE, sizeof(row_place));
    off_t end = out->places->len > 0 ? g_array_index(out->places, row_place, 0).start : G_MAXINT64;
    const result_row *row = NULL;
    for (off_t start = 0; start < end && (row = result_reader_next_row(reader));) {
        row_place place = {g_string_chunk_insert_const(out->names, row->model),
                           g_string_chunk_insert_const(out->names, row->case_name), start,
                           (uint32_t)(ftello(reader->stream) - start), row->scope};
        g_array_append_val(older, place);
        start += place.length;
    }
    g_array_prepend_vals(out->places, older->data, older->len);
}

static void copy_in_order(result_reader *reader, GArray *places, FILE *sorted) {
    g_array_sort(places, compare_places); // stable, so the last row of a case comes last
    for (guint i = 0; i < places->len; i++) {
        const row_place *place = &g_array_index(places, row_place, i);
        if ((i + 1 == places->len || compare_places(place, place + 1) != 0) &&
            result_reader_fetch(reader, place->start, place->length))
            fwrite(reader->text, 1, place->length, sorted);
    }
}

bool results_sort(results *out, peg_error *error) {
    g_clear_pointer(&out->rows, fclose);
    g_clear_pointer(&out->journal, fclose);
    g_auto(result_reader) reader = result_reader_open(out->folder, RESULTS_ROWS, error);
    add_older_places(&reader, out);
    g_autoptr(GArray) places = out->places;
    out->places = g_array_new(FALSE, FALSE, sizeof(row_place));
    g_autofree char *path = g_strconcat(reader.path, ".sorting", NULL);
    FILE *sorted = reader.failed ? NULL : stream_open(path, error);
    if (!sorted)
        return false;
    copy_in_order(&reader, places, sorted);
    if (stream_close(sorted, path, error) && !reader.failed &&
        (rename(path, reader.path) == 0 || fail_to_write(reader.path, error)))
        return true;
    remove(path);
    return false;
}
