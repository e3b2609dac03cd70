// Flat meshes with AVX2. Most spans are shorter than a vector, so the fragments of many triangles
// are queued end to end and filtered in full vectors. They are then blended run by run, in order,
// which keeps overlapping triangles right.
#include "raster/blend_avx2.h"

enum { QUEUE_FRAGMENTS = 1024, QUEUE_ROOM = QUEUE_FRAGMENTS + 64, PREFETCH_VECTORS = 24 };

// Narrower triangles hug their picture, and looking for transparent runs costs more than it saves.
enum { WIDE_SPAN = 64 };

// Up to eight fragments in a row. They follow those of the run before in the queue.
typedef struct run {
    int32_t index, length;
} run;

typedef struct queue {
    _Alignas(32) float u[QUEUE_ROOM];
    _Alignas(32) float v[QUEUE_ROOM];
    _Alignas(32) int32_t share[QUEUE_ROOM]; // of the coarser level, as a factor
    _Alignas(32) uint32_t colours[QUEUE_ROOM];
    taps8 taps[QUEUE_ROOM / 8][2];
    run runs[QUEUE_ROOM];
    int count, run_count;
    brush pen;
    const texture *image;
    const texture_level *level; // the same for the whole queue
    bool mixes_levels;
} queue;

// Two of the eight samples touch nearly all the cache lines that the rest do.
static ALWAYS_INLINE void prefetch_taps(const texture_level *level, const taps8 *taps) {
    for (int lane = 1; lane < 8; lane += 5) {
        __builtin_prefetch(level->bordered + taps->offsets[lane]);
        __builtin_prefetch(level->bordered + level->pitch + taps->offsets[lane]);
    }
}

static ALWAYS_INLINE void filter_fragments(queue *q, bool mixes_levels) {
    const texture_level fine = q->level[0], coarse = q->level[mixes_levels];
    const tint shade = q->pen.shade;
    int vectors = (q->count + 7) / 8;
    for (int i = 0; i < vectors; i++) {
        __m256 u = wrap_coordinate8(_mm256_load_ps(q->u + 8 * i));
        __m256 v = wrap_coordinate8(_mm256_load_ps(q->v + 8 * i));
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
        fine8 colour = filter_taps(&fine, &q->taps[i][0]);
        if (mixes_levels) {
            fine8 coarser = filter_taps(&coarse, &q->taps[i][1]);
            __m256i share = load8(q->share + 8 * i);
            colour.low =
                mix_words(colour.low, coarser.low, _mm256_shuffle_epi8(share, SPREAD_WORD(0, 4)));
            colour.high = mix_words(colour.high, coarser.high,
                                    _mm256_shuffle_epi8(share, SPREAD_WORD(8, 12)));
        }
        store8(q->colours + 8 * i, tint_and_round(&shade, colour));
    }
}

