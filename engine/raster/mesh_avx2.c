// Flat meshes with AVX2. Most spans are shorter than a vector, so the fragments of many triangles
// are queued end to end and filtered in full vectors. They are then blended run by run, in order,
// which keeps overlapping triangles right.
#include "raster/blend_avx2.h"

enum { QUEUE_FRAGMENTS = 512, QUEUE_ROOM = QUEUE_FRAGMENTS + 8 };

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
    const texture_level *level; // the same for the whole queue
    bool mixes_levels;
} queue;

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
    }
    for (int i = 0; i < vectors; i++) {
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

// Eight rows of a triangle, laid out for reading one at a time.
typedef struct rows8 {
    __m256 left, u, v;
    _Alignas(32) int32_t index[8];
    _Alignas(32) int32_t length[8];
} rows8;

static inline void queue_triangle(queue *q, const triangle8 *shapes, const plane8 uv[2], int lane,
                                  int share) {
    const __m256 du = spread(&uv[0].per_column, lane), dv = spread(&uv[1].per_column, lane);
    const __m256i shares = _mm256_set1_epi32(share << FINE_TO_FACTOR);
    int count = q->count, run_count = q->run_count;
    __m256 y = spread(&shapes->first_row, lane) + lane_numbers();
    for (int left = (int)(shapes->end_row[lane] - shapes->first_row[lane]); left > 0;
         left -= 8, y += 8) {
        span8 spans = triangle8_spans(shapes, lane, y, q->pen.clip);
        rows8 rows = {
            spans.left, plane8_at_rows(&uv[0], lane, y), plane8_at_rows(&uv[1], lane, y), {0}, {0}};
        store8(rows.index, band_index8(&q->pen.part, spans.left, y));
        store8(rows.length, _mm256_cvttps_epi32(spans.length));
        for (unsigned filled = lanes_where(is_less(all(0), spans.length)); filled;
             filled &= filled - 1) {
            int row = __builtin_ctz(filled), index = rows.index[row], length = rows.length[row];
            __m256 x = spread(&rows.left, row) + lane_numbers();
            do {
                _mm256_storeu_ps(q->u + count, spread(&rows.u, row) + du * x);
                _mm256_storeu_ps(q->v + count, spread(&rows.v, row) + dv * x);
                store8(q->share + count, shares);
                q->runs[run_count++] = (run){index, MIN(length, 8)};
                count += MIN(length, 8);
                if (count > QUEUE_FRAGMENTS - 8) {
                    q->count = count;
                    q->run_count = run_count;
                    flush(q);
                    count = run_count = 0;
                }
                x += 8;
                index += 8;
                length -= 8;
            } while (length > 0);
        }
    }
    q->count = count;
    q->run_count = run_count;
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
            int lane = __builtin_ctz(shown), share = details[lane] & (FINE_ONE - 1);
            const texture_level *level = &mesh->image->levels[details[lane] >> FINE_BITS];
            if (level != q.level) {
                flush(&q);
                q.level = level;
                q.mixes_levels = false;
            }
            q.mixes_levels |= share > 0;
            queue_triangle(&q, &shapes, uv, lane, share);
        }
    }
    flush(&q);
}
