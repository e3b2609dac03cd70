// How far each part of a texture is from anything visible, so that a renderer can pass over
// transparent regions without reading them.
#ifndef IMAGE_CLEARANCE_H
#define IMAGE_CLEARANCE_H

#include <stddef.h>
#include <stdint.h>

enum { CLEARANCE_CELL = 8 }; // texels a side

// Each cell holds how many cells away, along the further axis, the nearest one is that has a
// visible texel or lies on the texture's edge; at most 255.
typedef struct clearance_map {
    uint8_t *cells;
    int columns, rows;
} clearance_map;

// Sets the size, and returns the bytes to give `cells`.
size_t clearance_plan(clearance_map *map, int width, int height);

// Call this for every row of premultiplied texels, in order, and then clearance_finish. The
// rows before must still be there, `pitch` texels apart.
void clearance_add_row(const clearance_map *map, const uint32_t *texels, size_t pitch, int row);
void clearance_finish(const clearance_map *map);

#endif
