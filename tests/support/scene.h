// Seeded random draw lists that use every feature. A seed gives the same list everywhere.
#ifndef SUPPORT_SCENE_H
#define SUPPORT_SCENE_H

#include "support/list_renderer.h"

typedef struct scene_options {
    bool flat, solid;
    bool wild; // some numbers are huge or not finite
} scene_options;

typedef struct scene scene;

scene *scene_create(uint32_t seed, int width, int height, scene_options options);
void scene_free(scene *self);

const draw_list *scene_list(scene *self);

// Makes one small change, of a kind that posing a model can make.
void scene_change(scene *self);

#endif
