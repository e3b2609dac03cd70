#include "simd/table_lanes.h"

const simd_kernels LANES_NAME(kernels) = {.digest = LANES_NAME(digest),
                                          .premultiply = LANES_NAME(mipmap_premultiply),
                                          .halve = LANES_NAME(mipmap_halve),
                                          .unpremultiply = LANES_NAME(unpremultiply),
                                          .draw_mesh = LANES_NAME(mesh_draw),
                                          .draw_layer = LANES_NAME(layer_draw),
                                          .draw_solid = LANES_NAME(solid_draw),
                                          .skin = LANES_NAME(skin_vertices),
                                          .deform = &LANES_NAME(deform_kernels)};
