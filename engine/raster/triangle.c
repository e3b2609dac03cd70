#include "raster/triangle.h"

static void sort_pair(point *upper, point *lower) {
    if (lower->y < upper->y) {
        point swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

// A level edge's slope is never used.
static float slope_of(point upper, point lower) {
    return lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
}

bool triangle_set_up(triangle *shape, const point *points, const uint16_t corners[3],
                     draw_cull cull, box clip) {
    point a = points[corners[0]], b = points[corners[1]], c = points[corners[2]];
    *shape = (triangle){.corners = {corners[0], corners[1], corners[2]},
                        .origin = a,
                        .side1 = {b.x - a.x, b.y - a.y},
                        .side2 = {c.x - a.x, c.y - a.y}};
    float area = shape->side1.x * shape->side2.y - shape->side2.x * shape->side1.y;
    bool is_shown =
        (area > 0 && cull != CULL_CLOCKWISE) || (area < 0 && cull != CULL_COUNTERCLOCKWISE);
    if (!is_shown)
        return false;
    shape->inverse_area = 1 / area;

    sort_pair(&a, &b);
    sort_pair(&b, &c);
    sort_pair(&a, &b);
    shape->top = a;
    shape->middle = b;
    shape->long_slope = slope_of(a, c);
    shape->upper_slope = slope_of(a, b);
    shape->lower_slope = slope_of(b, c);
    shape->first_row = ceil_within(a.y, clip.top, clip.bottom);
    shape->end_row = ceil_within(c.y, clip.top, clip.bottom);
    return shape->first_row < shape->end_row;
}

plane triangle_plane(const triangle *shape, const float *values, size_t stride) {
    float first = values[shape->corners[0] * stride];
    float rise1 = values[shape->corners[1] * stride] - first;
    float rise2 = values[shape->corners[2] * stride] - first;
    plane p = {
        .per_column = (rise1 * shape->side2.y - rise2 * shape->side1.y) * shape->inverse_area,
        .per_row = (rise2 * shape->side1.x - rise1 * shape->side2.x) * shape->inverse_area,
    };
    p.at_origin = first - p.per_column * shape->origin.x - p.per_row * shape->origin.y;
    return p;
}
