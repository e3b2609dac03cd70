// A solid's texture stages for many fragments at a time.
#ifndef RASTER_STAGES_LANES_H
#define RASTER_STAGES_LANES_H

#include "draw/direct3d.h"
#include "raster/sample_lanes.h"

enum { MAX_VARYINGS = 4 + 2 + 2 * DRAW_MAX_STAGES, SHADE_BLOCK = 64 };

// `varyings` are aligned arrays, `stride` floats apart: red, green, blue and alpha, then u and v of
// the bump map if there is one, then u and v of each stage that has an image. Whole blocks are
// read and written.
void LANES_NAME(stages_shade)(const draw_solid *solid, const float *varyings, int stride, int count,
                              uint32_t *colours);

#endif
