#include "preview/canvas.h"

cairo_t *canvas_begin(int width, int height, peg_image *picture) {
    if (!peg_image_create(width, height, picture, NULL))
        return NULL;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        picture->pixels, CAIRO_FORMAT_RGB24, width, height, 4 * width);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_set_source_rgb(canvas, 0.5, 0.5, 0.5);
    cairo_paint(canvas);
    return canvas;
}

void canvas_end(cairo_t *canvas, peg_image *picture) {
    cairo_destroy(canvas);
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        uint32_t word;
        memcpy(&word, picture->pixels + 4 * i, sizeof word);
        word = GUINT32_TO_BE(word << 8 | 255);
        memcpy(picture->pixels + 4 * i, &word, sizeof word);
    }
}
