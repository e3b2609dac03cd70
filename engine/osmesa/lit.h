// Solids in OpenGL. Each material gets a shader of its own.
#ifndef OSMESA_LIT_H
#define OSMESA_LIT_H

#include "osmesa/device.h"

void lit_draw_solid(device *dev, const draw_list *list, const draw_solid *solid);

#endif
