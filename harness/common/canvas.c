#include "common/canvas.h"

cairo_t *canvas_begin(int width, int height, peg_image *picture, peg_error *error) {
    if (!peg_image_create(width, height, picture, error))
        return NULL;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        picture->pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
    cairo_t *canvas = cairo_create(surface);
    cairo_surface_destroy(surface);
    return canvas;
}

cairo_t *canvas_begin_grey(int width, int height, peg_image *picture) {
    cairo_t *canvas = canvas_begin(width, height, picture, NULL);
    if (canvas) {
        cairo_set_source_rgb(canvas, 0.5, 0.5, 0.5);
        cairo_paint(canvas);
    }
    return canvas;
}

// Cairo's pixels are premultiplied words.
static void unpremultiply(peg_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        uint8_t *pixel = image->pixels + 4 * i;
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        uint32_t alpha = word >> 24;
        for (size_t c = 0; c < 3; c++) {
            uint32_t value = word >> (16 - 8 * c) & 255;
            pixel[c] = (uint8_t)(alpha % 255 ? (value * 255 + alpha / 2) / alpha : value);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

cairo_status_t canvas_end(cairo_t *canvas, peg_image *picture) {
    cairo_status_t status = cairo_status(canvas);
    cairo_destroy(canvas);
    unpremultiply(picture);
    return status;
}
