// Solids with AVX2, queued like flat meshes: fragments are shaded in full vectors, then tested and
// blended run by run, in order.
#include "raster/stages_avx2.h"

enum { QUEUE_FRAGMENTS = 7 * SHADE_BLOCK, QUEUE_ROOM = QUEUE_FRAGMENTS + 64 + 8 };

// Depth is paired with the unused y before it, since planes are made two at a time.
enum { PLANE_DEPTH = 1, PLANE_VARYINGS = 2, MAX_PLANES = PLANE_VARYINGS + MAX_VARYINGS };

typedef struct run {
    int32_t index, length;
} run;

typedef struct queue {
    _Alignas(32) float values[MAX_PLANES][QUEUE_ROOM];
    _Alignas(32) uint32_t colours[QUEUE_ROOM];
    run runs[QUEUE_ROOM];
    int count, run_count;
    solid_target target;
    const draw_solid *solid;
} queue;

static __m256i passes_alpha_test(int passes, __m256i reference, __m256i source) {
    __m256i alpha = _mm256_srli_epi32(source, 24), result = _mm256_setzero_si256();
    if (passes & PASS_LESS)
        result |= _mm256_cmpgt_epi32(reference, alpha);
    if (passes & PASS_EQUAL)
        result |= _mm256_cmpeq_epi32(alpha, reference);
    if (passes & PASS_GREATER)
        result |= _mm256_cmpgt_epi32(alpha, reference);
    return result;
}

static inline __m256i factor_of(int factor, __m256i source, __m256i target) {
    switch (factor_simplified(factor)) {
    case FACTOR_ZERO:
        return _mm256_setzero_si256();
    case FACTOR_SOURCE:
        return source;
    case FACTOR_INVERSE_SOURCE:
        return ~source;
    case FACTOR_SOURCE_ALPHA:
        return spread_alpha(source);
    case FACTOR_INVERSE_SOURCE_ALPHA:
        return ~spread_alpha(source);
    case FACTOR_TARGET:
        return target;
    case FACTOR_INVERSE_TARGET:
        return ~target;
    default:
        return _mm256_set1_epi32(-1);
    }
}

// Alpha goes through the same sum as colour, with a source and factors of its own.
static inline __m256i blend(const draw_solid *solid, solid_coverage coverage, __m256i source,
                            __m256i target) {
    __m256i cover = coverage == COVERAGE_FULL   ? alpha_bits()
                    : coverage == COVERAGE_OVER ? source
                                                : _mm256_setzero_si256();
    __m256i source_factor =
        _mm256_blendv_epi8(factor_of(solid->source_factor, source, target), cover, alpha_bits());
    __m256i target_factor = _mm256_blendv_epi8(factor_of(solid->destination_factor, source, target),
                                               ~cover, alpha_bits());
    return _mm256_adds_epu8(multiply_bytes(source | alpha_bits(), source_factor),
                            multiply_bytes(target, target_factor));
}

static ALWAYS_INLINE void put_runs(const queue *q, bool is_opaque, int passes) {
    const draw_solid solid = *q->solid; // a copy, which stores to the target cannot alias
    uint32_t *pixels = q->target.pixels;
    float *depths = q->target.depths;
    solid_coverage coverage = solid_coverage_of(&solid);
    __m256i reference = _mm256_set1_epi32(solid.alpha_reference);
    for (int i = 0, first = 0, run_count = q->run_count; i < run_count; i++) {
        run here = q->runs[i];
        __m256i source = load8(q->colours + first), target = load8(pixels + here.index);
        __m256 depth = _mm256_loadu_ps(q->values[PLANE_DEPTH] + first);
        __m256 nearest = _mm256_loadu_ps(depths + here.index);
        first += here.length;
        __m256i kept = first_lanes(here.length) & _mm256_castps_si256(is_at_most(depth, nearest));
        if (passes != PASS_ALWAYS)
            kept &= passes_alpha_test(passes, reference, source);
        __m256i result = !is_opaque && solid.blends ? blend(&solid, coverage, source, target)
                                                    : _mm256_or_si256(source, alpha_bits());
        store8(pixels + here.index, _mm256_blendv_epi8(target, result, kept));
        if (is_opaque || solid.writes_depth)
            _mm256_storeu_ps(depths + here.index,
                             choose(_mm256_castsi256_ps(kept), depth, nearest));
    }
}

