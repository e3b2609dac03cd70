// Comparing pictures of the same size, as premultiplied RGBA.
#ifndef CHECK_PIXEL_DIFFERENCE_H
#define CHECK_PIXEL_DIFFERENCE_H

#include "common/failure.h"

enum { PIXEL_TILE = 8 };

typedef struct pixel_difference {
    size_t differing; // in any channel, by any amount
    size_t exceeding; // by more than was allowed
    bool *tiles;      // for each square of PIXEL_TILE pixels, whether one of those is in it
    int tile_columns, tile_rows;
} pixel_difference;

// For each pixel, the largest difference of a channel. The caller frees it.
uint8_t *pixels_find_errors(const peg_image *first, const peg_image *second);

pixel_difference pixels_compare(const peg_image *golden, const peg_image *actual, double allowed);
void pixel_difference_clear(pixel_difference *difference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pixel_difference, pixel_difference_clear)

// Whether a rectangle of columns and rows, or the pixel around it, meets a changed tile.
bool pixel_difference_meets(const pixel_difference *difference, const float least[2],
                            const float most[2]);

// An opaque picture: the actual frame in pale grey, with what exceeds in red and the rest in amber.
bool pixels_draw_difference(const peg_image *golden, const peg_image *actual, double allowed,
                            peg_image *picture, peg_error *error);

uint64_t pixels_digest(const peg_image *image);

// How many differ from the shot's background.
size_t pixels_count_drawn(const peg_image *image, const peg_shot *shot);

// Whether it shows nothing but the shot's background.
bool pixels_are_blank(const peg_image *image, const peg_shot *shot);

#endif
