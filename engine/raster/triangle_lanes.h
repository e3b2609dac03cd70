// triangle.h for a triangle in each lane, and then for a row of one triangle in each.
#ifndef RASTER_TRIANGLE_LANES_H
#define RASTER_TRIANGLE_LANES_H

#include "image/pixels_lanes.h"
#include "raster/kernels.h"

#include <string.h>

typedef struct point_lanes {
    floats x, y;
} point_lanes;

// Where drawing may go, and how the band is laid out, in every lane.
typedef struct window_lanes {
    floats left, top, right, bottom;
    floats band_left, band_top, pitch;
} window_lanes;

static inline window_lanes window_of(const band *part, box clip) {
    return (window_lanes){all((float)clip.left),       all((float)clip.top),
                          all((float)clip.right),      all((float)clip.bottom),
                          all((float)part->area.left), all((float)part->area.top),
                          all((float)part->pitch)};
}

typedef struct triangle_lanes {
    const uint16_t *corners; // three for each lane
    uint16_t last_corners[3 * LANES];
    point_lanes origin, side1, side2;
    floats inverse_area;
    point_lanes top, middle;
    floats long_slope, upper_slope, lower_slope;
    floats first_row, end_row;
} triangle_lanes;

typedef struct plane_lanes {
    floats at_origin, per_row, per_column;
} plane_lanes;

// Two adjacent floats for one corner of each triangle. Plain loads beat a gather on most CPUs.
static inline point_lanes gather_corner(const float *values, size_t stride,
                                        const uint16_t *corner) {
    quad first[BLOCKS], last[BLOCKS];
    UNROLLED
    for (int b = 0; b < BLOCKS; b++, corner += 12) {
        first[b] = load_two_pairs(values + corner[0] * stride, values + corner[3] * stride);
        last[b] = load_two_pairs(values + corner[6] * stride, values + corner[9] * stride);
    }
    floats low = join_blocks(first), high = join_blocks(last);
    return (point_lanes){SHUFFLE_BLOCKS(low, high, 0, 2, 4, 6),
                         SHUFFLE_BLOCKS(low, high, 1, 3, 5, 7)};
}

static inline void sort_pairs(point_lanes *upper, point_lanes *lower) {
    lane_mask swap = is_less(lower->y, upper->y);
    point_lanes top = {choose(swap, lower->x, upper->x), choose(swap, lower->y, upper->y)};
    *lower = (point_lanes){choose(swap, upper->x, lower->x), choose(swap, upper->y, lower->y)};
    *upper = top;
}

static inline floats slopes_of(point_lanes upper, point_lanes lower) {
    return (lower.x - upper.x) / (lower.y - upper.y);
}

static inline floats ceil_all_within(floats value, floats low, floats high) {
    return ceil_floats(min_floats(max_floats(value, low), high));
}

// Takes up to LANES triangles from the `index_count` indices that are left. Returns a bit for each
// lane that may cover a pixel of `clip`.
static NEVER_INLINE G_GNUC_UNUSED unsigned
triangles_set_up(triangle_lanes *shapes, const point *points, const uint16_t *indices,
                 size_t index_count, draw_cull cull, const window_lanes *clip) {
    shapes->corners = indices;
    if (index_count < 3 * LANES) {
        // Spare lanes get vertex 0 three times, and so no area.
        memset(shapes->last_corners, 0, sizeof shapes->last_corners);
        shapes->corners =
            memcpy(shapes->last_corners, indices, index_count / 3 * 3 * sizeof *indices);
    }
    const float *values = (const float *)points;
    point_lanes a = gather_corner(values, 2, shapes->corners);
    point_lanes b = gather_corner(values, 2, shapes->corners + 1);
    point_lanes c = gather_corner(values, 2, shapes->corners + 2);
    shapes->origin = a;
    shapes->side1 = (point_lanes){b.x - a.x, b.y - a.y};
    shapes->side2 = (point_lanes){c.x - a.x, c.y - a.y};
    floats area = shapes->side1.x * shapes->side2.y - shapes->side2.x * shapes->side1.y;
    unsigned shown = (cull != CULL_CLOCKWISE ? lanes_where(is_less(all(0), area)) : 0) |
                     (cull != CULL_COUNTERCLOCKWISE ? lanes_where(is_less(area, all(0))) : 0);

    sort_pairs(&a, &b);
    sort_pairs(&b, &c);
    sort_pairs(&a, &b);
    shapes->first_row = ceil_all_within(a.y, clip->top, clip->bottom);
    shapes->end_row = ceil_all_within(c.y, clip->top, clip->bottom);
    shown &= lanes_where(is_less(shapes->first_row, shapes->end_row));

    // Rounding can put an edge a little outside its ends, in proportion to their size.
    floats left = min_floats(min_floats(a.x, b.x), c.x),
           right = max_floats(max_floats(a.x, b.x), c.x);
    floats margin = 0.25F + (right - left) * 1e-5F;
    shown &= lanes_where(is_less(left - margin, clip->right));
    shown &= lanes_where(is_less(clip->left, right + margin));
    if (!shown)
        return 0;

    shapes->inverse_area = 1.0F / area;
    shapes->top = a;
    shapes->middle = b;
    shapes->long_slope = slopes_of(a, c);
    shapes->upper_slope = slopes_of(a, b);
    shapes->lower_slope = slopes_of(b, c);
    return shown;
}