static void flush(queue *q) {
    stages_shade(q->solid, q->values[PLANE_VARYINGS], QUEUE_ROOM, q->count, q->colours);
    // Plain and cut-out materials get loops without branches.
    bool is_opaque = !q->solid->blends && q->solid->writes_depth;
    int passes = solid_passes(q->solid);
    if (is_opaque && passes == PASS_ALWAYS)
        put_runs(q, true, PASS_ALWAYS);
    else if (is_opaque && passes == (PASS_EQUAL | PASS_GREATER))
        put_runs(q, true, PASS_EQUAL | PASS_GREATER);
    else
        put_runs(q, false, passes);
    q->count = q->run_count = 0;
}

// Queues a run from each row in `rows`. `at_rows` has each plane's values in column 0.
static ALWAYS_INLINE void queue_runs(queue *q, unsigned rows, const runs8 *runs,
                                     const __m256 *at_rows, const __m256 *per_column,
                                     int plane_count) {
    size_t count = (size_t)q->count;
    run *next = q->runs + q->run_count;
    for (; rows; rows &= rows - 1) {
        size_t row = (size_t)__builtin_ctz(rows);
        __m256 x = spread(&runs->left, row) + lane_numbers();
        for (int p = PLANE_DEPTH; p < plane_count; p++)
            _mm256_storeu_ps(q->values[p] + count, spread(&at_rows[p], row) + per_column[p] * x);
        *next++ = (run){runs->index[row], runs->length[row]};
        count += (size_t)runs->length[row];
    }
    q->count = (int)count;
    q->run_count = (int)(next - q->runs);
    if (count > QUEUE_FRAGMENTS)
        flush(q);
}

static ALWAYS_INLINE void queue_triangle(queue *q, const triangle8 *shapes, const plane8 *planes,
                                         size_t lane, int plane_count) {
    __m256 y = spread(&shapes->first_row, lane) + lane_numbers();
    do {
        span8 spans = triangle8_spans(shapes, lane, y, q->target.clip);
        __m256 at_rows[MAX_PLANES], per_column[MAX_PLANES];
        for (int p = PLANE_DEPTH; p < plane_count; p++) {
            at_rows[p] = plane8_at_rows(&planes[p], lane, y);
            per_column[p] = spread(&planes[p].per_column, lane);
        }
        runs8 runs;
        for (unsigned rows; (rows = take_runs(&spans, &q->target.part, y, &runs));)
            queue_runs(q, rows, &runs, at_rows, per_column, plane_count);
        y += 8;
    } while (y[0] < shapes->end_row[lane]);
}

// Returns how many planes it made, with the varyings in the order that stages_shade expects.
static int make_planes(const draw_solid *solid, const triangle8 *shapes, plane8 *planes) {
    triangle8_planes(shapes, solid->positions + 1, 3, planes);
    triangle8_planes(shapes, solid->colours, 4, planes + PLANE_VARYINGS);
    triangle8_planes(shapes, solid->colours + 2, 4, planes + PLANE_VARYINGS + 2);
    int count = PLANE_VARYINGS + 4;
    if (solid->bump.heights) {
        triangle8_planes(shapes, solid->bump.uvs, 2, planes + count);
        count += 2;
    }
    for (size_t s = 0; s < solid->stage_count; s++) {
        if (solid->stages[s].image) {
            triangle8_planes(shapes, solid->stages[s].uvs, 2, planes + count);
            count += 2;
        }
    }
    return count;
}

void solid_draw_avx2(const solid_target *target, const draw_solid *solid, const point *points) {
    enum { ONE_TEXTURE = PLANE_VARYINGS + 6 };
    queue q;
    q.count = q.run_count = 0;
    q.target = *target;
    q.solid = solid;
    for (size_t i = 0; i + 3 <= solid->index_count; i += 24) {
        triangle8 shapes;
        unsigned shown = triangle8_set_up(&shapes, points, solid->indices + i,
                                          solid->index_count - i, solid->cull, target->clip);
        if (!shown)
            continue;
        plane8 planes[MAX_PLANES];
        int plane_count = make_planes(solid, &shapes, planes);
        for (; shown; shown &= shown - 1) {
            if (plane_count == ONE_TEXTURE) // the usual case gets unrolled loops
                queue_triangle(&q, &shapes, planes, (size_t)__builtin_ctz(shown), ONE_TEXTURE);
            else
                queue_triangle(&q, &shapes, planes, (size_t)__builtin_ctz(shown), plane_count);
        }
    }
    flush(&q);
}
