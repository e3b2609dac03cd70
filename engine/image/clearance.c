#include "image/clearance.h"

#include "simd/quad.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

size_t clearance_plan(clearance_map *map, int width, int height) {
    map->columns = (width + CLEARANCE_CELL - 1) / CLEARANCE_CELL;
    map->rows = (height + CLEARANCE_CELL - 1) / CLEARANCE_CELL;
    return (size_t)map->columns * (size_t)map->rows;
}

static bool is_clear(const uint32_t *texels, size_t pitch) {
    int_quad seen = {0};
    for (size_t y = 0; y < CLEARANCE_CELL; y++, texels += pitch) {
        for (size_t x = 0; x < CLEARANCE_CELL; x += 4)
            seen |= (int_quad)load_quad(texels + x);
    }
    return quad_lanes_where(seen == 0) == 15;
}

void clearance_add_row(const clearance_map *map, const uint32_t *texels, size_t pitch, int row) {
    int columns = map->columns, cell_row = row / CLEARANCE_CELL;
    uint8_t *cells = map->cells + cell_row * columns;
    if (row % CLEARANCE_CELL == 0)
        memset(cells, 0, (size_t)columns);
    if (row % CLEARANCE_CELL < CLEARANCE_CELL - 1 || cell_row == 0 || cell_row == map->rows - 1)
        return;
    const uint32_t *top = texels - (CLEARANCE_CELL - 1) * pitch;
    for (int x = 1; x < columns - 1; x++)
        cells[x] = is_clear(top + x * CLEARANCE_CELL, pitch) ? UINT8_MAX : 0;
}

// Carries distances from one corner to the opposite one, in the direction of `step`.
static void sweep(const clearance_map *map, uint8_t *corner, int step) {
    int columns = map->columns;
    for (int y = 1; y < map->rows - 1; y++) {
        uint8_t *cell = corner + step * (y * columns + 1);
        int before = 0;
        for (int x = 1; x < columns - 1; x++, cell += step) {
            const uint8_t *behind = cell - step * columns;
            int across = MIN(MIN(behind[-1], behind[0]), behind[1]);
            before = MIN(MIN(*cell, across + 1), before + 1);
            *cell = (uint8_t)before;
        }
    }
}

void clearance_finish(const clearance_map *map) {
    sweep(map, map->cells, 1);
    sweep(map, map->cells + map->columns * map->rows - 1, -1);
}
