// The arithmetic of preparing a texture for flat meshes.
#ifndef IMAGE_MIPMAP_H
#define IMAGE_MIPMAP_H

#include "image/texels.h"

// Each colour becomes ⌊(c·a + 127)/255⌋.
void mipmap_premultiply(uint32_t *texels, int count);

// Writes `count` rounded means of 2×2 texels.
void mipmap_halve(const uint32_t *upper, const uint32_t *lower, uint32_t *halved, int count);

// For odd sides, where 2×2 blocks would shift the picture: samples `from` bilinearly at the centre
// of each texel of `to`.
void mipmap_resample(const texture_level *from, const texture_level *to);

#endif
