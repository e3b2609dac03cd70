// Flat meshes in vectors. Most spans are shorter than a vector, so the fragments of many triangles
// are queued end to end and filtered in full vectors. They are then blended run by run, in order,
// which keeps overlapping triangles right.
#include "raster/blend_lanes.h"
#include "simd/table_lanes.h"

enum { QUEUE_FRAGMENTS = 1024, QUEUE_ROOM = QUEUE_FRAGMENTS + LANES * LANES };
enum { PREFETCH_VECTORS = 192 / LANES };

// Narrower triangles hug their picture, and looking for transparent runs costs more than it saves.
enum { WIDE_SPAN = 64 };

// Up to LANES fragments in a row. They follow those of the run before in the queue.
typedef struct run {
    int32_t index, length;
} run;

typedef struct queue {
    window_lanes window;
    triangle_lanes shapes; // those now being queued
    plane_lanes uv[2];
    _Alignas(floats) float u[QUEUE_ROOM];
    _Alignas(floats) float v[QUEUE_ROOM];
    _Alignas(floats) int32_t share[QUEUE_ROOM]; // of the coarser level, as a factor
    _Alignas(floats) uint32_t colours[QUEUE_ROOM];
    taps taps[QUEUE_ROOM / LANES][2];
    run runs[QUEUE_ROOM];
    int count, run_count;
    brush pen;
    const texture *image;
    const texture_level *level; // the same for the whole queue
    bool mixes_levels;
} queue;

// One sample in four touches nearly all the cache lines that the rest do.
static ALWAYS_INLINE void prefetch_taps(const texture_level *level, const taps *at) {
    UNROLLED
    for (int b = 0; b < BLOCKS; b++) {
        uint32_t offset = at->offsets[4 * b + 1 + b % 2];
        __builtin_prefetch(level->bordered + offset);
        __builtin_prefetch(level->bordered + level->pitch + offset);
    }
}

static ALWAYS_INLINE void filter_fragments(queue *q, bool mixes_levels) {
    const texture_level fine = q->level[0], coarse = q->level[mixes_levels];
    const tint shade = q->pen.shade;
    int vectors = (q->count + LANES - 1) / LANES;
    for (int i = 0; i < vectors; i++) {
        floats u = wrap_coordinates(load_floats(q->u + LANES * i));
        floats v = wrap_coordinates(load_floats(q->v + LANES * i));
        locate_taps(&fine, u, v, &q->taps[i][0]);
        if (mixes_levels)
            locate_taps(&coarse, u, v, &q->taps[i][1]);
        if (i < PREFETCH_VECTORS) {
            prefetch_taps(&fine, &q->taps[i][0]);
            if (mixes_levels)
                prefetch_taps(&coarse, &q->taps[i][1]);
        }
    }
    for (int i = 0; i < vectors; i++) {
        if (i + PREFETCH_VECTORS < vectors) {
            prefetch_taps(&fine, &q->taps[i + PREFETCH_VECTORS][0]);
            if (mixes_levels)
                prefetch_taps(&coarse, &q->taps[i + PREFETCH_VECTORS][1]);
        }
        fine_colours colour = filter_taps(&fine, &q->taps[i][0]);
        if (mixes_levels) {
            fine_colours coarser = filter_taps(&coarse, &q->taps[i][1]);
            uints share = load_uints(q->share + LANES * i);
            colour.low = mix_words(colour.low, coarser.low, (words)SPREAD_WORDS(share, 0, 4));
            colour.high = mix_words(colour.high, coarser.high, (words)SPREAD_WORDS(share, 8, 12));
        }
        store_uints(q->colours + LANES * i, tint_and_round(&shade, colour));
    }
}

static ALWAYS_INLINE void blend_runs(const queue *q, blend_kind blend, bool is_masked) {
    const brush pen = q->pen;
    const uint32_t *colours = q->colours;
    for (const run *r = q->runs, *end = r + q->run_count; r < end; r++) {
        run here = *r;
        lane_mask lanes = first_lanes(here.length);
        uints source = zero_unless(lanes, load_uints(colours));
        uints target = load_uints(pen.target + here.index);
        colours += here.length;
        if (is_masked)
            source = apply_mask(&pen, here.index, source);
        store_uints(pen.target + here.index, blend == BLEND_REPLACE
                                                 ? choose_uints(lanes, source, target)
                                                 : blend_classic(blend, source, target));
    }
}

static void flush(queue *q) {
    if (q->mixes_levels)
        filter_fragments(q, true);
    else
        filter_fragments(q, false);
    if (q->pen.blend == BLEND_OVER && !q->pen.mask)
        blend_runs(q, BLEND_OVER, false);
    else
        blend_runs(q, q->pen.blend, q->pen.mask != NULL);
    q->count = q->run_count = 0;
}

// A row of a triangle in each lane, and how its texture lies on them.
typedef struct row_lanes {
    floats u, v;   // in column 0 of each row
    floats du, dv; // per column
    int detail;
} row_lanes;

