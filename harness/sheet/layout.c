#include "sheet/layout.h"

#include <math.h>

// In units of spacing.
enum {
    MARGIN = 48,
    GRID_MARGIN = 84, // holds the upright axis
    TITLE_ROOM = 130,
    LEAST_WIDTH = 420,
    LOOSE_GAP = 16,
    TIGHT_GAP = 8,
    LABEL_ROOM = 24,
    NOTE_ROOM = 18,
    SECTION_GAP = 22,
};

enum { USUAL_COLUMNS = 8, MOST_COLUMNS = 12, LONGEST_STRIP = 16, TALLEST_PAGE = 8192 };

static size_t rows_for(size_t cells, size_t columns) {
    return (cells + columns - 1) / columns;
}

// Wide rather than tall, and with the last row as full as it can be.
static size_t columns_for_gallery(size_t cells, const sheet_layout *layout) {
    double shape = (layout->cell_height + 2.0 * LABEL_ROOM) / layout->cell_width;
    size_t columns = (size_t)CLAMP(ceil(sqrt(2 * shape * (double)cells)), 1, MOST_COLUMNS);
    return cells <= USUAL_COLUMNS - 2 ? cells : rows_for(cells, rows_for(cells, columns));
}

static size_t choose_columns(const board *content, const sheet_options *options,
                             const sheet_layout *layout) {
    size_t cells = CLAMP(board_cell_count(content), 1, options->per_page);
    size_t strip = 0;
    size_t grid = 0;
    for (guint i = 0; i < content->sections->len; i++) {
        const sheet_section *section = content->sections->pdata[i];
        if (section->kind == SECTION_STRIP)
            strip = MAX(strip, section->cells->len);
        grid = MAX(grid, section->across.values->len);
    }
    if (options->columns > 0)
        return MAX(options->columns, grid);
    size_t columns = strip > LONGEST_STRIP ? MOST_COLUMNS : MAX(strip, grid);
    if (grid == 0 && strip < USUAL_COLUMNS - 1)
        columns = MAX(strip, columns_for_gallery(cells, layout));
    size_t room = (size_t)((PEG_MAX_TEXTURE_SIDE - 2 * layout->margin + layout->gap) /
                           (layout->cell_width + layout->gap));
    return MAX(MIN(columns, MIN(room, cells)), MAX(grid, 1));
}

static int caption_room(const sheet_section *section) {
    int room = 0;
    for (guint i = 0; section->kind != SECTION_GRID && i < section->cells->len; i++)
        room = MAX(room, LABEL_ROOM + (section_cell(section, i)->note ? NOTE_ROOM : 0));
    return room;
}

static int heading_room(const sheet_section *section) {
    return (section->heading ? HEADING_ROOM : 0) + (section->kind == SECTION_GRID ? AXIS_ROOM : 0);
}

typedef struct cursor {
    sheet_layout *layout;
    size_t per_page;
    page_layout *page;
    int row_top, bottom;
    size_t free_columns; // in the last row, for a short section to share
} cursor;

static void start_page(cursor *at) {
    page_layout page = {.rows = g_array_new(FALSE, FALSE, sizeof(placed_row)),
                        .cells = g_array_new(FALSE, FALSE, sizeof(placed_cell))};
    g_array_append_val(at->layout->pages, page);
    at->page = layout_page(at->layout, at->layout->pages->len - 1);
    at->bottom = layout_pixels(at->layout, TITLE_ROOM);
    at->free_columns = 0;
}

static void add_row(cursor *at, placed_row row, int captions) {
    const sheet_layout *layout = at->layout;
    g_array_append_val(at->page->rows, row);
    placed_row *head = &g_array_index(at->page->rows, placed_row, at->page->rows->len - 1);
    while (!head->headed)
        head--;
    head->rows++;
    for (size_t i = 0; i < row.count; i++) {
        placed_cell cell = {section_cell(row.section, row.first + i),
                            row.x + (int)i * (layout->cell_width + layout->gap), row.y};
        g_array_append_val(at->page->cells, cell);
    }
    at->row_top = row.y;
    at->bottom = MAX(at->bottom, row.y + layout->cell_height + captions);
    at->page->height = at->bottom + layout_pixels(layout, MARGIN);
}

