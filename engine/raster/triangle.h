// Which pixels a triangle covers, and how values vary over it.
//
// A pixel is covered if its centre is on or right of the left edge and left of the right one, on
// or below the top and above the bottom. An edge's column depends only on its two ends, upper end
// first, so neighbours agree on it to the bit and share out their pixels without gap or overlap.
#ifndef RASTER_TRIANGLE_H
#define RASTER_TRIANGLE_H

#include "draw/layout.h"
#include "draw/numbers.h"

typedef struct triangle {
    size_t corners[3];
    point origin, side1, side2; // the first corner, and from it to the others
    float inverse_area;         // of the parallelogram on those sides
    point top, middle;
    float long_slope, upper_slope, lower_slope; // columns per row
    int first_row, end_row;
} triangle;

// False if it is culled, degenerate, not finite, or has no row in `clip`.
bool triangle_set_up(triangle *shape, const point *points, const uint16_t corners[3],
                     draw_cull cull, box clip);

typedef struct span {
    int left, right;
} span;

static inline span triangle_span(const triangle *shape, int row, box clip) {
    float y = (float)row;
    float one = shape->top.x + (y - shape->top.y) * shape->long_slope;
    float other = y < shape->middle.y
                      ? shape->top.x + (y - shape->top.y) * shape->upper_slope
                      : shape->middle.x + (y - shape->middle.y) * shape->lower_slope;
    return (span){ceil_within(min_float(one, other), clip.left, clip.right),
                  ceil_within(max_float(one, other), clip.left, clip.right)};
}

typedef struct plane {
    float at_origin, per_row, per_column;
} plane;

// For values that lie `stride` floats apart, one for each vertex.
plane triangle_plane(const triangle *shape, const float *values, size_t stride);

// Never stepped from a neighbour, so a pixel does not depend on where drawing began.
static inline float plane_at(plane p, int x, int y) {
    return (p.at_origin + p.per_row * (float)y) + p.per_column * (float)x;
}

#endif
