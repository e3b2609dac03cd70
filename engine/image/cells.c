// Walks the texel centres inside each of the patch's triangles, and reads the texture where the
// same triangle lies now.
#include "image/cells.h"

#include "image/texel_places.h"
#include "image/texels.h"
#include "simd/quad.h"
#include "util/error.h"

#include <math.h>

// Bounds on the work, in whole textures: for the patch's box, and for its triangles' boxes.
enum { MAX_BOX_COVER = 4, MAX_TRIANGLE_COVER = 64, MAX_REPEATS = 64 };

enum { ROWS_AHEAD = 4 }; // for prefetching

typedef struct point {
    double x, y;
} point;

typedef struct cell_sum {
    quad colour;
    uint32_t count;
} cell_sum;

typedef struct averaging {
    const texture_level *level;
    bool is_straight;
    bool stays; // each texel is read from its own place
    peg_cells *cells;
    cell_sum *sums;
} averaging;

static point corner(const float *uvs, size_t vertex, int width, int height) {
    return (point){(double)uvs[2 * vertex] * width, (double)uvs[2 * vertex + 1] * height};
}

static bool is_modest(const float *uvs, size_t vertex) {
    return fabsf(uvs[2 * vertex]) <= MAX_REPEATS && fabsf(uvs[2 * vertex + 1]) <= MAX_REPEATS;
}

static bool plan_cells(const peg_patch *patch, const float *uvs, peg_cells *cells) {
    point low = {HUGE_VAL, HUGE_VAL};
    point high = {-HUGE_VAL, -HUGE_VAL};
    double boxes = 0;
    for (size_t i = 0; i + 3 <= patch->index_count; i += 3) {
        point least = {HUGE_VAL, HUGE_VAL};
        point most = {-HUGE_VAL, -HUGE_VAL};
        for (size_t k = i; k < i + 3; k++) {
            if (!is_modest(patch->uvs, patch->indices[k]) || !is_modest(uvs, patch->indices[k]))
                return false;
            point p = corner(patch->uvs, patch->indices[k], patch->width, patch->height);
            least = (point){MIN(least.x, p.x), MIN(least.y, p.y)};
            most = (point){MAX(most.x, p.x), MAX(most.y, p.y)};
        }
        boxes += (most.x - least.x + 1) * (most.y - least.y + 1);
        low = (point){MIN(low.x, least.x), MIN(low.y, least.y)};
        high = (point){MAX(high.x, most.x), MAX(high.y, most.y)};
    }
    double whole = MAX((double)patch->width * patch->height, 256 * 256);
    if (boxes == 0 || boxes > MAX_TRIANGLE_COVER * whole ||
        (high.x - low.x + PEG_CELL_SIDE) * (high.y - low.y + PEG_CELL_SIDE) > MAX_BOX_COVER * whole)
        return false;
    cells->left = (int)floor(low.x);
    cells->top = (int)floor(low.y);
    cells->columns = ((int)ceil(high.x) - cells->left) / PEG_CELL_SIDE + 1;
    cells->rows = ((int)ceil(high.y) - cells->top) / PEG_CELL_SIDE + 1;
    return true;
}

static ALWAYS_INLINE quad weigh_texel(const averaging *work, uint32_t texel, float weight) {
    int32_t low = (int32_t)(texel & 0xFFFFFF), alpha = (int32_t)(texel >> 24);
    int_quad in_place = (int_quad){low, low, low, alpha} & (int_quad){0xFF, 0xFF00, 0xFF0000, 0xFF};
    quad channels = __builtin_convertvector(in_place, quad) * (quad){1, 0x1p-8F, 0x1p-16F, 1};
    float factor = weight * (float)alpha / 255;
    return channels *
           (work->is_straight ? (quad){factor, factor, factor, weight} : quad_of(weight));
}

