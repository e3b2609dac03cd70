// triangle.h for eight triangles at a time, and then for eight rows of one of them.
#ifndef RASTER_TRIANGLE_AVX2_H
#define RASTER_TRIANGLE_AVX2_H

#include "raster/kernels.h"
#include "raster/lanes_avx2.h"

#include <string.h>

typedef struct point8 {
    __m256 x, y;
} point8;

typedef struct triangle8 {
    const uint16_t *corners; // three for each lane
    uint16_t last_corners[24];
    point8 origin, side1, side2;
    __m256 inverse_area;
    point8 top, middle;
    __m256 long_slope, upper_slope, lower_slope;
    __m256 first_row, end_row;
} triangle8;

typedef struct plane8 {
    __m256 at_origin, per_row, per_column;
} plane8;

static inline __m256i broadcast_pair(const void *pair) {
    long long bits = 0;
    memcpy(&bits, pair, sizeof bits);
    return _mm256_set1_epi64x(bits);
}

static inline __m128 load_two_pairs(const void *low, const void *high) {
    return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(low)), high);
}

// Four unrelated 8-byte loads. This beats the gather instruction on most CPUs.
static inline __m256i load_pairs(const void *a, const void *b, const void *c, const void *d) {
    return _mm256_castps_si256(_mm256_setr_m128(load_two_pairs(a, b), load_two_pairs(c, d)));
}

