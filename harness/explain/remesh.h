// A drawable with other triangles. Its vertices are compared through the texture: each of today's
// with the point of the old mesh that showed the same texel.
#ifndef EXPLAIN_REMESH_H
#define EXPLAIN_REMESH_H

#include "explain/revision.h"

// Whether most of today's vertices lie within the old mesh's part of the atlas.
bool remesh_overlaps(const art_patch *old, const peg_drawable *drawable);

// Sets the drawable's probes, and whether the edit gains or loses art. `old_cells` holds today's
// texels under the old mesh, or is NULL if the art has left that place.
void remesh_compare(revision *self, edit *remeshed, size_t drawable, const art_patch *old,
                    const peg_cells *old_cells, size_t texture);

#endif
