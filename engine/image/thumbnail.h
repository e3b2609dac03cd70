// A small picture of a whole texture.
#ifndef IMAGE_THUMBNAIL_H
#define IMAGE_THUMBNAIL_H

#include "image/texture.h"

// See peg_model_shrink_texture.
bool texture_shrink(const texture *image, texture_style style, int side, peg_image *picture,
                    peg_error *error);

#endif