// Two adjacent floats for one corner of each triangle.
static inline point8 gather_corner(const float *values, size_t stride, const uint16_t *corner) {
    __m256 low =
        _mm256_castsi256_ps(load_pairs(values + corner[0] * stride, values + corner[3] * stride,
                                       values + corner[12] * stride, values + corner[15] * stride));
    __m256 high =
        _mm256_castsi256_ps(load_pairs(values + corner[6] * stride, values + corner[9] * stride,
                                       values + corner[18] * stride, values + corner[21] * stride));
    return (point8){_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                    _mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
}

static inline void sort_pair8(point8 *upper, point8 *lower) {
    __m256 swap = is_less(lower->y, upper->y);
    point8 top = {choose(swap, lower->x, upper->x), choose(swap, lower->y, upper->y)};
    *lower = (point8){choose(swap, upper->x, lower->x), choose(swap, upper->y, lower->y)};
    *upper = top;
}

static inline __m256 slope8(point8 upper, point8 lower) {
    return (lower.x - upper.x) / (lower.y - upper.y);
}

static inline __m256 ceil_within8(__m256 value, int low, int high) {
    return _mm256_ceil_ps(confine8(value, (float)low, (float)high));
}

static inline unsigned lanes_where(__m256 condition) {
    return (unsigned)_mm256_movemask_ps(condition);
}

// Takes up to eight triangles from the `index_count` indices that are left. Returns a bit for each
// lane that may cover a pixel of `clip`.
static inline unsigned triangle8_set_up(triangle8 *shapes, const point *points,
                                        const uint16_t *indices, size_t index_count, draw_cull cull,
                                        box clip) {
    shapes->corners = indices;
    if (index_count < 24) {
        // Spare lanes get vertex 0 three times, and so no area.
        memset(shapes->last_corners, 0, sizeof shapes->last_corners);
        shapes->corners =
            memcpy(shapes->last_corners, indices, index_count / 3 * 3 * sizeof *indices);
    }
    const float *values = (const float *)points;
    point8 a = gather_corner(values, 2, shapes->corners);
    point8 b = gather_corner(values, 2, shapes->corners + 1);
    point8 c = gather_corner(values, 2, shapes->corners + 2);
    shapes->origin = a;
    shapes->side1 = (point8){b.x - a.x, b.y - a.y};
    shapes->side2 = (point8){c.x - a.x, c.y - a.y};
    __m256 area = shapes->side1.x * shapes->side2.y - shapes->side2.x * shapes->side1.y;
    unsigned shown = (cull != CULL_CLOCKWISE ? lanes_where(is_less(all(0), area)) : 0) |
                     (cull != CULL_COUNTERCLOCKWISE ? lanes_where(is_less(area, all(0))) : 0);

    sort_pair8(&a, &b);
    sort_pair8(&b, &c);
    sort_pair8(&a, &b);
    shapes->first_row = ceil_within8(a.y, clip.top, clip.bottom);
    shapes->end_row = ceil_within8(c.y, clip.top, clip.bottom);
    shown &= lanes_where(is_less(shapes->first_row, shapes->end_row));

    // Rounding can put an edge a little outside its ends, in proportion to their size.
    __m256 left = lesser8(lesser8(a.x, b.x), c.x), right = greater8(greater8(a.x, b.x), c.x);
    __m256 margin = 0.25F + (right - left) * 1e-5F;
    shown &= lanes_where(is_less(left - margin, all((float)clip.right)));
    shown &= lanes_where(is_less(all((float)clip.left), right + margin));
    if (!shown)
        return 0;

    shapes->inverse_area = 1.0F / area;
    shapes->top = a;
    shapes->middle = b;
    shapes->long_slope = slope8(a, c);
    shapes->upper_slope = slope8(a, b);
    shapes->lower_slope = slope8(b, c);
    return shown;
}

static inline plane8 plane8_through(const triangle8 *shapes, __m256 first, __m256 second,
                                    __m256 third) {
    __m256 rise1 = second - first, rise2 = third - first;
    plane8 p;
    p.per_column = (rise1 * shapes->side2.y - rise2 * shapes->side1.y) * shapes->inverse_area;
    p.per_row = (rise2 * shapes->side1.x - rise1 * shapes->side2.x) * shapes->inverse_area;
    p.at_origin = first - p.per_column * shapes->origin.x - p.per_row * shapes->origin.y;
    return p;
}

// The planes of two adjacent values, of which each vertex has `stride`.
static inline void triangle8_planes(const triangle8 *shapes, const float *values, size_t stride,
                                    plane8 planes[2]) {
    point8 a = gather_corner(values, stride, shapes->corners);
    point8 b = gather_corner(values, stride, shapes->corners + 1);
    point8 c = gather_corner(values, stride, shapes->corners + 2);
    planes[0] = plane8_through(shapes, a.x, b.x, c.x);
    planes[1] = plane8_through(shapes, a.y, b.y, c.y);
}

// One lane's value in every lane, read from memory.
static inline __m256 spread(const __m256 *values, size_t lane) {
    return _mm256_broadcast_ss((const float *)values + lane);
}

static inline __m256 plane8_at_rows(const plane8 *p, size_t lane, __m256 rows) {
    return spread(&p->at_origin, lane) + spread(&p->per_row, lane) * rows;
}

typedef struct span8 {
    __m256 left, length;
} span8;

// Rows past the triangle's end have no length.
static inline span8 triangle8_spans(const triangle8 *shapes, size_t lane, __m256 rows, box clip) {
    __m256 top_x = spread(&shapes->top.x, lane), below_top = rows - spread(&shapes->top.y, lane);
    __m256 middle_y = spread(&shapes->middle.y, lane);
    __m256 one = top_x + below_top * spread(&shapes->long_slope, lane);
    __m256 other = choose(
        is_less(rows, middle_y), top_x + below_top * spread(&shapes->upper_slope, lane),
        spread(&shapes->middle.x, lane) + (rows - middle_y) * spread(&shapes->lower_slope, lane));
    __m256 left = ceil_within8(lesser8(one, other), clip.left, clip.right);
    __m256 right = ceil_within8(greater8(one, other), clip.left, clip.right);
    return (span8){left,
                   _mm256_and_ps(right - left, is_less(rows, spread(&shapes->end_row, lane)))};
}

// The next eight pixels, or fewer, of each of eight spans.
typedef struct runs8 {
    __m256 left;
    _Alignas(32) int32_t index[8]; // in the band
    _Alignas(32) int32_t length[8];
} runs8;

// Cuts them off the spans. Returns a bit for each row that had any left.
static inline unsigned take_runs(span8 *spans, const band *part, __m256 rows, runs8 *runs) {
    unsigned filled = lanes_where(is_less(all(0), spans->length));
    if (!filled)
        return 0;
    runs->left = spans->left;
    // Floats hold these small numbers exactly.
    store8(runs->index, _mm256_cvttps_epi32((rows - (float)part->area.top) * (float)part->pitch +
                                            (spans->left - (float)part->area.left)));
    store8(runs->length, _mm256_cvttps_epi32(lesser8(spans->length, all(8))));
    *spans = (span8){spans->left + 8, spans->length - 8};
    return filled;
}

#endif
