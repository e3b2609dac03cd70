// Drawing into a picture with cairo.
#ifndef COMMON_CANVAS_H
#define COMMON_CANVAS_H

#include "common/failure.h"

#include <cairo.h>

// Makes `picture`, all transparent. NULL if that fails.
cairo_t *canvas_begin(int width, int height, peg_image *picture, peg_error *error);

// The same, all grey, for a diagram.
cairo_t *canvas_begin_grey(int width, int height, peg_image *picture);

// Frees the canvas, and leaves the picture as straight RGBA. It returns how the drawing went.
cairo_status_t canvas_end(cairo_t *canvas, peg_image *picture);

#endif
