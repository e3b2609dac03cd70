// From a posed mesh, its material and its mods to a solid.
#ifndef JMX_DRAW_SHADING_H
#define JMX_DRAW_SHADING_H

#include "jmx/evaluate/instance.h"

// False if the instance's scene has failed.
bool shade_mesh(jmx_instance *work, const peg_frame *frame, size_t mesh, draw_solid *solid);

#endif
