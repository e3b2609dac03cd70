#include "sheet/page.h"

#include "common/canvas.h"

#include <string.h>

// Type sizes and distances, in the layout's units.
enum { TITLE_SIZE = 30, HEADING_SIZE = 15, LABEL_SIZE = 13, NOTE_SIZE = 11, CORNER = 5 };

typedef struct palette {
    colour paper, ink, faint, rule, alarm;
} palette;

typedef struct painter {
    cairo_t *canvas;
    lettering *type;
    const sheet_layout *layout;
    palette colours;
} painter;

static colour mix(colour from, colour to, double amount) {
    return (colour){from.red + (to.red - from.red) * amount,
                    from.green + (to.green - from.green) * amount,
                    from.blue + (to.blue - from.blue) * amount, 1};
}

static colour faded(colour ink, double alpha) {
    ink.alpha = alpha;
    return ink;
}

// The paper is a shade of the backdrop, so that the art has the only colour on the page.
static palette palette_for(int64_t backdrop) {
    const colour black = {0.05, 0.05, 0.06, 1};
    const colour white = {1, 1, 1, 1};
    // Greys that can be read on both white and black.
    if (backdrop == BACKGROUND_TRANSPARENT)
        return (palette){.ink = {0.46, 0.47, 0.5, 1},
                         .faint = {0.52, 0.53, 0.56, 1},
                         .rule = {0.5, 0.5, 0.5, 0.35},
                         .alarm = {0.85, 0.3, 0.25, 1}};
    colour cell = {(double)(backdrop >> 24 & 255) / 255, (double)(backdrop >> 16 & 255) / 255,
                   (double)(backdrop >> 8 & 255) / 255, 1};
    double lightness = 0.3 * cell.red + 0.59 * cell.green + 0.11 * cell.blue;
    if (lightness > 0.55) {
        colour paper = lightness > 0.96 ? mix(cell, black, 0.06) : mix(cell, white, 0.8);
        return (palette){paper,
                         mix(paper, black, 0.92),
                         mix(paper, black, 0.6),
                         mix(paper, black, 0.14),
                         {0.72, 0.18, 0.14, 1}};
    }
    colour paper = lightness < 0.1 ? mix(cell, white, 0.09) : mix(cell, black, 0.76);
    return (palette){paper,
                     mix(paper, white, 0.93),
                     mix(paper, white, 0.55),
                     mix(paper, white, 0.14),
                     {1, 0.54, 0.47, 1}};
}

static double units(const painter *pen, double count) {
    return count * pen->layout->scale;
}

static void fill_with(const painter *pen, colour ink) {
    cairo_set_source_rgba(pen->canvas, ink.red, ink.green, ink.blue, ink.alpha);
    cairo_fill(pen->canvas);
}

static text_box strong(const painter *pen, double x, double baseline, double width, double size) {
    return (text_box){
        x, baseline, width, units(pen, size), .ink = pen->colours.ink, .weight = PANGO_WEIGHT_BOLD};
}

static text_box quiet(const painter *pen, double x, double baseline, double width, double size) {
    return (text_box){x, baseline, width, units(pen, size), .ink = pen->colours.faint};
}

static double write_text(const painter *pen, text_box box, const char *text) {
    return lettering_draw(pen->type, pen->canvas, &box, text);
}

static void write_aligned(const painter *pen, text_box box, PangoAlignment side, const char *text) {
    box.alignment = side;
    write_text(pen, box, text);
}

static void paint_title(const painter *pen, const board *content, size_t page) {
    const sheet_layout *layout = pen->layout;
    double width = layout->width - 2 * layout->margin;
    write_text(pen, strong(pen, layout->margin, units(pen, 72), width, TITLE_SIZE), content->title);
    text_box line = quiet(pen, layout->margin, units(pen, 98), width, LABEL_SIZE);
    if (layout->pages->len > 1) {
        g_autofree char *number = g_strdup_printf("Page %zu of %u", page + 1, layout->pages->len);
        line.alignment = PANGO_ALIGN_RIGHT;
        line.width -= write_text(pen, line, number) + units(pen, 24);
    }
    write_aligned(pen, line, PANGO_ALIGN_LEFT, content->subtitle);
}

