#include "support/puppet/pen.h"

#include <glib.h>

static void trace(cairo_t *cr, const char *path, double x_sign) {
    while (*path) {
        char command = *path++;
        double v[6] = {0};
        for (size_t i = 0; i < G_N_ELEMENTS(v); i++) {
            char *end = NULL;
            v[i] = g_ascii_strtod(path, &end) * (i % 2 ? 1 : x_sign);
            path = end;
        }
        double x = 0;
        double y = 0;
        cairo_get_current_point(cr, &x, &y);
        if (command == 'M')
            cairo_move_to(cr, v[0], v[1]);
        else if (command == 'L')
            cairo_line_to(cr, v[0], v[1]);
        else if (command == 'C')
            cairo_curve_to(cr, v[0], v[1], v[2], v[3], v[4], v[5]);
        else if (command == 'Q')
            cairo_curve_to(cr, (x + 2 * v[0]) / 3, (y + 2 * v[1]) / 3, (2 * v[0] + v[2]) / 3,
                           (2 * v[1] + v[3]) / 3, v[2], v[3]);
        else if (command == 'Z')
            cairo_close_path(cr);
    }
}

void pen_path(cairo_t *cr, const char *path) {
    trace(cr, path, 1);
    if (path[0] == '|')
        trace(cr, path, -1);
}

void pen_ellipse(cairo_t *cr, double x, double y, double radius_x, double radius_y) {
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, radius_x, radius_y);
    cairo_new_sub_path(cr);
    cairo_arc(cr, 0, 0, 1, 0, 2 * G_PI);
    cairo_restore(cr);
}

static double channel(unsigned colour, int shift) {
    return (colour >> shift & 0xFF) / 255.0;
}

void pen_colour(cairo_t *cr, unsigned colour, double alpha) {
    cairo_set_source_rgba(cr, channel(colour, 16), channel(colour, 8), channel(colour, 0), alpha);
}

void pen_gradient(cairo_t *cr, double top, unsigned upper, double bottom, unsigned lower) {
    cairo_pattern_t *ramp = cairo_pattern_create_linear(0, top, 0, bottom);
    cairo_pattern_add_color_stop_rgb(ramp, 0, channel(upper, 16), channel(upper, 8),
                                     channel(upper, 0));
    cairo_pattern_add_color_stop_rgb(ramp, 1, channel(lower, 16), channel(lower, 8),
                                     channel(lower, 0));
    cairo_set_source(cr, ramp);
    cairo_pattern_destroy(ramp);
}

void pen_fill(cairo_t *cr, const char *path, unsigned colour) {
    pen_path(cr, path);
    pen_colour(cr, colour, 1);
    cairo_fill(cr);
}

void pen_stroke(cairo_t *cr, const char *path, unsigned colour, double width) {
    pen_path(cr, path);
    pen_colour(cr, colour, 1);
    cairo_set_line_width(cr, width);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

void pen_dot(cairo_t *cr, double x, double y, double radius_x, double radius_y, unsigned colour) {
    pen_ellipse(cr, x, y, radius_x, radius_y);
    pen_colour(cr, colour, 1);
    cairo_fill(cr);
}

void pen_open(cairo_t *cr, const char *path) {
    cairo_save(cr);
    pen_path(cr, path);
    cairo_fill_preserve(cr);
    cairo_clip(cr);
}

void pen_close(cairo_t *cr, const char *outline, unsigned colour, double width) {
    cairo_restore(cr);
    pen_stroke(cr, outline, colour, width);
}
