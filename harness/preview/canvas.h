// Drawing diagrams into a picture with cairo.
#ifndef PREVIEW_CANVAS_H
#define PREVIEW_CANVAS_H

#include "common/failure.h"

#include <cairo.h>

// Makes `picture`, all grey. NULL if there is no memory for it.
cairo_t *canvas_begin(int width, int height, peg_image *picture);

// Frees the canvas, and leaves the picture as opaque RGBA.
void canvas_end(cairo_t *canvas, peg_image *picture);

#endif