static int span(const sheet_layout *layout, size_t cells, int side) {
    return (int)cells * (side + layout->gap) - layout->gap;
}

static void paint_heading(const painter *pen, const placed_row *row) {
    const sheet_layout *layout = pen->layout;
    const sheet_section *section = row->section;
    int bottom = row->y - (section->kind == SECTION_GRID ? layout_pixels(layout, AXIS_ROOM) : 0);
    int width = span(layout, row->count, layout->cell_width);
    cairo_rectangle(pen->canvas, row->x, bottom - layout_pixels(layout, HEADING_ROOM), width, 1);
    fill_with(pen, pen->colours.rule);
    double baseline = bottom - units(pen, 13);
    double used =
        units(pen, 12) +
        write_text(pen, strong(pen, row->x, baseline, width, HEADING_SIZE), section->heading);
    write_text(pen, quiet(pen, row->x + used, baseline, width - used, LABEL_SIZE - 1),
               row->first > 0 ? "continued" : section->detail);
}

static text_box plain(const painter *pen, double x, double baseline, double width) {
    return (text_box){x, baseline, width, units(pen, LABEL_SIZE), .ink = pen->colours.ink};
}

static void paint_axes(const painter *pen, const placed_row *row) {
    const sheet_layout *layout = pen->layout;
    const sheet_section *grid = row->section;
    int width = span(layout, row->count, layout->cell_width);
    int height = span(layout, row->rows, layout->cell_height);
    write_aligned(pen, quiet(pen, row->x, row->y - units(pen, 31), width, LABEL_SIZE - 1),
                  PANGO_ALIGN_CENTER, grid->across.title);
    for (size_t i = 0; i < row->count; i++) {
        int x = row->x + (int)i * (layout->cell_width + layout->gap);
        write_aligned(pen, plain(pen, x, row->y - units(pen, 10), layout->cell_width),
                      PANGO_ALIGN_CENTER, grid->across.values->pdata[i]);
    }
    for (size_t i = 0; i < row->rows; i++) {
        double middle = row[i].y + layout->cell_height / 2.0 + units(pen, 5);
        write_aligned(pen, plain(pen, row->x - units(pen, 50), middle, units(pen, 40)),
                      PANGO_ALIGN_RIGHT,
                      grid->down.values->pdata[row[i].first / grid->across.values->len]);
    }
    cairo_save(pen->canvas);
    cairo_translate(pen->canvas, row->x - layout_pixels(layout, 54), row->y + height);
    cairo_rotate(pen->canvas, -G_PI / 2);
    write_aligned(pen, quiet(pen, 0, 0, height, LABEL_SIZE - 1), PANGO_ALIGN_CENTER,
                  grid->down.title);
    cairo_restore(pen->canvas);
}

static void paint_captions(const painter *pen, const placed_row *row) {
    const sheet_layout *layout = pen->layout;
    for (size_t i = 0; i < row->count; i++) {
        const sheet_cell *cell = section_cell(row->section, row->first + i);
        int x = row->x + (int)i * (layout->cell_width + layout->gap);
        double baseline = row->y + layout->cell_height + units(pen, 20);
        text_box label = plain(pen, x, baseline, layout->cell_width);
        if (row->section->kind == SECTION_STRIP)
            label = quiet(pen, x, baseline, layout->cell_width, LABEL_SIZE - 1);
        else if (!row->section->heading)
            label.weight = PANGO_WEIGHT_BOLD;
        // Names in a series tend to differ at their ends.
        label.shorten = PANGO_ELLIPSIZE_MIDDLE;
        write_text(pen, label, cell->label);
        text_box note = quiet(pen, x, baseline + units(pen, 17), layout->cell_width, NOTE_SIZE);
        note.shorten = PANGO_ELLIPSIZE_START;
        write_text(pen, note, cell->note);
    }
}

