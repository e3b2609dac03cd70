// Hashing the texels under a mesh: mark them in a bitmap, then hash the marked runs row by row.
#include "base/digest.h"
#include "image/texel_places.h"
#include "image/texels.h"
#include "util/error.h"

#include <math.h>

// A mesh whose UVs stray further, or whose triangles' boxes add up to more, shows the whole
// texture.
enum { MAX_REPEATS = 64, MAX_BOX_COVER = 256 };

enum { ROWS_AHEAD = 3 }; // for prefetching

// In texels, with texel centres on whole numbers: a sample reads those less than 1 away.
typedef struct point {
    double x, y;
} point;

typedef struct footprint {
    const texture_level *level;
    int first_row, row_count; // the first may lie outside the texture, which repeats
    size_t row_words;
    uint64_t *bits;
} footprint;

static point point_at(const texture_level *level, const float *uvs, size_t vertex) {
    return (point){(double)uvs[2 * vertex] * level->width - 0.5,
                   (double)uvs[2 * vertex + 1] * level->height - 0.5};
}

// Finds the rows that the mesh touches. False if it has to count as showing everything.
static bool plan_footprint(footprint *marks, const float *uvs, const uint16_t *indices,
                           size_t index_count) {
    const texture_level *level = marks->level;
    double top = HUGE_VAL, bottom = -HUGE_VAL, boxes = 0;
    for (size_t i = 0; i + 3 <= index_count; i += 3) {
        point low = {HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL};
        for (size_t corner = i; corner < i + 3; corner++) {
            const float *uv = uvs + 2 * (size_t)indices[corner];
            if (!(fabsf(uv[0]) <= MAX_REPEATS && fabsf(uv[1]) <= MAX_REPEATS))
                return false;
            point p = point_at(level, uvs, indices[corner]);
            low = (point){MIN(low.x, p.x), MIN(low.y, p.y)};
            high = (point){MAX(high.x, p.x), MAX(high.y, p.y)};
        }
        top = MIN(top, low.y);
        bottom = MAX(bottom, high.y);
        boxes += (high.x - low.x + 1) * (high.y - low.y);
    }
    marks->first_row = floor_to_int(top);
    marks->row_count = MIN(ceil_to_int(bottom) - marks->first_row + 1, level->height);
    marks->row_words = (size_t)level->width / 64 + 1; // so a clear bit ends every row
    return boxes <= (double)MAX_BOX_COVER * level->width * level->height;
}

static void set_bits(uint64_t *words, unsigned first, unsigned last) {
    uint64_t head = UINT64_MAX << (first % 64), tail = UINT64_MAX >> (63 - last % 64);
    for (unsigned word = first / 64; word < last / 64; word++, head = UINT64_MAX)
        words[word] |= head;
    words[last / 64] |= head & tail;
}

static void mark_run(const footprint *marks, int row, int left, int right) {
    int width = marks->level->width;
    uint64_t *words =
        marks->bits + (size_t)wrap(row - marks->first_row, marks->level->height) * marks->row_words;
    int first = wrap(left, width);
    int last = first + MIN(right - left, width - 1);
    set_bits(words, (unsigned)first, (unsigned)MIN(last, width - 1));
    if (last >= width)
        set_bits(words, 0, (unsigned)(last - width));
}

static void sort_pair(point *upper, point *lower) {
    if (upper->y > lower->y) {
        point swapped = *upper;
        *upper = *lower;
        *lower = swapped;
    }
}

static double slope_of(point upper, point lower) {
    return lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
}

// Cuts the triangle at whole y. Samples in each slice read the rows above and below it.
static void mark_triangle(const footprint *marks, point a, point b, point c) {
    sort_pair(&a, &b);
    sort_pair(&b, &c);
    sort_pair(&a, &b);
    double ac = slope_of(a, c), ab = slope_of(a, b), bc = slope_of(b, c);
    double cut_left = a.x, cut_right = a.x;
    int above_left = INT_MAX, above_right = INT_MIN;
    int row = floor_to_int(a.y);
    for (bool is_last = false; !is_last; row++) {
        double y = row + 1, left = cut_left, right = cut_right;
        is_last = y >= c.y;
        double one = is_last ? c.x : a.x + (y - a.y) * ac;
        double other = is_last ? c.x : y < b.y ? a.x + (y - a.y) * ab : b.x + (y - b.y) * bc;
        cut_left = MIN(one, other);
        cut_right = MAX(one, other);
        if (b.y >= row && b.y <= y) {
            left = MIN(left, b.x);
            right = MAX(right, b.x);
        }
        int slice_left = floor_to_int(MIN(left, cut_left));
        int slice_right = ceil_to_int(MAX(right, cut_right));
        mark_run(marks, row, MIN(slice_left, above_left), MAX(slice_right, above_right));
        above_left = slice_left;
        above_right = slice_right;
    }
    if (c.y > row - 1)
        mark_run(marks, row, above_left, above_right);
}

// The first column from `column` on whose bit is `wanted`, or `width`.
static int find_bit(const uint64_t *words, int column, int width, bool wanted) {
    for (; column < width; column = (column | 63) + 1) {
        uint64_t rest = (wanted ? words[column / 64] : ~words[column / 64]) >> (column % 64);
        if (rest)
            return column + __builtin_ctzll(rest);
    }
    return width;
}

static void hash_footprint(const footprint *marks, uint64_t *digest) {
    int width = marks->level->width;
    for (int i = 0; i < marks->row_count; i++) {
        const uint64_t *words = marks->bits + (size_t)i * marks->row_words;
        int row = wrap(marks->first_row + i, marks->level->height);
        const uint32_t *texels = texture_row(marks->level, row);
        const uint32_t *ahead =
            texture_row(marks->level, MIN(row + ROWS_AHEAD, marks->level->height));
        for (int start = find_bit(words, 0, width, true); start < width;) {
            int end = find_bit(words, start, width, false);
            // A mesh's rows are too far apart for the processor to guess the next.
            for (int x = start; x < end + LINE_TEXELS; x += LINE_TEXELS)
                __builtin_prefetch(ahead + MIN(x, end));
            digest_bytes(digest, texels + start, (size_t)(end - start) * sizeof *texels);
            start = find_bit(words, end, width, true);
        }
    }
}

bool texture_digest(const texture *image, const float *uvs, const uint16_t *indices,
                    size_t index_count, uint64_t *digest, peg_error *error) {
    const texture_level *level = &image->levels[0];
    *digest = 0;
    if (uvs && index_count < 3)
        return true;
    footprint marks = {.level = level};
    if (!uvs || !plan_footprint(&marks, uvs, indices, index_count)) {
        bool is_known = image->clearance.cells != NULL;
        *digest = image->digest;
        for (int row = 0; !is_known && row < level->height; row++)
            digest_bytes(digest, texture_row(level, row), (size_t)level->width * sizeof(uint32_t));
        return true;
    }

    marks.bits = g_try_new0(uint64_t, (size_t)marks.row_count * marks.row_words);
    if (!marks.bits)
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory to hash a texture");
    for (size_t i = 0; i + 3 <= index_count; i += 3)
        mark_triangle(&marks, point_at(level, uvs, indices[i]),
                      point_at(level, uvs, indices[i + 1]), point_at(level, uvs, indices[i + 2]));
    hash_footprint(&marks, digest);
    g_free(marks.bits);
    return true;
}
