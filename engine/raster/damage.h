// What has to be redrawn to turn one frame into the next.
#ifndef RASTER_DAMAGE_H
#define RASTER_DAMAGE_H

#include "draw/layout.h"

// Holds every pixel that can differ between two lists of one source and size.
box damage_between(const layout *before, const layout *after);

#endif
