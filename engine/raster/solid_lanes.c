// Solids in vectors, queued like flat meshes: fragments are shaded in full vectors, then tested and
// blended run by run, in order.
#include "raster/stages_lanes.h"
#include "simd/table_lanes.h"

enum {
    QUEUE_FRAGMENTS = 7 * SHADE_BLOCK,
    QUEUE_ROOM = QUEUE_FRAGMENTS + MAX(LANES * LANES, SHADE_BLOCK) + LANES
};

// Depth is paired with the unused y before it, since planes are made two at a time.
enum { PLANE_DEPTH = 1, PLANE_VARYINGS = 2, MAX_PLANES = PLANE_VARYINGS + MAX_VARYINGS };

typedef struct run {
    int32_t index, length;
} run;

typedef struct queue {
    _Alignas(floats) float values[MAX_PLANES][QUEUE_ROOM];
    _Alignas(floats) uint32_t colours[QUEUE_ROOM];
    run runs[QUEUE_ROOM];
    int count, run_count;
    solid_target target;
    const draw_solid *solid;
} queue;

static ALWAYS_INLINE lane_mask passes_alpha_test(int passes, ints reference, uints source) {
    ints alpha = (ints)(source >> 24);
    if (passes == (PASS_EQUAL | PASS_GREATER))
        return ints_less(reference - 1, alpha);
    lane_mask result = first_lanes(0);
    if (passes & PASS_LESS)
        result |= ints_less(alpha, reference);
    if (passes & PASS_EQUAL)
        result |= ints_equal(alpha, reference);
    if (passes & PASS_GREATER)
        result |= ints_less(reference, alpha);
    return result;
}

static inline uints factor_of(int factor, uints source, uints target) {
    switch (factor_simplified(factor)) {
    case FACTOR_ZERO:
        return all_uints(0);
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
        return all_uints(UINT32_MAX);
    }
}

// Alpha goes through the same sum as colour, with a source and factors of its own.
static inline uints blend(const draw_solid *solid, solid_coverage coverage, uints source,
                          uints target) {
    uints cover = coverage == COVERAGE_FULL   ? all_uints(ALPHA_BITS)
                  : coverage == COVERAGE_OVER ? source
                                              : all_uints(0);
    uints source_factor = with_alpha_of(factor_of(solid->source_factor, source, target), cover);
    uints target_factor =
        with_alpha_of(factor_of(solid->destination_factor, source, target), ~cover);
    return add_bytes_saturated(multiply_bytes(source | ALPHA_BITS, source_factor),
                               multiply_bytes(target, target_factor));
}

static ALWAYS_INLINE void put_runs(const queue *q, bool is_opaque, int passes) {
    const draw_solid solid = *q->solid; // a copy, which stores to the target cannot alias
    uint32_t *pixels = q->target.pixels;
    float *depths = q->target.depths;
    solid_coverage coverage = solid_coverage_of(&solid);
    ints reference = (ints)all_uints(solid.alpha_reference);
    for (int i = 0, first = 0, run_count = q->run_count; i < run_count; i++) {
        run here = q->runs[i];
        uints source = load_uints(q->colours + first), target = load_uints(pixels + here.index);
        floats depth = load_floats(q->values[PLANE_DEPTH] + first);
        floats nearest = load_floats(depths + here.index);
        first += here.length;
        lane_mask kept = first_lanes(here.length) & is_at_most(depth, nearest);
        if (passes != PASS_ALWAYS)
            kept &= passes_alpha_test(passes, reference, source);
        uints result = !is_opaque && solid.blends ? blend(&solid, coverage, source, target)
                                                  : source | ALPHA_BITS;
        store_uints(pixels + here.index, choose_uints(kept, result, target));
        if (is_opaque || solid.writes_depth)
            store_floats(depths + here.index, choose(kept, depth, nearest));
    }
}

static void flush(queue *q) {
    LANES_NAME(stages_shade)(q->solid, q->values[PLANE_VARYINGS], QUEUE_ROOM, q->count, q->colours);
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
static ALWAYS_INLINE void queue_runs(queue *q, unsigned rows, const run_lanes *runs,
                                     const floats *at_rows, const floats *per_column,
                                     int plane_count) {
    size_t count = (size_t)q->count;
    run *next = q->runs + q->run_count;
    for (; rows; rows &= rows - 1) {
        size_t row = (size_t)__builtin_ctz(rows);
        floats x = spread(&runs->left, row) + lane_numbers();
        for (int p = PLANE_DEPTH; p < plane_count; p++)
            store_floats(q->values[p] + count, spread(&at_rows[p], row) + per_column[p] * x);
        *next++ = (run){runs->index[row], runs->length[row]};
        count += (size_t)runs->length[row];
    }
    q->count = (int)count;
    q->run_count = (int)(next - q->runs);
    if (count > QUEUE_FRAGMENTS)
        flush(q);
}

static ALWAYS_INLINE void queue_triangle(queue *q, const triangle_lanes *shapes,
                                         const plane_lanes *planes, size_t lane, int plane_count) {
    floats y = spread(&shapes->first_row, lane) + lane_numbers();
    do {
        span_lanes spans = triangles_spans(shapes, lane, y, q->target.clip);
        floats at_rows[MAX_PLANES], per_column[MAX_PLANES];
        for (int p = PLANE_DEPTH; p < plane_count; p++) {
            at_rows[p] = plane_lanes_at_rows(&planes[p], lane, y);
            per_column[p] = spread(&planes[p].per_column, lane);
        }
        run_lanes runs;
        for (unsigned rows; (rows = take_runs(&spans, &q->target.part, y, &runs));)
            queue_runs(q, rows, &runs, at_rows, per_column, plane_count);
        y += LANES;
    } while (y[0] < shapes->end_row[lane]);
}

// Returns how many planes it made, with the varyings in the order that stages_shade expects.
static int make_planes(const draw_solid *solid, const triangle_lanes *shapes, plane_lanes *planes) {
    triangles_planes(shapes, solid->positions + 1, 3, planes);
    triangles_planes(shapes, solid->colours, 4, planes + PLANE_VARYINGS);
    triangles_planes(shapes, solid->colours + 2, 4, planes + PLANE_VARYINGS + 2);
    int count = PLANE_VARYINGS + 4;
    if (solid->bump.heights) {
        triangles_planes(shapes, solid->bump.uvs, 2, planes + count);
        count += 2;
    }
    for (size_t s = 0; s < solid->stage_count; s++) {
        if (solid->stages[s].image) {
            triangles_planes(shapes, solid->stages[s].uvs, 2, planes + count);
            count += 2;
        }
    }
    return count;
}

void LANES_NAME(solid_draw)(const solid_target *target, const draw_solid *solid,
                            const point *points) {
    enum { ONE_TEXTURE = PLANE_VARYINGS + 6 };
    queue q;
    q.count = q.run_count = 0;
    q.target = *target;
    q.solid = solid;
    for (size_t i = 0; i + 3 <= solid->index_count; i += 3 * LANES) {
        triangle_lanes shapes;
        unsigned shown = triangles_set_up(&shapes, points, solid->indices + i,
                                          solid->index_count - i, solid->cull, target->clip);
        if (!shown)
            continue;
        plane_lanes planes[MAX_PLANES];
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
