// Where everything goes on the pages of a sheet, in pixels.
#ifndef SHEET_LAYOUT_H
#define SHEET_LAYOUT_H

#include "sheet/board.h"
#include "sheet/sheet.h"

// Consecutive cells of a section, side by side.
typedef struct placed_row {
    const sheet_section *section;
    size_t first, count;
    int x, y;    // of the first picture
    bool headed; // the section starts or resumes here
    size_t rows; // if it is headed: how many rows the section has on this page
} placed_row;

typedef struct placed_cell {
    const sheet_cell *cell;
    int x, y;
} placed_cell;

typedef struct page_layout {
    GArray *rows, *cells;
    int height;
} page_layout;

typedef struct sheet_layout {
    double scale; // pixels in a unit of spacing and type size, which grow with the cells
    int cell_width, cell_height, gap, margin, width;
    size_t columns;
    GArray *pages;
} sheet_layout;

// In those units: the room above a headed row.
enum { HEADING_ROOM = 38, AXIS_ROOM = 46 };

// The options must give the size of a cell.
bool sheet_layout_make(const board *content, const sheet_options *options, sheet_layout *layout,
                       peg_error *error);
void sheet_layout_clear(sheet_layout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sheet_layout, sheet_layout_clear)

static inline int layout_pixels(const sheet_layout *layout, double units) {
    return (int)(units * layout->scale + 0.5);
}

static inline page_layout *layout_page(const sheet_layout *layout, size_t index) {
    return &g_array_index(layout->pages, page_layout, index);
}

#endif
