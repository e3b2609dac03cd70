#include "preview/shapes.h"

#include "common/canvas.h"

static int compare_render_orders(const void *first, const void *second, void *states) {
    int32_t a = ((const peg_state *)states)[*(const size_t *)first].render_order;
    int32_t b = ((const peg_state *)states)[*(const size_t *)second].render_order;
    return (a > b) - (a < b);
}

// By the id, so that a mesh has one colour in an old model and a new one.
static void choose_colour(cairo_t *canvas, const peg_drawable *mesh, const peg_state *state) {
    double turn = fmod(g_str_hash(mesh->id) * 0.6180339887, 1);
    double colour[3];
    for (size_t i = 0; i < 3; i++) {
        double plain = 0.65 + 0.35 * cos(2 * G_PI * (turn + (double)i / 3));
        double tinted = plain * state->multiply[i];
        colour[i] = tinted + (1 - tinted) * state->screen[i];
    }
    cairo_set_source_rgba(canvas, colour[0], colour[1], colour[2], 0.5 + 0.4 * state->opacity);
}

static void draw_mesh(cairo_t *canvas, const scene_side *side, size_t index, const peg_shot *shot) {
    enum { FAR_OUTSIDE = 1000000 }; // cairo's coordinates have 24 bits
    const peg_drawable *mesh = peg_model_drawable(side->model, index);
    size_t first = mesh->first_vertex * peg_model_get_info(side->model)->dimensions;
    g_autofree float *points = g_new(float, 2 * mesh->vertex_count + 1);
    peg_model_project(side->model, side->pose, shot, side->vertices + first, mesh->vertex_count,
                      points);
    for (size_t i = 0; i + 2 < mesh->index_count; i += 3) {
        for (size_t corner = 0; corner < 3; corner++) {
            const float *at = points + 2 * (size_t)mesh->indices[i + corner];
            if (fabsf(at[0]) + fabsf(at[1]) < FAR_OUTSIDE)
                cairo_line_to(canvas, at[0], at[1]);
        }
        cairo_close_path(canvas);
        choose_colour(canvas, mesh, &side->states[index]);
        cairo_fill_preserve(canvas);
        cairo_set_source_rgb(canvas, 0.15, 0.15, 0.15);
        cairo_stroke(canvas);
    }
}

bool shapes_draw(const scene_side *side, const peg_shot *shot, peg_image *picture) {
    cairo_t *canvas = canvas_begin_grey(shot->width, shot->height, picture);
    if (!canvas)
        return false;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < peg_model_get_info(side->model)->drawable_count; i++) {
        if (side->own[i] && side->states[i].visible)
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_render_orders, side->states);
    cairo_set_line_width(canvas, 1);
    cairo_set_line_join(canvas, CAIRO_LINE_JOIN_BEVEL);
    for (guint i = 0; i < order->len; i++)
        draw_mesh(canvas, side, g_array_index(order, size_t, i), shot);
    canvas_end(canvas, picture);
    return true;
}