static ALWAYS_INLINE quad add_sample(const averaging *work, point place, quad colour) {
    const texture_level *level = work->level;
    int left = floor_to_int(place.x - 0.5), top = floor_to_int(place.y - 0.5);
    const uint32_t *upper = texture_row(level, wrap(top, level->height)) + wrap(left, level->width);
    const uint32_t *lower = upper + level->pitch;
    if ((upper[0] | upper[1] | lower[0] | lower[1]) == 0)
        return colour;
    float across = (float)(place.x - 0.5 - left);
    float down = (float)(place.y - 0.5 - top);
    colour += weigh_texel(work, upper[0], (1 - across) * (1 - down));
    colour += weigh_texel(work, upper[1], across * (1 - down));
    colour += weigh_texel(work, lower[0], (1 - across) * down);
    return colour + weigh_texel(work, lower[1], across * down);
}

// The same sums as weigh_texel gives, since floats hold these whole numbers exactly. Two channels
// share a word, which a cell's row cannot overflow.
static quad sum_whole_texels(const uint32_t *texels, int count) {
    static const int_quad PLACES = {0, 1, 2, 3};
    int_quad even = {0}, odd = {0};
    for (int i = 0; i < PEG_CELL_SIDE; i += 4) {
        int_quad four = (int_quad)load_quad(texels + i) & (PLACES + i < count);
        even += four & 0xFF00FF;
        odd += four >> 8 & 0xFF00FF;
    }
    int_quad pairs = SHUFFLE_QUADS(even, odd, 0, 4, 1, 5) + SHUFFLE_QUADS(even, odd, 2, 6, 3, 7);
    pairs += SHUFFLE_QUADS(pairs, pairs, 2, 3, 0, 1);
    return __builtin_convertvector(SHUFFLE_QUADS(pairs, pairs >> 16, 0, 1, 4, 5) & 0xFFFF, quad);
}

// Texels `first` up to `end` of one row. `place` is where the first lies now.
static void add_run(const averaging *work, int row, int first, int end, point place, point step) {
    const peg_cells *cells = work->cells;
    const texture_level *level = work->level;
    cell_sum *sums = work->sums + (size_t)((row - cells->top) / PEG_CELL_SIDE * cells->columns);
    const uint32_t *texels = texture_row(level, wrap(row, level->height));
    // A triangle's rows are too far apart for the processor to guess the next.
    int ahead = CLAMP((int)place.y + ROWS_AHEAD, 0, level->height);
    for (int x = -LINE_TEXELS; x < end - first + 2 * LINE_TEXELS; x += LINE_TEXELS)
        __builtin_prefetch(texture_row(level, ahead) + CLAMP((int)place.x + x, 0, level->width));
    for (int column = first; column < end;) {
        int cell = (column - cells->left) / PEG_CELL_SIDE;
        int cell_end = MIN(end, cells->left + (cell + 1) * PEG_CELL_SIDE);
        sums[cell].count += (uint32_t)(cell_end - column);
        if (work->stays && !work->is_straight && column >= 0 &&
            column + PEG_CELL_SIDE <= level->width) {
            sums[cell].colour += sum_whole_texels(texels + column, cell_end - column);
            column = cell_end;
            continue;
        }
        quad colour = {0};
        for (; column < cell_end && work->stays; column++)
            colour += weigh_texel(work, texels[wrap(column, level->width)], 1);
        for (; column < cell_end; column++) {
            double steps = column - first;
            colour = add_sample(work, (point){place.x + steps * step.x, place.y + steps * step.y},
                                colour);
        }
        sums[cell].colour += colour;
    }
}

// Each edge is cut from its upper end, so that two triangles agree on whose a texel is.
static void cut_edges(const point *corners, double y, double *left, double *right) {
    for (size_t i = 0; i < 3; i++) {
        point a = corners[i];
        point b = corners[(i + 1) % 3];
        point upper = a.y < b.y ? a : b;
        point lower = a.y < b.y ? b : a;
        if (y < upper.y || y >= lower.y)
            continue;
        double x = upper.x + (y - upper.y) / (lower.y - upper.y) * (lower.x - upper.x);
        *left = MIN(*left, x);
        *right = MAX(*right, x);
    }
}