static void outline_cell(const painter *pen, const placed_cell *place) {
    int width = pen->layout->cell_width;
    int height = pen->layout->cell_height;
    double radius = MIN(units(pen, CORNER), MIN(width, height) / 16.0);
    for (int corner = 0; corner < 4; corner++) {
        double x = corner == 0 || corner == 3 ? width - radius : radius;
        double y = corner < 2 ? height - radius : radius;
        cairo_arc(pen->canvas, place->x + x, place->y + y, radius, corner * G_PI / 2,
                  (corner + 1) * G_PI / 2);
    }
}

static void paint_problem(const painter *pen, const placed_cell *place, const char *problem) {
    outline_cell(pen, place);
    fill_with(pen, faded(pen->colours.alarm, 0.12));
    double inset = MIN(units(pen, 14), pen->layout->cell_width / 16.0);
    double top = inset + units(pen, LABEL_SIZE);
    text_box box = strong(pen, place->x + inset, place->y + top,
                          pen->layout->cell_width - 2 * inset, LABEL_SIZE);
    box.ink = pen->colours.alarm;
    double room = pen->layout->cell_height - top;
    if (room > 0)
        write_text(pen, box, "Cannot be drawn");
    box = plain(pen, box.x, box.baseline + units(pen, 21), box.width);
    box.size = units(pen, NOTE_SIZE);
    box.height = room - units(pen, 8) - inset;
    if (box.height > box.size)
        write_text(pen, box, problem);
}

// Cairo's pixels are premultiplied words.
static cairo_surface_t *surface_over(peg_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        uint32_t word = pixel[3];
        for (size_t c = 0; c < 3; c++)
            word = word << 8 | (uint32_t)(pixel[c] * pixel[3] + 127) / 255;
        memcpy(pixel, &word, sizeof word);
    }
    return cairo_image_surface_create_for_data(image->pixels, CAIRO_FORMAT_ARGB32, image->width,
                                               image->height, 4 * image->width);
}

static void paint_picture(const painter *pen, const placed_cell *place, peg_image *image) {
    cairo_surface_t *surface = surface_over(image);
    cairo_set_source_surface(pen->canvas, surface, place->x, place->y);
    outline_cell(pen, place);
    cairo_fill(pen->canvas);
    cairo_surface_destroy(surface);
}

bool page_paint(const board *content, const sheet_layout *layout, size_t page,
                cell_picture *pictures, int64_t backdrop, lettering *type, peg_image *image,
                peg_error *error) {
    const page_layout *places = layout_page(layout, page);
    cairo_t *canvas = canvas_begin(layout->width, places->height, image, error);
    if (!canvas)
        return false;
    painter pen = {canvas, type, layout, palette_for(backdrop)};
    cairo_rectangle(pen.canvas, 0, 0, image->width, image->height);
    fill_with(&pen, pen.colours.paper);
    paint_title(&pen, content, page);
    for (guint i = 0; i < places->rows->len; i++) {
        const placed_row *row = &g_array_index(places->rows, placed_row, i);
        if (row->headed && row->section->heading)
            paint_heading(&pen, row);
        if (row->section->kind != SECTION_GRID)
            paint_captions(&pen, row);
        else if (row->headed)
            paint_axes(&pen, row);
    }
    for (guint i = 0; i < places->cells->len; i++) {
        const placed_cell *place = &g_array_index(places->cells, placed_cell, i);
        if (pictures[i].problem)
            paint_problem(&pen, place, pictures[i].problem);
        else
            paint_picture(&pen, place, &pictures[i].image);
    }
    cairo_status_t status = canvas_end(canvas, image);
    return status == CAIRO_STATUS_SUCCESS ||
           FAIL(error, PEG_ERROR_RENDERER, "a page could not be painted: %s",
                cairo_status_to_string(status));
}
