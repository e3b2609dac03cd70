// Rigging in the pixels of art.h, whatever space each parent has.
#ifndef SUPPORT_PUPPET_RIGGING_H
#define SUPPORT_PUPPET_RIGGING_H

#include "support/puppet/art.h"

typedef struct point {
    float x, y;
} point;

// Where a point goes at the keys `at`, one for each of the object's axes.
typedef point shaper(point rest, const float *at);

typedef enum side {
    AS_DRAWN,
    MIRRORED, // the drawing and its shaper
    MOVED,    // to its mirror image's place, so that highlights stay on the same side
} side;

// A deformer, and where it lies on the sheet before anything is turned.
typedef struct joint {
    moc_rig *rig;
    const char *id; // NULL for the model's own space
    moc_node *node;
    point origin, unit;
    bool scaled; // it or an ancestor turns pixels into model units
} joint;

joint rig_root(moc_rig *rig);

// `warp.box` is on the sheet.
joint rig_warp(const joint *parent, moc_warp warp, shaper *shape);

// The pivot is on the sheet. The angle is `degrees_per_key` times the first axis's key.
joint rig_rotation(const joint *parent, moc_rotation rotation, float degrees_per_key);

// Meshes are drawn in the order they are added. `shape` may be NULL.
moc_node *rig_mesh(const joint *parent, moc_mesh mesh, const drawing *art, side placing,
                   shaper *shape);

// Fills a mesh's blend shape with the differences that `shape` makes.
void rig_blend_shape(const joint *parent, const moc_node *mesh, const moc_blend_shape *blend,
                     shaper *shape);

#define AXIS(parameter, ...)                                                                       \
    { parameter, MOC_FLOATS(__VA_ARGS__) }

void rig_back_of_head(const joint *neck);
void rig_front_of_head(const joint *neck);

#endif
