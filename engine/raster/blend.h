// From a filtered colour to the target's new pixel.
#ifndef RASTER_BLEND_H
#define RASTER_BLEND_H

#include "raster/kernels.h"
#include "raster/sample.h"

// Tints `colour`, rounds it to bytes, masks it, and blends it into the pixel at `index`.
void blend_fragment(const brush *pen, int index, fine_colour colour);

// A Cubism 5.3 mode. A source without alpha leaves the target as it is.
uint32_t blend_by_formula(uint32_t source, uint32_t target, colour_mode colour, alpha_mode alpha);

// The weights of red, green and blue in a colour's lightness.
#define LIGHT_RED 0.30F
#define LIGHT_GREEN 0.59F
#define LIGHT_BLUE 0.11F

// Keeps divisors off zero.
#define BLEND_TINY 1e-6F

#endif
