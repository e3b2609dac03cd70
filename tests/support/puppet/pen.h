// Flat, inked shapes on a Cairo context. Paths are written as in SVG, with M, L, Q, C and Z only;
// a leading "|" adds the path's mirror image about x = 0. Colours are 0xRRGGBB.
#ifndef SUPPORT_PUPPET_PEN_H
#define SUPPORT_PUPPET_PEN_H

#include <cairo.h>

void pen_path(cairo_t *cr, const char *path);
void pen_ellipse(cairo_t *cr, double x, double y, double radius_x, double radius_y);

void pen_colour(cairo_t *cr, unsigned colour, double alpha);
// From one colour at height `top` to another at `bottom`.
void pen_gradient(cairo_t *cr, double top, unsigned upper, double bottom, unsigned lower);

void pen_fill(cairo_t *cr, const char *path, unsigned colour);
void pen_stroke(cairo_t *cr, const char *path, unsigned colour, double width);
void pen_dot(cairo_t *cr, double x, double y, double radius_x, double radius_y, unsigned colour);

// Fills a shape with the current source, and keeps drawing inside it until pen_close outlines it.
void pen_open(cairo_t *cr, const char *path);
void pen_close(cairo_t *cr, const char *outline, unsigned colour, double width);

#endif
