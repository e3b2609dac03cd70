#include "image/clearance.h"

#include <glib.h>
#include <string.h>

size_t clearance_plan(clearance_map *map, int width, int height) {
    map->columns = (width + CLEARANCE_CELL - 1) / CLEARANCE_CELL;
    map->rows = (height + CLEARANCE_CELL - 1) / CLEARANCE_CELL;
    return (size_t)map->columns * (size_t)map->rows;
}

void clearance_add_row(const clearance_map *map, const uint32_t *texels, int row) {
    int columns = map->columns, cell_row = row / CLEARANCE_CELL;
    uint8_t *cells = map->cells + cell_row * columns;
    if (row % CLEARANCE_CELL == 0) {
        memset(cells, cell_row == 0 || cell_row == map->rows - 1 ? 0 : UINT8_MAX, (size_t)columns);
        cells[0] = cells[columns - 1] = 0;
    }
    for (int x = 1; x < columns - 1; x++) {
        uint64_t pairs[CLEARANCE_CELL / 2];
        memcpy(pairs, texels + x * CLEARANCE_CELL, sizeof pairs);
        cells[x] = pairs[0] | pairs[1] | pairs[2] | pairs[3] ? 0 : cells[x];
    }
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
