// Drawing a list into one band of the frame: its layers, masks and paints.
#ifndef RASTER_COMPOSE_H
#define RASTER_COMPOSE_H

#include "raster/kernels.h"

// The size of each surface, which keeps a band in the second-level cache.
enum { BAND_PIXELS = 64 * 1024 };

// Zeroed means empty. Each is allocated when first needed.
typedef struct surfaces {
    // The frame, the open layers, and one more for a mesh that is blended by formula.
    uint32_t *layers[LAYOUT_MAX_DEPTH + 2];
    uint32_t *mask;
    float *depths;
} surfaces;

bool surfaces_prepare(surfaces *room, const layout *placed, peg_error *error);
void surfaces_clear(surfaces *room);

// Leaves the band's premultiplied pixels in the first layer.
void compose_band(const simd_kernels *kernels, const surfaces *room, band part,
                  const draw_list *list, const layout *placed);

void fill_words(void *words, size_t count, uint32_t value);

#endif