static ALWAYS_INLINE void blend_runs(const queue *q, blend_kind blend, bool is_masked) {
    const brush pen = q->pen;
    const uint32_t *colours = q->colours;
    for (const run *r = q->runs, *end = r + q->run_count; r < end; r++) {
        run here = *r;
        __m256i lanes = first_lanes(here.length);
        __m256i source = load8(colours) & lanes, target = load8(pen.target + here.index);
        colours += here.length;
        if (is_masked)
            source = apply_mask(&pen, here.index, source);
        store8(pen.target + here.index, blend == BLEND_REPLACE
                                            ? _mm256_blendv_epi8(target, source, lanes)
                                            : blend_classic8(blend, source, target));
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

// Eight rows of a triangle, and how its texture lies on them.
typedef struct rows8 {
    __m256 u, v;   // in column 0 of each row
    __m256 du, dv; // per column
    int detail;
} rows8;

static inline void queue_runs(queue *q, unsigned chosen, const runs8 *runs, const rows8 *rows) {
    const __m256 du = rows->du, dv = rows->dv;
    const __m256i share = _mm256_set1_epi32((rows->detail & (FINE_ONE - 1)) << FINE_TO_FACTOR);
    size_t count = (size_t)q->count;
    run *next = q->runs + q->run_count;
    for (; chosen; chosen &= chosen - 1) {
        size_t row = (size_t)__builtin_ctz(chosen);
        __m256 x = spread(&runs->left, row) + lane_numbers();
        _mm256_storeu_ps(q->u + count, spread(&rows->u, row) + du * x);
        _mm256_storeu_ps(q->v + count, spread(&rows->v, row) + dv * x);
        store8(q->share + count, share);
        *next++ = (run){runs->index[row], runs->length[row]};
        count += (size_t)runs->length[row];
    }
    q->count = (int)count;
    q->run_count = (int)(next - q->runs);
    if (count > QUEUE_FRAGMENTS)
        flush(q);
}

// The rows whose run is sure to read only transparent texels.
static unsigned transparent_runs(const texture *image, const runs8 *runs, const rows8 *rows) {
    const clearance_map *map = &image->clearance;
    float width = (float)image->levels[0].width / CLEARANCE_CELL;
    float height = (float)image->levels[0].height / CLEARANCE_CELL;
    __m256 middle = runs->left + 3.5F;
    __m256 x = confine8((rows->u + rows->du * middle) * width, 0, (float)(map->columns - 1));
    __m256 y = confine8((rows->v + rows->dv * middle) * height, 0, (float)(map->rows - 1));
    __m256i cells =
        _mm256_cvttps_epi32(_mm256_floor_ps(y) * (float)map->columns + _mm256_floor_ps(x));
    __m256 clearance = channel8(_mm256_i32gather_epi32((const void *)map->cells, cells, 1), 0);

    // A sample of level n draws on texels up to 4·2^n away, where sides are odd.
    float filter = 5.0F / CLEARANCE_CELL * (float)(2 << (rows->detail >> FINE_BITS));
    float step = greater(fabsf(rows->du[0]) * width, fabsf(rows->dv[0]) * height);
    return lanes_where(is_at_most(all(1 + 3.5F * step + filter), clearance));
}

static inline void queue_triangle(queue *q, const triangle8 *shapes, const plane8 uv[2],
                                  size_t lane, int detail) {
    __m256 y = spread(&shapes->first_row, lane) + lane_numbers();
    do {
        span8 spans = triangle8_spans(shapes, lane, y, q->pen.clip);
        rows8 rows = {plane8_at_rows(&uv[0], lane, y), plane8_at_rows(&uv[1], lane, y),
                      spread(&uv[0].per_column, lane), spread(&uv[1].per_column, lane), detail};
        bool skips_transparent =
            lanes_where(is_less(all(WIDE_SPAN), spans.length)) && q->pen.blend != BLEND_REPLACE;
        runs8 runs;
        for (unsigned chosen; (chosen = take_runs(&spans, &q->pen.part, y, &runs));) {
            if (skips_transparent)
                chosen &= ~transparent_runs(q->image, &runs, &rows);
            queue_runs(q, chosen, &runs, &rows);
        }
        y += 8;
    } while (y[0] < shapes->end_row[lane]);
}

static __m256i detail8(const texture *image, const plane8 uv[2], bool top_level_only) {
    float width = (float)image->levels[0].width, height = (float)image->levels[0].height;
    point8 across = {uv[0].per_column * width, uv[1].per_column * height};
    point8 down = {uv[0].per_row * width, uv[1].per_row * height};
    __m256 footprint =
        greater8(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    footprint = confine8(footprint, 1, top_level_only ? 1 : coarsest_footprint(image));
    return _mm256_srli_epi32(
        _mm256_sub_epi32(_mm256_castps_si256(footprint), _mm256_set1_epi32(DETAIL_BIAS)),
        DETAIL_SHIFT);
}

void mesh_draw_avx2(const brush *pen, const draw_mesh *mesh, const point *points) {
    queue q;
    q.count = q.run_count = 0;
    q.pen = *pen;
    q.image = mesh->image;
    q.level = mesh->image->levels;
    q.mixes_levels = false;
    for (size_t i = 0; i + 3 <= mesh->index_count; i += 24) {
        triangle8 shapes;
        unsigned shown = triangle8_set_up(&shapes, points, mesh->indices + i, mesh->index_count - i,
                                          mesh->cull, pen->clip);
        if (!shown)
            continue;
        plane8 uv[2];
        triangle8_planes(&shapes, mesh->uvs, 2, uv);
        int32_t details[8];
        store8(details, detail8(mesh->image, uv, pen->top_level_only));
        for (; shown; shown &= shown - 1) {
            size_t lane = (size_t)__builtin_ctz(shown);
            const texture_level *level = &mesh->image->levels[details[lane] >> FINE_BITS];
            if (level != q.level) {
                flush(&q);
                q.level = level;
                q.mixes_levels = false;
            }
            q.mixes_levels |= (details[lane] & (FINE_ONE - 1)) != 0;
            queue_triangle(&q, &shapes, uv, lane, details[lane]);
        }
    }
    flush(&q);
}
