// The kernels of the instruction set being compiled. Each has the type of its plain reference.
#ifndef SIMD_TABLE_LANES_H
#define SIMD_TABLE_LANES_H

#include "simd/lanes.h"

#define DECLARE_KERNEL(member, name) __typeof__(*(simd_kernels){0}.member) LANES_NAME(name)

DECLARE_KERNEL(digest, digest);
DECLARE_KERNEL(premultiply, mipmap_premultiply);
DECLARE_KERNEL(halve, mipmap_halve);
DECLARE_KERNEL(unpremultiply, unpremultiply);
DECLARE_KERNEL(draw_mesh, mesh_draw);
DECLARE_KERNEL(draw_layer, layer_draw);
DECLARE_KERNEL(draw_solid, solid_draw);
DECLARE_KERNEL(skin, skin_vertices);
extern const struct deform_kernels LANES_NAME(deform_kernels);

#endif
