// Points outside a warp's grid: warp_outside of deform.c, for four at once.
#include "live2d/evaluate/warp_avx2.h"

typedef struct warp_frame {
    __m256 x_axis, y_axis, origin;
} warp_frame;

static __m256 below(__m256 value, __m256 bound) {
    return _mm256_cmp_ps(value, bound, _CMP_LT_OQ);
}

static __m256 at_most(__m256 value, __m256 bound) {
    return _mm256_cmp_ps(value, bound, _CMP_LE_OQ);
}

// A mask for each coordinate becomes one for each point.
static __m256 both_coordinates(__m256 mask) {
    return _mm256_and_ps(mask, _mm256_permute_ps(mask, _MM_SHUFFLE(2, 3, 0, 1)));
}

static __m256 in_frame(const warp_frame *frame, __m256 at) {
    return frame->origin + frame->x_axis * _mm256_moveldup_ps(at) +
           frame->y_axis * _mm256_movehdup_ps(at);
}

// A column and a row of the extended grid, for each point.
typedef struct grid_lines {
    __m256 nearest; // the numbers of the nearest real lines
    __m256 is_real, position;
} grid_lines;

static ALWAYS_INLINE grid_lines find_lines(const warp_vectors *warp, __m256 numbers) {
    __m256 is_before = below(numbers, _mm256_setzero_ps());
    __m256 nearest = _mm256_min_ps(_mm256_max_ps(numbers, _mm256_setzero_ps()), warp->cells);
    __m256 is_real = _mm256_cmp_ps(nearest, numbers, _CMP_EQ_OQ);
    __m256 bound = _mm256_blendv_ps(_mm256_set1_ps(RING_HIGH), _mm256_set1_ps(RING_LOW), is_before);
    return (grid_lines){nearest, is_real, _mm256_blendv_ps(bound, nearest / warp->cells, is_real)};
}

static ALWAYS_INLINE __m256 ring_nodes(const warp_vectors *warp, const warp_frame *frame,
                                       grid_lines columns, grid_lines rows) {
    enum { Y_LANES = 0xAA };
    __m256 nearest = _mm256_blend_ps(columns.nearest, rows.nearest, Y_LANES);
    __m256 is_real = both_coordinates(_mm256_blend_ps(columns.is_real, rows.is_real, Y_LANES));
    node_numbers numbers = {number_nodes(warp, _mm256_cvttps_epi32(nearest))};
    return _mm256_blendv_ps(
        in_frame(frame, _mm256_blend_ps(columns.position, rows.position, Y_LANES)),
        load_node_pairs(warp->top, &numbers).left, is_real);
}

static ALWAYS_INLINE __m256 in_ring(const warp_vectors *warp, const warp_frame *frame,
                                    __m256 local) {
    __m256 one = _mm256_set1_ps(1);
    __m256 is_low = at_most(local, _mm256_setzero_ps());
    __m256 is_high = at_most(one, local);
    __m256 scaled = force_inside(local) * warp->cells;
    __m256 cell = _mm256_floor_ps(scaled);
    __m256 fraction =
        _mm256_blendv_ps(_mm256_blendv_ps(scaled - cell, (local - one) * 0.5F, is_high),
                         (local - RING_LOW) * 0.5F, is_low);
    cell = _mm256_blendv_ps(_mm256_blendv_ps(cell, warp->cells, is_high), -one, is_low);

    // Each triangle is spanned from its square corner, towards the opposite lines.
    __m256 is_near = at_most(_mm256_moveldup_ps(fraction) + _mm256_movehdup_ps(fraction), one);
    grid_lines own = find_lines(warp, cell + _mm256_andnot_ps(is_near, one));
    grid_lines opposite = find_lines(warp, cell + _mm256_and_ps(is_near, one));
    __m256 share = _mm256_blendv_ps(one - fraction, fraction, is_near);
    __m256 corner = ring_nodes(warp, frame, own, own);
    return corner + (ring_nodes(warp, frame, opposite, own) - corner) * _mm256_moveldup_ps(share) +
           (ring_nodes(warp, frame, own, opposite) - corner) * _mm256_movehdup_ps(share);
}

void warp_strays(const deformer_map *map, const stray_points *strays, size_t count, __m256 flip,
                 __m256 zero) {
    warp_vectors warp = warp_vectors_of(map);
    affine_map fitted = fit_warp_frame(&map->grid, map->nodes);
    warp_frame frame = {repeat_point(&fitted.x_axis), repeat_point(&fitted.y_axis),
                        repeat_point(&fitted.origin)};
    for (size_t i = 0; i < count; i++) {
        __m256 local = strays[i].local;
        __m256 is_near = both_coordinates(_mm256_and_ps(below(_mm256_set1_ps(RING_LOW), local),
                                                        below(local, _mm256_set1_ps(RING_HIGH))));
        __m256 mapped = in_frame(&frame, local);
        if (_mm256_movemask_ps(is_near))
            mapped = _mm256_blendv_ps(mapped, in_ring(&warp, &frame, local), is_near);
        __m256 placed =
            _mm256_blendv_ps(_mm256_xor_ps(mapped, flip) + zero, load_points(strays[i].target),
                             both_coordinates(which_inside(local)));
        store_points(strays[i].target, placed);
    }
}
