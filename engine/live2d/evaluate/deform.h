// How deformers and glue move points. The order of every operation is Cubism Core's.
#ifndef LIVE2D_EVALUATE_DEFORM_H
#define LIVE2D_EVALUATE_DEFORM_H

#include "live2d/rig/rig.h"

// Takes (p, q) to x_axis * p + y_axis * q + origin.
typedef struct affine_map {
    rig_point x_axis, y_axis, origin;
} affine_map;

// From a deformer's own space straight to model space.
typedef struct deformer_map {
    const rig_point *nodes; // a warp's grid in model space; NULL for a rotation
    rig_grid grid;
    affine_map rotation;
} deformer_map;

// How far from its pivot a rotation probes its parent for a direction.
#define WARP_PROBE (-0.1F)
#define ROTATION_PROBE (-10.0F)

// Between the unit square and these bounds, a warp blends into a frame fitted to its corners.
#define RING_LOW (-2.0F)
#define RING_HIGH 3.0F

affine_map fit_warp_frame(const rig_grid *grid, const rig_point *nodes);
rig_point deform_point(const deformer_map *map, rig_point local);

// Where "up" at `local` points after the map; `pivot` is where `local` itself lands.
rig_point probe_direction(const deformer_map *map, rig_point local, rig_point pivot);

// An angle in degrees, turned along with a probed direction.
float inherit_angle(float angle, rig_point direction);

affine_map rotation_map(rig_point pivot, float degrees, float scale, bool flip_x, bool flip_y);

// Pulls the glued vertices of two meshes together, in place.
void apply_glue(const rig_object *glue, float intensity, rig_point *mesh_a, rig_point *mesh_b);

#endif
