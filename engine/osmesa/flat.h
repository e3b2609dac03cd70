// Flat meshes, masks and layers in OpenGL.
#ifndef OSMESA_FLAT_H
#define OSMESA_FLAT_H

#include "osmesa/device.h"

// One frame's drawing.
typedef struct flat_pass {
    device *dev;
    const draw_list *list;
    const layout *placed;
    size_t drawn_mask; // what the mask surface holds, and where; at first PEG_NONE
    box drawn_mask_area;
} flat_pass;

void flat_draw_item(flat_pass *pass, size_t index);

// The fragment shader, in parts. Its variants define SOURCE, MASKED and MODE.
extern const char *const flat_shader[];

#endif