static size_t cells_left(const cursor *at) {
    return at->per_page - MIN(at->page->cells->len, at->per_page);
}

static int next_row_top(const cursor *at, const placed_row *row, int captions) {
    const sheet_layout *layout = at->layout;
    if (!row->headed)
        return at->bottom + (captions ? layout_pixels(layout, LOOSE_GAP) : layout->gap);
    int apart = at->page->rows->len > 0 ? SECTION_GAP : 0;
    return at->bottom + layout_pixels(layout, apart + heading_room(row->section));
}

static void place_section(cursor *at, const sheet_section *section) {
    const sheet_layout *layout = at->layout;
    size_t total = section->cells->len;
    int captions = layout_pixels(layout, caption_room(section));
    bool is_grid = section->kind == SECTION_GRID;
    if (!is_grid && total <= MIN(at->free_columns, cells_left(at))) {
        int column = (int)(layout->columns - at->free_columns);
        int x = layout->margin + column * (layout->cell_width + layout->gap);
        add_row(at, (placed_row){section, 0, total, x, at->row_top, true, 0}, captions);
        at->free_columns -= total;
        return;
    }
    size_t columns = is_grid ? section->across.values->len : layout->columns;
    for (size_t first = 0; first < total;) {
        placed_row row = {section, first, MIN(columns, total - first), layout->margin, 0,
                          !first,  0};
        size_t needed = section->kind == SECTION_GALLERY ? 1 : row.count;
        bool too_tall = next_row_top(at, &row, captions) + layout->cell_height > TALLEST_PAGE;
        if (at->page->rows->len > 0 && (cells_left(at) < needed || too_tall)) {
            start_page(at);
            row.headed = true;
        }
        row.count = is_grid ? row.count : MIN(row.count, cells_left(at));
        row.y = next_row_top(at, &row, captions);
        add_row(at, row, captions);
        at->free_columns = row.headed && !is_grid ? columns - row.count : 0;
        first += row.count;
    }
}

static void clear_page(void *item) {
    g_array_unref(((page_layout *)item)->rows);
    g_array_unref(((page_layout *)item)->cells);
}

bool sheet_layout_make(const board *content, const sheet_options *options, sheet_layout *layout,
                       peg_error *error) {
    double side = sqrt((double)options->width * options->height);
    *layout = (sheet_layout){.scale = CLAMP(sqrt(side / SHEET_CELL_SIDE) * 1.1, 0.9, 5),
                             .cell_width = options->width,
                             .cell_height = options->height,
                             .pages = g_array_new(FALSE, FALSE, sizeof(page_layout))};
    g_array_set_clear_func(layout->pages, clear_page);
    bool has_grid = false;
    bool has_headings = false;
    for (guint i = 0; i < content->sections->len; i++) {
        const sheet_section *section = content->sections->pdata[i];
        has_grid |= section->kind == SECTION_GRID;
        has_headings |= section->heading != NULL;
    }
    layout->margin = layout_pixels(layout, has_grid ? GRID_MARGIN : MARGIN);
    layout->gap = layout_pixels(layout, has_headings ? TIGHT_GAP : LOOSE_GAP);
    layout->columns = choose_columns(content, options, layout);
    double width = (double)layout->columns * (layout->cell_width + layout->gap) - layout->gap +
                   2.0 * layout->margin;
    if (width > PEG_MAX_TEXTURE_SIDE)
        return FAIL(error, PEG_ERROR_ARGUMENT,
                    "%s: %zu columns would make it %.0f pixels wide, over the limit of %d; take "
                    "fewer columns or steps, or a smaller --size",
                    options->output, layout->columns, width, PEG_MAX_TEXTURE_SIDE);
    layout->width = MAX((int)width, layout_pixels(layout, LEAST_WIDTH));

    cursor at = {.layout = layout, .per_page = options->per_page};
    start_page(&at);
    for (guint i = 0; i < content->sections->len; i++)
        place_section(&at, content->sections->pdata[i]);
    return true;
}

void sheet_layout_clear(sheet_layout *layout) {
    g_clear_pointer(&layout->pages, g_array_unref);
}
