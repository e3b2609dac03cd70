#include "image/palette.h"

#include <string.h>

enum { SLOT_BITS = 12 };

// Its place in the palette, to which it is added if it is new; -1 if that is full.
static int find_colour(indexed_image *indexed, const uint8_t *colour) {
    for (int i = 0; i < indexed->colour_count; i++) {
        if (memcmp(indexed->colours[i], colour, 4) == 0)
            return i;
    }
    if (indexed->colour_count == PALETTE_SIZE)
        return -1;
    memcpy(indexed->colours[indexed->colour_count], colour, 4);
    return indexed->colour_count++;
}

bool image_index_colours(const peg_image *image, indexed_image *indexed) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *indices = g_try_malloc(count);
    *indexed = (indexed_image){.indices = indices};
    if (!indices)
        return false;
    // For each hash of a colour, the place that was last found with it.
    uint8_t guesses[1 << SLOT_BITS] = {0};
    const uint8_t *pixel = image->pixels;
    find_colour(indexed, pixel);
    for (size_t i = 0; i < count; i++, pixel += 4) {
        uint32_t colour = 0;
        memcpy(&colour, pixel, sizeof colour);
        uint8_t *guess = &guesses[colour * 2654435761U >> (32 - SLOT_BITS)];
        if (memcmp(indexed->colours[*guess], pixel, 4) != 0) {
            int place = find_colour(indexed, pixel);
            if (place < 0)
                return false;
            *guess = (uint8_t)place;
        }
        indices[i] = *guess;
    }
    return true;
}

void indexed_image_clear(indexed_image *indexed) {
    g_clear_pointer(&indexed->indices, g_free);
}
