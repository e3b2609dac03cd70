// Finding the camera from which a scene shows its cause.
#ifndef PREVIEW_AIM_H
#define PREVIEW_AIM_H

#include "preview/scene.h"

// It may leave the scene's camera turned.
stills aim_at_change(scene *self);

#endif
