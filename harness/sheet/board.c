#include "sheet/board.h"

static void clear_cell(void *item) {
    sheet_cell *cell = item;
    g_free(cell->label);
    g_free(cell->note);
    g_free(cell->problem);
}

static void clear_axis(grid_axis *axis) {
    g_free(axis->title);
    g_ptr_array_unref(axis->values);
}

static void free_section(void *item) {
    sheet_section *section = item;
    g_free(section->heading);
    g_free(section->detail);
    g_array_unref(section->cells);
    clear_axis(&section->across);
    clear_axis(&section->down);
    g_free(section);
}

board *board_new(char *title, char *subtitle) {
    board *content = g_new(board, 1);
    *content = (board){title, subtitle, g_ptr_array_new_with_free_func(free_section)};
    return content;
}

sheet_section *board_add_section(board *content, section_kind kind, char *heading, char *detail) {
    sheet_section *section = g_new(sheet_section, 1);
    *section = (sheet_section){.kind = kind,
                               .heading = heading,
                               .detail = detail,
                               .cells = g_array_new(FALSE, FALSE, sizeof(sheet_cell)),
                               .across.values = g_ptr_array_new_with_free_func(g_free),
                               .down.values = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(section->cells, clear_cell);
    g_ptr_array_add(content->sections, section);
    return section;
}

void section_add_cell(sheet_section *section, sheet_cell cell) {
    g_array_append_val(section->cells, cell);
}

void board_free(board *content) {
    g_free(content->title);
    g_free(content->subtitle);
    g_ptr_array_unref(content->sections);
    g_free(content);
}

size_t board_cell_count(const board *content) {
    size_t count = 0;
    for (guint i = 0; i < content->sections->len; i++)
        count += ((const sheet_section *)content->sections->pdata[i])->cells->len;
    return count;
}
