// A mesh's art in the mesh's own space, as the mean colours of small squares.
#ifndef IMAGE_CELLS_H
#define IMAGE_CELLS_H

#include "image/texture.h"

#include <pegbar/values.h>

// See peg_model_average_texels.
bool texture_average_cells(const texture *image, texture_style style, const peg_patch *patch,
                           const float *uvs, peg_cells *cells, peg_error *error);

#endif
