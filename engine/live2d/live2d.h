// The Live2D Cubism family: a .model3.json, or a bare .moc3.
#ifndef LIVE2D_LIVE2D_H
#define LIVE2D_LIVE2D_H

#include "model/model.h"

extern const model_family live2d_family;

#endif
