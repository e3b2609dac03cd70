// A picture of few colours, as a byte for each pixel.
#ifndef IMAGE_PALETTE_H
#define IMAGE_PALETTE_H

#include <glib.h>
#include <pegbar/image.h>

enum { PALETTE_SIZE = 256 };

typedef struct indexed_image {
    uint8_t *indices;
    uint8_t colours[PALETTE_SIZE][4];
    int colour_count;
} indexed_image;

// False if it has too many colours, or memory is short. Clear the result either way.
bool image_index_colours(const peg_image *image, indexed_image *indexed);
void indexed_image_clear(indexed_image *indexed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(indexed_image, indexed_image_clear)

#endif
