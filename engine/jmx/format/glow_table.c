#include "jmx/format/glow_table.h"

#include "files/names.h"

enum { COLUMN_COUNT = 10, MAX_ROWS = 4096, MAX_LINE_BYTES = 2048 };

static bool read_whole(char *cell, uint32_t *value) {
    guint64 number = 0;
    bool ok = g_ascii_string_to_unsigned(g_strstrip(cell), 10, 0, UINT32_MAX, &number, NULL);
    *value = (uint32_t)number;
    return ok;
}

static bool read_numbers(const char *cell, float *values, size_t count) {
    g_auto(GStrv) items = g_strsplit(cell, ",", -1);
    bool ok = g_strv_length(items) == count;
    for (size_t i = 0; ok && i < count; i++) {
        char *end = NULL;
        values[i] = (float)g_ascii_strtod(g_strstrip(items[i]), &end);
        ok = *items[i] && !*end && isfinite(values[i]);
    }
    return ok;
}

static bool read_row(jmx_parser *parser, const char *line, glow_row *row) {
    g_auto(GStrv) cells = g_strsplit(line, "\t", COLUMN_COUNT + 1);
    if (g_strv_length(cells) < COLUMN_COUNT)
        return false;
    g_autofree char *texture = name_from_cp949(g_strstrip(cells[3]));
    row->texture = arena_text(parser->memory, texture);
    row->rest = arena_text(parser->memory, cells[COLUMN_COUNT] ? cells[COLUMN_COUNT] : "");
    return read_whole(cells[0], &row->type) && read_whole(cells[1], &row->level) &&
           read_numbers(cells[2], row->scroll, 2) && read_whole(cells[4], &row->operations[0]) &&
           read_whole(cells[5], &row->operations[1]) &&
           read_numbers(cells[6], row->colours[0].raw, 3) &&
           read_numbers(cells[7], row->colours[1].raw, 3) && read_whole(cells[8], &row->period) &&
           read_whole(cells[9], &row->cuts_out);
}

static char *take_line(reader *in) {
    const uint8_t *start = in->data + in->offset;
    const uint8_t *end = memchr(start, '\n', reader_left(in));
    size_t size = end ? (size_t)(end - start) + 1 : reader_left(in);
    reader_take(in, size);
    return g_strstrip(g_strndup((const char *)start, MIN(size, MAX_LINE_BYTES)));
}

void glow_table_parse(jmx_parser *parser, glow_table *table) {
    reader *in = &parser->in;
    in->section = "rows";
    if (g_str_has_prefix((const char *)in->data, "\xEF\xBB\xBF"))
        reader_take(in, 3);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(glow_row));
    for (size_t number = 1; reader_left(in) > 0; number++) {
        size_t start = in->offset;
        g_autofree char *line = take_line(in);
        if (!*line || g_str_has_prefix(line, "//"))
            continue;
        glow_row row = {0};
        if (rows->len == MAX_ROWS)
            reader_fail(in, PEG_ERROR_LIMIT, start, "over the limit of %d rows", MAX_ROWS);
        if (!read_row(parser, line, &row))
            reader_fail(in, PEG_ERROR_FORMAT, start,
                        "line %zu is not a row of the glow table; give %d columns between tabs",
                        number, COLUMN_COUNT);
        g_array_append_val(rows, row);
    }
    table->row_count = rows->len;
    table->rows = parse_allocate(parser, &table->row_count, sizeof(glow_row));
    for (size_t i = 0; i < table->row_count; i++)
        table->rows[i] = g_array_index(rows, glow_row, i);
}

size_t glow_table_find(const glow_table *table, uint32_t type, uint32_t level) {
    size_t best = PEG_NONE;
    for (size_t i = 0; i < table->row_count; i++) {
        const glow_row *row = &table->rows[i];
        if (row->type == type && row->level <= level &&
            (best == PEG_NONE || row->level > table->rows[best].level))
            best = i;
    }
    return best;
}
