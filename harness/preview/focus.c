#include "preview/focus.h"

#include "check/pixel_difference.h"

#include <math.h>

typedef struct extent {
    float left, top, right, bottom;
} extent;

static const extent no_extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static void extend(extent *box, float column, float row) {
    *box = (extent){fminf(box->left, column), fminf(box->top, row), fmaxf(box->right, column),
                    fmaxf(box->bottom, row)};
}

static void set_focus(pixel_box *focus, const extent *box, int width, int height) {
    float sides[] = {fmaxf(floorf(box->left), 0), fmaxf(floorf(box->top), 0),
                     fminf(ceilf(box->right), (float)width),
                     fminf(ceilf(box->bottom), (float)height)};
    if (sides[0] < sides[2] && sides[1] < sides[3])
        *focus = (pixel_box){(int)sides[0], (int)sides[1], (int)sides[2], (int)sides[3]};
}

void focus_on_pixels(pixel_box *focus, const peg_image *golden, const peg_image *actual,
                     double allowed) {
    g_auto(pixel_difference) difference = pixels_compare(golden, actual, allowed);
    extent box = no_extent;
    for (int row = 0; row < difference.tile_rows; row++) {
        for (int column = 0; column < difference.tile_columns; column++) {
            if (!difference.tiles[row * difference.tile_columns + column])
                continue;
            extend(&box, (float)(column * PIXEL_TILE), (float)(row * PIXEL_TILE));
            extend(&box, (float)((column + 1) * PIXEL_TILE), (float)((row + 1) * PIXEL_TILE));
        }
    }
    set_focus(focus, &box, actual->width, actual->height);
}

void focus_on_drawables(pixel_box *focus, const peg_model *model, const float *pose,
                        const peg_shot *shot, const GPtrArray *ids, const float *vertices) {
    size_t count = peg_model_get_info(model)->vertex_count;
    g_autofree float *points = g_new(float, 2 * count + 1);
    peg_model_project(model, pose, shot, vertices, count, points);
    extent box = no_extent;
    const peg_drawable *drawable = NULL;
    for (size_t i = 0; (drawable = peg_model_drawable(model, i)); i++) {
        bool is_named = false;
        for (size_t j = 0; j < ids->len; j++)
            is_named |= g_str_equal(ids->pdata[j], drawable->id);
        const float *own = points + 2 * drawable->first_vertex;
        for (size_t j = 0; is_named && j < drawable->vertex_count; j++)
            extend(&box, own[2 * j], own[2 * j + 1]);
    }
    set_focus(focus, &box, shot->width, shot->height);
}
