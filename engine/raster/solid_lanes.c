// Solids in vectors, queued like flat meshes: fragments are shaded in full vectors, then tested and
// blended run by run, in order.
#include "raster/stages_lanes.h"
#include "simd/table_lanes.h"

enum {
    QUEUE_FRAGMENTS = 7 * SHADE_BLOCK,
    QUEUE_ROOM = QUEUE_FRAGMENTS + MAX(LANES * LANES, SHADE_BLOCK) + LANES
};

enum { PLANE_DEPTH, PLANE_VARYINGS, MAX_PLANES = PLANE_VARYINGS + MAX_VARYINGS };

typedef struct run {
    int32_t index, length;
} run;

typedef struct queue {
    window_lanes window;
    triangle_lanes shapes; // those now being queued
    plane_lanes planes[MAX_PLANES];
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

// Queues the rows `y` of one triangle.
static ALWAYS_INLINE void queue_rows_of(queue *q, size_t lane, floats y, int plane_count) {
    span_lanes spans = triangles_spans(&q->shapes, lane, y, &q->window);
    floats at_rows[MAX_PLANES], per_column[MAX_PLANES];
    for (int p = PLANE_DEPTH; p < plane_count; p++) {
        at_rows[p] = plane_lanes_at_rows(&q->planes[p], lane, y);
        per_column[p] = spread(&q->planes[p].per_column, lane);
    }
    run_lanes runs;
    for (unsigned rows; (rows = take_runs(&spans, &q->window, y, &runs));)
        queue_runs(q, rows, &runs, at_rows, per_column, plane_count);
}

static NEVER_INLINE void queue_rows(queue *q, size_t lane, floats y, int plane_count) {
    enum { ONE_TEXTURE = PLANE_VARYINGS + 6 };
    if (plane_count == ONE_TEXTURE) // the usual case gets unrolled loops
        queue_rows_of(q, lane, y, ONE_TEXTURE);
    else
        queue_rows_of(q, lane, y, plane_count);
}

static inline void queue_triangle(queue *q, size_t lane, int plane_count) {
    float row = q->shapes.first_row[lane];
    do {
        queue_rows(q, lane, all(row) + lane_numbers(), plane_count);
        row += LANES;
    } while (row < q->shapes.end_row[lane]);
}

static NEVER_INLINE void make_depth_plane(const triangle_lanes *shapes, const float *positions,
                                          plane_lanes *depth) {
    plane_lanes y_and_z[2];
    triangles_planes(shapes, positions + 1, 3, y_and_z);
    *depth = y_and_z[1];
}

// The channels of one corner's colour, for each triangle.
static ALWAYS_INLINE void gather_colours(const float *colours, const uint16_t *corner,
                                         floats channels[4]) {
    floats rows[4];
    UNROLLED
    for (int row = 0; row < 4; row++) {
        quad blocks[BLOCKS];
        UNROLLED
        for (int b = 0; b < BLOCKS; b++)
            blocks[b] = load_quad(colours + 4 * (size_t)corner[3 * (4 * b + row)]);
        rows[row] = join_blocks(blocks);
    }
    floats first[2] = {SHUFFLE_BLOCKS(rows[0], rows[1], 0, 1, 4, 5),
                       SHUFFLE_BLOCKS(rows[0], rows[1], 2, 3, 6, 7)};
    floats last[2] = {SHUFFLE_BLOCKS(rows[2], rows[3], 0, 1, 4, 5),
                      SHUFFLE_BLOCKS(rows[2], rows[3], 2, 3, 6, 7)};
    UNROLLED
    for (int pair = 0; pair < 2; pair++) {
        channels[2 * pair] = SHUFFLE_BLOCKS(first[pair], last[pair], 0, 2, 4, 6);
        channels[2 * pair + 1] = SHUFFLE_BLOCKS(first[pair], last[pair], 1, 3, 5, 7);
    }
}

static NEVER_INLINE void make_colour_planes(const triangle_lanes *shapes, const float *colours,
                                            plane_lanes planes[4]) {
    floats corners[3][4];
    UNROLLED
    for (int k = 0; k < 3; k++)
        gather_colours(colours, shapes->corners + k, corners[k]);
    UNROLLED
    for (int c = 0; c < 4; c++)
        planes[c] = plane_lanes_through(shapes, corners[0][c], corners[1][c], corners[2][c]);
}

static NEVER_INLINE void make_uv_planes(const triangle_lanes *shapes, const float *uvs,
                                        plane_lanes planes[2]) {
    triangles_planes(shapes, uvs, 2, planes);
}

// Returns how many planes it made, with the varyings in the order that stages_shade expects.
static int make_planes(const draw_solid *solid, const triangle_lanes *shapes, plane_lanes *planes) {
    make_depth_plane(shapes, solid->positions, planes + PLANE_DEPTH);
    make_colour_planes(shapes, solid->colours, planes + PLANE_VARYINGS);
    int count = PLANE_VARYINGS + 4;
    if (solid->bump.heights) {
        make_uv_planes(shapes, solid->bump.uvs, planes + count);
        count += 2;
    }
    for (size_t s = 0; s < solid->stage_count; s++) {
        if (solid->stages[s].image) {
            make_uv_planes(shapes, solid->stages[s].uvs, planes + count);
            count += 2;
        }
    }
    return count;
}

void LANES_NAME(solid_draw)(const solid_target *target, const draw_solid *solid,
                            const point *points) {
    queue q;
    q.count = q.run_count = 0;
    q.target = *target;
    q.window = window_of(&target->part, target->clip);
    q.solid = solid;
    for (size_t i = 0; i + 3 <= solid->index_count; i += 3 * LANES) {
        unsigned shown = triangles_set_up(&q.shapes, points, solid->indices + i,
                                          solid->index_count - i, solid->cull, &q.window);
        if (!shown)
            continue;
        int plane_count = make_planes(solid, &q.shapes, q.planes);
        for (; shown; shown &= shown - 1)
            queue_triangle(&q, (size_t)__builtin_ctz(shown), plane_count);
    }
    flush(&q);
}