static inline void queue_runs(queue *q, unsigned chosen, const run_lanes *runs,
                              const row_lanes *rows) {
    const floats du = rows->du, dv = rows->dv;
    const uints share = all_uints((uint32_t)(rows->detail & (FINE_ONE - 1)) << FINE_TO_FACTOR);
    size_t count = (size_t)q->count;
    run *next = q->runs + q->run_count;
    for (; chosen; chosen &= chosen - 1) {
        size_t row = (size_t)__builtin_ctz(chosen);
        floats x = spread(&runs->left, row) + lane_numbers();
        store_floats(q->u + count, spread(&rows->u, row) + du * x);
        store_floats(q->v + count, spread(&rows->v, row) + dv * x);
        store_uints(q->share + count, share);
        *next++ = (run){runs->index[row], runs->length[row]};
        count += (size_t)runs->length[row];
    }
    q->count = (int)count;
    q->run_count = (int)(next - q->runs);
    if (count > QUEUE_FRAGMENTS)
        flush(q);
}

// The rows whose run is sure to read only transparent texels.
static unsigned transparent_runs(const texture *image, const run_lanes *runs,
                                 const row_lanes *rows) {
    const clearance_map *map = &image->clearance;
    float width = (float)image->levels[0].width / CLEARANCE_CELL;
    float height = (float)image->levels[0].height / CLEARANCE_CELL;
    const float half_run = (LANES - 1) / 2.0F;
    floats middle = runs->left + half_run;
    floats x = clamp_floats((rows->u + rows->du * middle) * width, 0, (float)(map->columns - 1));
    floats y = clamp_floats((rows->v + rows->dv * middle) * height, 0, (float)(map->rows - 1));
    uints cells = to_whole(floor_floats(y) * (float)map->columns + floor_floats(x));
    uints clearances;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        clearances[lane] = map->cells[cells[lane]];

    // A sample of level n draws on texels up to 4·2^n away, where sides are odd.
    float filter = 5.0F / CLEARANCE_CELL * (float)(2 << (rows->detail >> FINE_BITS));
    float step = max_float(fabsf(rows->du[0]) * width, fabsf(rows->dv[0]) * height);
    return lanes_where(is_at_most(all(1 + half_run * step + filter), to_floats(clearances)));
}

// Queues the rows `y` of one triangle.
static NEVER_INLINE void queue_rows(queue *q, size_t lane, floats y, int detail) {
    span_lanes spans = triangles_spans(&q->shapes, lane, y, &q->window);
    const plane_lanes *uv = q->uv;
    row_lanes rows = {plane_lanes_at_rows(&uv[0], lane, y), plane_lanes_at_rows(&uv[1], lane, y),
                      spread(&uv[0].per_column, lane), spread(&uv[1].per_column, lane), detail};
    bool skips_transparent =
        lanes_where(is_less(all(WIDE_SPAN), spans.length)) && q->pen.blend != BLEND_REPLACE;
    run_lanes runs;
    for (unsigned chosen; (chosen = take_runs(&spans, &q->window, y, &runs));) {
        if (skips_transparent)
            chosen &= ~transparent_runs(q->image, &runs, &rows);
        queue_runs(q, chosen, &runs, &rows);
    }
}

static inline void queue_triangle(queue *q, size_t lane, int detail) {
    float row = q->shapes.first_row[lane];
    do {
        queue_rows(q, lane, all(row) + lane_numbers(), detail);
        row += LANES;
    } while (row < q->shapes.end_row[lane]);
}

static uints details_of(const texture *image, const plane_lanes uv[2], bool top_level_only) {
    float width = (float)image->levels[0].width, height = (float)image->levels[0].height;
    point_lanes across = {uv[0].per_column * width, uv[1].per_column * height};
    point_lanes down = {uv[0].per_row * width, uv[1].per_row * height};
    floats footprint =
        max_floats(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    footprint = clamp_floats(footprint, 1, top_level_only ? 1 : coarsest_footprint(image));
    return ((uints)footprint - DETAIL_BIAS) >> DETAIL_SHIFT;
}

void LANES_NAME(mesh_draw)(const brush *pen, const draw_mesh *mesh, const point *points) {
    queue q;
    q.count = q.run_count = 0;
    q.pen = *pen;
    q.window = window_of(&pen->part, pen->clip);
    q.image = mesh->image;
    q.level = mesh->image->levels;
    q.mixes_levels = false;
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 3 * LANES) {
        unsigned shown = triangles_set_up(&q.shapes, points, mesh->indices + i,
                                          mesh->index_count - i, mesh->cull, &q.window);
        if (!shown)
            continue;
        triangles_planes(&q.shapes, mesh->uvs, 2, q.uv);
        int32_t details[LANES];
        store_uints(details, details_of(mesh->image, q.uv, pen->top_level_only));
        for (; shown; shown &= shown - 1) {
            size_t lane = (size_t)__builtin_ctz(shown);
            const texture_level *level = &mesh->image->levels[details[lane] >> FINE_BITS];
            if (level != q.level) {
                flush(&q);
                q.level = level;
                q.mixes_levels = false;
            }
            q.mixes_levels |= (details[lane] & (FINE_ONE - 1)) != 0;
            queue_triangle(&q, lane, details[lane]);
        }
    }
    flush(&q);
}
