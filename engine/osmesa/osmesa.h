// The OpenGL renderer.
#ifndef OSMESA_OSMESA_H
#define OSMESA_OSMESA_H

#include "draw/backend.h"

extern const draw_backend osmesa_backend;

#endif
