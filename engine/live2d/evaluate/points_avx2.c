#include "live2d/evaluate/points_avx2.h"

// A few keyforms, ready to be summed. The count is a constant wherever this is used.
typedef struct term_list {
    const rig_point *points[KERNEL_MOST_WEIGHTS];
    __m256 weights[KERNEL_MOST_WEIGHTS];
} term_list;

// Fills `terms`, and adds their first eight values to `values`.
static ALWAYS_INLINE __m256 gather_terms(const rig_keyform *keyforms, const keyform_weight *weights,
                                         size_t count, __m256 values, term_list *terms) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        const rig_keyform *keyform = &keyforms[weights[i].keyform];
        terms->points[i] = keyform->points;
        terms->weights[i] = _mm256_set1_ps(weights[i].weight);
        values += terms->weights[i] * _mm256_loadu_ps(keyform->values);
    }
    return values;
}

static ALWAYS_INLINE __m256 add_terms(__m256 sum, const term_list *terms, size_t count,
                                      size_t point) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        sum += terms->weights[i] * load_points(terms->points[i] + point);
    return sum;
}

static ALWAYS_INLINE void warp_terms(const point_job *job, const term_list *terms, size_t count,
                                     size_t point_count, bool bilinear, const deformer_map *map,
                                     rig_point *target) {
    warp_vectors warp = warp_vectors_of(map);
    stray_points *strays = job->strays;
    cell_spots *first = job->spots;
    cell_spots *end = first;
    // Two loops, since the processor can overlap more rounds of each than of one long one.
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        __m256 local = add_terms(_mm256_setzero_ps(), terms, count, p);
        if (G_UNLIKELY(_mm256_movemask_ps(which_inside(local)) != 0xFF))
            *strays++ = (stray_points){local, target + p};
        find_cells(&warp, force_inside(local), end++);
    }
    __m256 flip = job->flip;
    __m256 zero = job->zero;
    for (const cell_spots *spots = first; spots < end; spots++, target += VECTOR_POINTS)
        store_points(target, _mm256_xor_ps(interpolate_cells(&warp, bilinear, spots), flip) + zero);
    if (strays != job->strays)
        warp_strays(map, job->strays, (size_t)(strays - job->strays), flip, zero);
}

static ALWAYS_INLINE void turn_terms(const point_job *job, const term_list *terms, size_t count,
                                     size_t point_count, const affine_map *turn,
                                     rig_point *target) {
    __m256 flip = job->flip;
    __m256 zero = job->zero;
    __m256 x_axis = turn ? repeat_point(&turn->x_axis) : zero;
    __m256 y_axis = turn ? repeat_point(&turn->y_axis) : zero;
    __m256 origin = turn ? repeat_point(&turn->origin) : zero;
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        __m256 points = add_terms(_mm256_setzero_ps(), terms, count, p);
        if (turn)
            points =
                x_axis * _mm256_moveldup_ps(points) + y_axis * _mm256_movehdup_ps(points) + origin;
        store_points(target + p, _mm256_xor_ps(points, flip) + zero);
    }
}

#define DEFINE_KERNEL(kind, count)                                                                 \
    static __m256 kernel_##kind##_##count(const point_job *job, const rig_keyform *keyforms,       \
                                          const keyform_weight *weights, uint32_t point_count,     \
                                          const deformer_map *map, rig_point *target) {            \
        term_list terms;                                                                           \
        __m256 values = gather_terms(keyforms, weights, count, _mm256_setzero_ps(), &terms);       \
        if ((kind) >= MAP_TRIANGLES)                                                               \
            warp_terms(job, &terms, count, point_count, (kind) == MAP_BILINEAR, map, target);      \
        else                                                                                       \
            turn_terms(job, &terms, count, point_count,                                            \
                       (kind) == MAP_NONE ? NULL : &map->rotation, target);                        \
        return values;                                                                             \
    }
#define DEFINE_KERNELS(kind)                                                                       \
    DEFINE_KERNEL(kind, 1) DEFINE_KERNEL(kind, 2) DEFINE_KERNEL(kind, 4) DEFINE_KERNEL(kind, 8)
#define KERNELS(kind)                                                                              \
    [kind] = {kernel_##kind##_1, kernel_##kind##_2, kernel_##kind##_4, kernel_##kind##_8}

DEFINE_KERNELS(MAP_NONE)
DEFINE_KERNELS(MAP_ROTATION)
DEFINE_KERNELS(MAP_TRIANGLES)
DEFINE_KERNELS(MAP_BILINEAR)

point_kernel *const POINT_KERNELS[MAP_KINDS][4] = {KERNELS(MAP_NONE), KERNELS(MAP_ROTATION),
                                                   KERNELS(MAP_TRIANGLES), KERNELS(MAP_BILINEAR)};

__m256 sum_keyforms(const rig_keyform *keyforms, const keyform_weight *weights,
                    uint32_t weight_count, uint32_t point_count, rig_point *points) {
    point_job unchanged = {.zero = _mm256_setzero_ps()};
    uint32_t done = MIN(weight_count, KERNEL_MOST_WEIGHTS);
    __m256 values = POINT_KERNELS[MAP_NONE][__builtin_ctz(done)](&unchanged, keyforms, weights,
                                                                 point_count, NULL, points);
    for (; done < weight_count; done += KERNEL_MOST_WEIGHTS) {
        term_list terms;
        values = gather_terms(keyforms, weights + done, KERNEL_MOST_WEIGHTS, values, &terms);
        for (size_t p = 0; p < point_count; p += VECTOR_POINTS)
            store_points(points + p,
                         add_terms(load_points(points + p), &terms, KERNEL_MOST_WEIGHTS, p));
    }
    return values;
}

void add_shape(const rig_keyform *keyforms, const shape_weight *shape, uint32_t point_count,
               rig_point *points) {
    const rig_point *first = keyforms[shape->terms[0].keyform].points;
    const rig_point *second = keyforms[shape->terms[1].keyform].points;
    float first_weight = shape->terms[0].weight;
    float second_weight = shape->terms[1].weight;
    float factor = shape->factor;
    for (size_t p = 0; p < point_count; p += VECTOR_POINTS) {
        __m256 difference =
            first_weight * load_points(first + p) + second_weight * load_points(second + p);
        store_points(points + p, load_points(points + p) + factor * difference);
    }
}

void map_points(const point_job *job, const rig_point *points, uint32_t point_count, map_kind kind,
                const deformer_map *map, rig_point *target) {
    POINT_KERNELS[kind][0](job, &(rig_keyform){.points = points}, &(keyform_weight){0, 1},
                           point_count, map, target);
}
