// The look of a page: its colours, type and rules.
#ifndef SHEET_PAGE_H
#define SHEET_PAGE_H

#include "sheet/layout.h"
#include "sheet/lettering.h"

// What came of drawing a cell.
typedef struct cell_picture {
    peg_image image;
    char *problem; // if set, there is no image to use
} cell_picture;

// `pictures` has an entry for each of the page's cells, and their pixels are spoiled. The caller
// frees `image`.
bool page_paint(const board *content, const sheet_layout *layout, size_t page,
                cell_picture *pictures, int64_t backdrop, lettering *type, peg_image *image,
                peg_error *error);

#endif
