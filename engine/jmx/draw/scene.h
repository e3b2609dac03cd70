// The solids of one frame as they are put together. Its memory is used again for the next.
#ifndef JMX_DRAW_SCENE_H
#define JMX_DRAW_SCENE_H

#include "jmx/rig/rig.h"

// Zeroed means empty.
typedef struct jmx_scene {
    GArray *items;  // draw_item
    GArray *blocks; // of memory
    size_t block, used, bytes, triangles;
    const peg_model *model;
    mat3s axes;    // the camera's right, up and forward
    mat3s to_view; // their transpose
    float depth_near, depth_far;
    peg_error *error;
    bool failed; // later calls then give NULL or do nothing
} jmx_scene;

void scene_begin(jmx_scene *scene, const peg_model *model, mat3s axes, peg_error *error);
bool scene_finish(jmx_scene *scene, draw_list *list);
void scene_clear(jmx_scene *scene);

// Uninitialised memory that lasts until the next frame begins, or NULL.
void *scene_take(jmx_scene *scene, size_t bytes);

// NULL for PEG_NONE.
const texture *scene_texture(jmx_scene *scene, size_t index);

// Writes a point of model space as a position of a solid.
static inline void scene_place(jmx_scene *scene, vec3s point, float *position) {
    vec3s placed = vec3_turn(point, scene->to_view);
    vec3_store(placed, position);
    if (isfinite(placed.z)) {
        scene->depth_near = MIN(scene->depth_near, placed.z);
        scene->depth_far = MAX(scene->depth_far, placed.z);
    }
}

// Copies the solid, but not its arrays.
void scene_add(jmx_scene *scene, const draw_solid *solid);

#endif
