// Sorting the rows on disk, with only their places in memory.
#include "common/files.h"
#include "report/results.h"

#include <string.h>

typedef struct row_place {
    const char *model, *name;
    off_t offset;
} row_place;

static int compare_places(const void *first, const void *second) {
    const row_place *a = first;
    const row_place *b = second;
    int order = a->model == b->model ? strcmp(a->name, b->name) : strcmp(a->model, b->model);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static void copy_in_order(line_reader *reader, const GArray *places, FILE *sorted) {
    const row_place *all = (const row_place *)(void *)places->data;
    for (guint i = 0; i < places->len; i++) {
        if (i + 1 < places->len && all[i].model == all[i + 1].model &&
            all[i].name == all[i + 1].name)
            continue;
        fseeko(reader->stream, all[i].offset, SEEK_SET);
        if (getline(&reader->text, &reader->capacity, reader->stream) > 0)
            fputs(reader->text, sorted);
    }
}

bool results_end(results *out, peg_error *error) {
    g_clear_pointer(&out->rows, fclose);
    g_clear_pointer(&out->journal, fclose);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(row_place));
    g_auto(line_reader) reader = line_reader_open(out->folder, RESULTS_ROWS, error);
    off_t offset = 0;
    for (const json_object *row; (row = line_reader_next(&reader));
         offset = ftello(reader.stream)) {
        row_place place = {g_string_chunk_insert_const(texts, js_text(row, "model")),
                           g_string_chunk_insert_const(texts, js_text(row, "case")), offset};
        g_array_append_val(places, place);
    }
    g_autofree char *path = g_strconcat(reader.path, ".sorting", NULL);
    FILE *sorted = reader.failed ? NULL : stream_open(path, error);
    if (!sorted)
        return false;
    g_array_sort(places, compare_places);
    copy_in_order(&reader, places, sorted);
    if (stream_close(sorted, path, error) &&
        (rename(path, reader.path) == 0 || fail_to_write(reader.path, error)))
        return true;
    remove(path);
    return false;
}