static inline plane_lanes plane_lanes_through(const triangle_lanes *shapes, floats first,
                                              floats second, floats third) {
    floats rise1 = second - first, rise2 = third - first;
    plane_lanes p;
    p.per_column = (rise1 * shapes->side2.y - rise2 * shapes->side1.y) * shapes->inverse_area;
    p.per_row = (rise2 * shapes->side1.x - rise1 * shapes->side2.x) * shapes->inverse_area;
    p.at_origin = first - p.per_column * shapes->origin.x - p.per_row * shapes->origin.y;
    return p;
}

// The planes of two adjacent values, of which each vertex has `stride`.
static inline void triangles_planes(const triangle_lanes *shapes, const float *values,
                                    size_t stride, plane_lanes planes[2]) {
    point_lanes a = gather_corner(values, stride, shapes->corners);
    point_lanes b = gather_corner(values, stride, shapes->corners + 1);
    point_lanes c = gather_corner(values, stride, shapes->corners + 2);
    planes[0] = plane_lanes_through(shapes, a.x, b.x, c.x);
    planes[1] = plane_lanes_through(shapes, a.y, b.y, c.y);
}

static inline floats plane_lanes_at_rows(const plane_lanes *p, size_t lane, floats rows) {
    return spread(&p->at_origin, lane) + spread(&p->per_row, lane) * rows;
}

typedef struct span_lanes {
    floats left, length;
} span_lanes;

// Rows past the triangle's end have no length.
static inline span_lanes triangles_spans(const triangle_lanes *shapes, size_t lane, floats rows,
                                         const window_lanes *clip) {
    floats top_x = spread(&shapes->top.x, lane), below_top = rows - spread(&shapes->top.y, lane);
    floats middle_y = spread(&shapes->middle.y, lane);
    floats one = top_x + below_top * spread(&shapes->long_slope, lane);
    floats other = choose(
        is_less(rows, middle_y), top_x + below_top * spread(&shapes->upper_slope, lane),
        spread(&shapes->middle.x, lane) + (rows - middle_y) * spread(&shapes->lower_slope, lane));
    floats left = ceil_all_within(min_floats(one, other), clip->left, clip->right);
    floats right = ceil_all_within(max_floats(one, other), clip->left, clip->right);
    lane_mask is_above_end = is_less(rows, spread(&shapes->end_row, lane));
    return (span_lanes){left, (floats)zero_unless(is_above_end, (uints)(right - left))};
}

// The next LANES pixels, or fewer, of each lane's span.
typedef struct run_lanes {
    floats left;
    int32_t index[LANES]; // in the band
    int32_t length[LANES];
} run_lanes;

// Cuts them off the spans. Returns a bit for each row that had any left.
static inline unsigned take_runs(span_lanes *spans, const window_lanes *window, floats rows,
                                 run_lanes *runs) {
    unsigned filled = lanes_where(is_less(all(0), spans->length));
    if (!filled)
        return 0;
    runs->left = spans->left;
    // Floats hold these small numbers exactly.
    store_uints(runs->index, to_whole((rows - window->band_top) * window->pitch +
                                      (spans->left - window->band_left)));
    store_uints(runs->length, to_whole(min_floats(spans->length, all(LANES))));
    *spans = (span_lanes){spans->left + LANES, spans->length - LANES};
    return filled;
}

#endif
