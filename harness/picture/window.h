// Rectangles in the picture's plane, in model units, and the cameras that show them.
#ifndef PICTURE_WINDOW_H
#define PICTURE_WINDOW_H

#include "common/poses.h"

#include <math.h>

// Measured from a pivot. It is empty unless left <= right and bottom <= top.
typedef struct area {
    float left, right, bottom, top;
} area;

#define NO_AREA ((area){INFINITY, -INFINITY, INFINITY, -INFINITY})

typedef struct plane_point {
    float x, y;
} plane_point;

static inline bool area_is_empty(area a) {
    return !(a.left <= a.right && a.bottom <= a.top);
}

static inline float area_width(area a) {
    return a.right - a.left;
}

static inline float area_height(area a) {
    return a.top - a.bottom;
}

static inline float area_side(area a) {
    return fmaxf(area_width(a), area_height(a));
}

static inline plane_point area_middle(area a) {
    return (plane_point){(a.left + a.right) / 2, (a.bottom + a.top) / 2};
}

static inline area area_around(plane_point middle, float width, float height) {
    return (area){middle.x - width / 2, middle.x + width / 2, middle.y - height / 2,
                  middle.y + height / 2};
}

static inline area area_scaled(area a, float factor) {
    return area_around(area_middle(a), area_width(a) * factor, area_height(a) * factor);
}

static inline area area_join(area a, area b) {
    return (area){fminf(a.left, b.left), fmaxf(a.right, b.right), fminf(a.bottom, b.bottom),
                  fmaxf(a.top, b.top)};
}

static inline area area_meet(area a, area b) {
    return (area){fmaxf(a.left, b.left), fminf(a.right, b.right), fmaxf(a.bottom, b.bottom),
                  fminf(a.top, b.top)};
}

static inline bool area_holds(area a, plane_point point) {
    return point.x >= a.left && point.x <= a.right && point.y >= a.bottom && point.y <= a.top;
}

// It keeps its place in the picture while a 3D model turns about the pivot.
typedef struct window {
    float pivot[3];
    area seen;
} window;

window window_of_view(const peg_view *view);
peg_view window_view(const window *frame, const peg_model *model, const float *pose);

// One camera that holds the window in all the poses.
peg_view window_fixed_view(const window *frame, const peg_model *model, const peg_poses *poses);

// Where each of the model's vertices lies in the window's plane. Free it with g_free.
plane_point *window_project(const window *frame, const peg_model *model, const float *pose,
                            const float *vertices);

// Of a drawable's points; of those that are marked, unless `marked` is NULL.
area area_of_drawable(const peg_drawable *drawable, const plane_point *points, const bool *marked);

#endif