static void add_triangle(const averaging *work, const point *then, const point *now) {
    point u = {then[1].x - then[0].x, then[1].y - then[0].y};
    point v = {then[2].x - then[0].x, then[2].y - then[0].y};
    point s = {now[1].x - now[0].x, now[1].y - now[0].y};
    point t = {now[2].x - now[0].x, now[2].y - now[0].y};
    double area = u.x * v.y - u.y * v.x;
    if (fabs(area) < 1e-6)
        return;
    point across = {(s.x * v.y - t.x * u.y) / area, (s.y * v.y - t.y * u.y) / area};
    point down = {(t.x * u.x - s.x * v.x) / area, (t.y * u.x - s.y * v.x) / area};
    double bottom = MAX(MAX(then[0].y, then[1].y), then[2].y);
    for (int row = (int)floor(MIN(MIN(then[0].y, then[1].y), then[2].y)); row < bottom; row++) {
        double left = HUGE_VAL;
        double right = -HUGE_VAL;
        cut_edges(then, row + 0.5, &left, &right);
        if (left >= right)
            continue;
        int first = ceil_to_int(left - 0.5);
        point offset = {first + 0.5 - then[0].x, row + 0.5 - then[0].y};
        add_run(work, row, first, ceil_to_int(right - 0.5),
                (point){now[0].x + offset.x * across.x + offset.y * down.x,
                        now[0].y + offset.x * across.y + offset.y * down.y},
                across);
    }
}

// A mesh that lies between the texels' centres shows one colour all over, which counts in full.
static void sample_if_empty(const averaging *work, size_t count, point place) {
    for (size_t i = 0; i < count; i++) {
        if (work->sums[i].count > 0)
            return;
    }
    work->sums[0].count = PEG_CELL_SIDE * PEG_CELL_SIDE;
    work->sums[0].colour = add_sample(work, place, (quad){0}) * (float)work->sums[0].count;
}

bool texture_average_cells(const texture *image, texture_style style, const peg_patch *patch,
                           const float *uvs, peg_cells *cells, peg_error *error) {
    *cells = (peg_cells){0};
    if (!plan_cells(patch, uvs, cells))
        return true;
    const texture_level *level = &image->levels[0];
    size_t count = (size_t)cells->columns * (size_t)cells->rows;
    g_autofree cell_sum *sums = g_try_new0(cell_sum, count);
    cells->colours = g_try_malloc0_n(count, 4);
    cells->counts = g_try_malloc0(count);
    if (!sums || !cells->colours || !cells->counts) {
        peg_cells_free(cells);
        return FAIL(error, PEG_ERROR_MEMORY, "not enough memory to average a texture");
    }
    bool same_size = patch->width == level->width && patch->height == level->height;
    averaging work = {level, style == TEXTURE_STRAIGHT, false, cells, sums};
    for (size_t i = 0; i + 3 <= patch->index_count; i += 3) {
        point then[3];
        point now[3];
        work.stays = same_size;
        for (size_t k = 0; k < 3; k++) {
            then[k] = corner(patch->uvs, patch->indices[i + k], patch->width, patch->height);
            now[k] = corner(uvs, patch->indices[i + k], level->width, level->height);
            work.stays &= then[k].x == now[k].x && then[k].y == now[k].y;
        }
        add_triangle(&work, then, now);
    }
    sample_if_empty(&work, count, corner(uvs, patch->indices[0], level->width, level->height));
    for (size_t i = 0; i < count; i++) {
        cells->counts[i] = (uint8_t)MIN(sums[i].count, PEG_CELL_SIDE * PEG_CELL_SIDE);
        for (size_t channel = 0; sums[i].count > 0 && channel < 4; channel++)
            cells->colours[i][channel] =
                (uint8_t)MIN(sums[i].colour[channel] / (float)sums[i].count + 0.5F, 255);
    }
    return true;
}

void peg_cells_free(peg_cells *cells) {
    g_free(cells->colours);
    g_free(cells->counts);
    *cells = (peg_cells){0};
}
