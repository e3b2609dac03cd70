// The old and the new frame of one pose, ready to be drawn from any distance.
#ifndef PREVIEW_SCENE_H
#define PREVIEW_SCENE_H

#include "picture/window.h"
#include "preview/subject.h"

typedef struct scene_side {
    const peg_model *model;
    peg_instance *instance;
    float *pose;
    float *vertices;
    peg_state *states;
    bool *own; // for each drawable, whether the cause shows in it
} scene_side;

typedef struct scene {
    const subject *about;
    scene_side before, after;
    golden_source from;
    bool as_shapes;
    window frame; // holds the pivot from which its areas are measured
} scene;

// False if the old frame can be made neither from the illustration nor from the old model.
bool scene_open(scene *self, const subject *about);
void scene_close(scene *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scene, scene_close)

// Moves both sides to a frame of the illustration's playback. The shorter side holds its last.
bool scene_seek(scene *self, size_t frame);

// From now on, draws the cause's meshes as flat shapes, even those that only clip others.
void scene_use_shapes(scene *self);

// Adds to the camera's angles, in degrees. False if the model has no such camera.
bool scene_turn(scene *self, float yaw, float pitch);

// Around what either side shows: all of it, or the cause's own meshes.
area scene_bounds(const scene *self, bool only_own);

peg_shot scene_shot(const scene *self, area seen, int side);

// `alone` draws only the cause's meshes, over grey, on which light and shade show too.
bool scene_draw(const scene *self, const peg_shot *shot, bool alone, picture_pair *pair);

// Of the most changed meshes that the shot shows.
char *scene_outline(const scene *self, area seen, const peg_shot *shot);

#endif
