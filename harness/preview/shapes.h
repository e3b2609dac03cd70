// Meshes as flat shapes, for a change that their art does not show: it may be clipped away,
// transparent, or only a mask.
#ifndef PREVIEW_SHAPES_H
#define PREVIEW_SHAPES_H

#include "preview/scene.h"

// Draws the side's own meshes over grey, each in a colour of its own, which its state tints.
bool shapes_draw(const scene_side *side, const peg_shot *shot, peg_image *picture);

#endif
